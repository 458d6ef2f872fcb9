package document

import (
	"cmp"
	"slices"
	"strings"

	"example.com/urlbot/internal/table"
)

var (
	unfold   = strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "")
	unescape = strings.NewReplacer(`\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";", `\\`, `\`)

	// property matches a line of a calendar: its name, its parameters and its value.
	property = table.Regexp(`^([\w-]+)((?:;(?:"[^"]*"|[^":])*)?):`)
)

// calendar reads an invitation. The names of its program and its people look like links, and are none.
func (r *reader) calendar(at place, text string) {
	for line := range strings.Lines(unfold.Replace(text)) {
		parts := property().FindStringSubmatch(line)
		if parts == nil {
			r.prose(at, line)
			continue
		}
		name, params, value := strings.ToUpper(parts[1]), parts[2], strings.TrimSpace(line[len(parts[0]):])
		switch {
		case slices.Contains([]string{"BEGIN", "END", "PRODID", "UID", "ORGANIZER", "ATTENDEE", "TZURL"}, name):
		case strings.Contains(strings.ToUpper(params), "ENCODING=BASE64"):
			data, _ := decodeBase64([]byte(value))
			named := parameters(params)
			r.file(at, content{name: cmp.Or(named["x-filename"], named["filename"], "attachment"), declared: named["fmttype"], data: data})
		case strings.Contains(params, "//"): // ALTREP
			r.prose(at, params+"\n"+unescape.Replace(value))
		default:
			r.prose(at, unescape.Replace(value))
		}
	}
}
