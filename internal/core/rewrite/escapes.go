package rewrite

import (
	"encoding/json"
	"strconv"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/table"
)

// An Escape reads the escape that s begins with, and returns its meaning and its length, or 0.
type Escape func(s string) (meaning string, n int)

// Hex reads any byte and two hex digits, such as "%2F".
func Hex(s string) (string, int) {
	if !ascii.IsHex(ascii.At(s, 1)) || !ascii.IsHex(ascii.At(s, 2)) {
		return "", 0
	}
	c, _ := strconv.ParseUint(s[1:3], 16, 8)
	return string([]byte{byte(c)}), 3
}

var (
	jsonEscape = table.Regexp(`^\\u(?i:d[89ab]..\\ud...|[[:xdigit:]]{4})`)
	ampersand  = table.Regexp(`^&(?i:amp|#0?38|#x26);(amp;)*`) // escaped again by each tool on the way
)

// JSON reads the escapes with which JSON writes the characters of a URL: "\/" and "\u0026".
func JSON(s string) (meaning string, n int) {
	if ascii.At(s, 1) == '/' {
		return "/", 2
	}
	if escape := jsonEscape().FindString(s); escape != "" && json.Unmarshal([]byte(`"`+escape+`"`), &meaning) == nil {
		n = len(escape)
	}
	return meaning, n
}

// Ampersand reads an escaped "&", the only entity that is safe to undo outside HTML.
func Ampersand(s string) (string, int) { return "&", len(ampersand().FindString(s)) }
