package secret

import (
	_ "embed"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/table"
)

//go:embed placeholders.txt
var placeholderTable string

var harmlessValues = table.Classes(placeholderTable)

func classOfValue(value string) string {
	var buffer [24]byte
	if len(value) > len(buffer) || strings.ContainsAny(value, "!@#$%^&+=?~") {
		return ""
	}
	return harmlessValues[string(ascii.Fold(buffer[:0], value))]
}

// template matches a template's field. One with a default value, or with more than a name in it,
// may hold a secret.
var template = table.Regexp(`^(\$?\{\{[^{}]*\}\}|[$#][{(][^:'"{}()]+[})]|\$[A-Z_]+\b|[<%\[{][A-Za-z_. -]+[>%\]}]|%(\(\w+\))?[sv]\b)`)

// templateLength returns the length of the field that s begins with, or 0.
func templateLength(s string) int {
	if field := template().FindString(s[:min(len(s), 128)]); !looksRandom(field) && !strings.Contains(field, "//") {
		return len(field)
	}
	return 0
}

// isPlaceholder reports whether a value only stands for a secret.
func isPlaceholder(value string) bool {
	isMasked := len(value) >= 3 && strings.Trim(value, "*xX.•●…") == ""
	return isMasked || templateLength(value) == len(value) || classOfValue(value) == "placeholder"
}
