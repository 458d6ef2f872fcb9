package document

import (
	"strings"

	"example.com/urlbot/internal/table"
)

// webDAV matches "file://host@SSL/", which Windows reads as a network path and no browser does.
var webDAV = table.Regexp(`(?i)^file:[/\\]{2,}([^/\\@]+@(ssl|\d)[^/\\]*[/\\].*)`)

// shortcut reads a Windows .url file. Its icon and its folder are fetched too, so they count.
func (r *reader) shortcut(at place, text string) {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		if value = strings.TrimSpace(value); webDAV().MatchString(value) {
			value = `\\` + strings.ReplaceAll(webDAV().ReplaceAllString(value, "$1"), "/", `\`)
		}
		if strings.EqualFold(strings.TrimSpace(key), "URL") && value != "" {
			r.link(at, value, "")
		} else {
			r.prose(at, value)
		}
	}
}
