package rewrite

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"example.com/urlbot/internal/ascii"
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

// JSON reads the escapes with which JSON writes the characters of a URL: "\/" and "\u0026".
func JSON(s string) (string, int) {
	if ascii.At(s, 1) == '/' {
		return "/", 2
	}
	r, ok := codeUnit(s)
	if !ok {
		return "", 0
	}
	if low, ok := codeUnit(s[6:]); ok && utf16.IsSurrogate(r) {
		return string(utf16.DecodeRune(r, low)), 12
	}
	return string(r), 6
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || !strings.HasPrefix(s, `\u`) {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}

// Ampersand reads an escaped "&", the only entity that is safe to undo outside HTML.
func Ampersand(s string) (string, int) {
	for _, entity := range [...]string{"&amp;", "&#38;", "&#038;", "&#x26;"} {
		if n := len(entity); ascii.HasPrefixFold(s, entity) {
			for strings.HasPrefix(s[n:], "amp;") { // escaped again by each tool on the way
				n += len("amp;")
			}
			return "&", n
		}
	}
	return "", 0
}
