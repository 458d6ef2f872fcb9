package weburl

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
)

// EscapeAt returns the byte that a well-formed escape at s[i] stands for.
func EscapeAt(s string, i int) (byte, bool) {
	if i+2 >= len(s) || s[i] != '%' {
		return 0, false
	}
	high, low := hexValue(s[i+1]), hexValue(s[i+2])
	return high<<4 | low, high|low < 16
}

// IsUnreserved reports whether c never needs to be percent-encoded.
func IsUnreserved(c byte) bool {
	return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '-' || c == '.' || c == '_' || c == '~'
}

// hexValue returns 16 for what is no hex digit.
func hexValue(c byte) byte {
	switch {
	case ascii.IsDigit(c):
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return c | 0x20 - 'a' + 10
	default:
		return 16
	}
}

// RuneAt returns the character at s[i], raw or as escapes, and the bytes that it takes in s. An
// escape that starts no valid UTF-8 sequence gives -1.
func RuneAt(s string, i int) (r rune, width int) {
	var sequence [utf8.UTFMax]byte
	n := 0
	for n < len(sequence) && !utf8.FullRune(sequence[:n]) {
		b, ok := EscapeAt(s, i+3*n)
		if !ok {
			break
		}
		sequence[n] = b
		n++
	}
	if n == 0 {
		return utf8.DecodeRuneInString(s[i:])
	}
	r, size := utf8.DecodeRune(sequence[:n])
	if r == utf8.RuneError && size == 1 {
		r = -1
	}
	return r, 3 * size
}

// Unescape percent-decodes s once, into bytes that may not be UTF-8. Malformed escapes stay.
func Unescape(s string) string { return unescape(s, false) }

// Decode percent-decodes s once for reading: bytes that are not UTF-8 stay escaped.
func Decode(s string) string { return unescape(s, true) }

// DecodeForm is [Decode] for a piece of a query, where "+" is a space.
func DecodeForm(s string) string { return Decode(strings.ReplaceAll(s, "+", " ")) }

func unescape(s string, keepInvalid bool) string {
	i := strings.IndexByte(s, '%')
	if i < 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for ; i >= 0; i = strings.IndexByte(s, '%') {
		out.WriteString(s[:i])
		b, ok := EscapeAt(s, i)
		width := len("%00")
		if !ok {
			b, width = '%', 1
		}
		if b < utf8.RuneSelf || !keepInvalid {
			out.WriteByte(b)
		} else if r, n := RuneAt(s, i); r >= 0 {
			out.WriteRune(r)
			width = n
		} else {
			out.WriteString(s[i : i+width])
		}
		s = s[i+width:]
	}
	out.WriteString(s)
	return out.String()
}

// EscapeInvalid percent-encodes the bytes of s that are not UTF-8, so that they can be reported.
func EscapeInvalid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	for s != "" {
		r, n := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && n == 1 {
			fmt.Fprintf(&out, "%%%02X", s[0])
		} else {
			out.WriteString(s[:n])
		}
		s = s[n:]
	}
	return out.String()
}

// NormalEscapes spells escapes as RFC 3986 prefers: none where none is needed, and upper case.
func NormalEscapes(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		switch b, ok := EscapeAt(s, i); {
		case !ok:
			out.WriteByte(s[i])
		case IsUnreserved(b):
			out.WriteByte(b)
			i += 2
		default:
			out.WriteString(strings.ToUpper(s[i : i+3]))
			i += 2
		}
	}
	return out.String()
}
