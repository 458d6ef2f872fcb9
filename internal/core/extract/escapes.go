package extract

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
)

// Each function named …At reads the escape that its argument begins with, and returns its meaning
// and its length, or 0.

// hexEscapeAt reads "%2F" or "=2F".
func hexEscapeAt(s string) (string, int) {
	if !ascii.IsHex(byteAt(s, 1)) || !ascii.IsHex(byteAt(s, 2)) {
		return "", 0
	}
	c, _ := strconv.ParseUint(s[1:3], 16, 8)
	return string([]byte{byte(c)}), 3
}

func jsonEscapeAt(s string) (string, int) {
	if byteAt(s, 1) == '/' {
		return "/", 2
	}
	r, ok := codeUnitAt(s)
	if !ok {
		return "", 0
	}
	if low, ok := codeUnitAt(s[6:]); ok && utf16.IsSurrogate(r) {
		return string(utf16.DecodeRune(r, low)), 12
	}
	return string(r), 6
}

// codeUnitAt reads a \uXXXX.
func codeUnitAt(s string) (rune, bool) {
	if len(s) < 6 || !strings.HasPrefix(s, `\u`) {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}

// ampersandAt reads an escaped "&", the only entity that is safe to undo outside HTML.
func ampersandAt(s string) (string, int) {
	if meaning, n := entityAt(s); meaning == "&" && s[n-1] == ';' {
		for strings.HasPrefix(s[n:], "amp;") { // escaped again by each tool on the way
			n += len("amp;")
		}
		return meaning, n
	}
	return "", 0
}

// entityAt reads a character reference as a browser does in an attribute, where "&copy=1" stays.
func entityAt(s string) (string, int) {
	numeric := byteAt(s, 1) == '#'
	var n int
	switch {
	case !numeric:
		n = ascii.Skip(s, 1, ascii.IsAlnum)
	case byteAt(s, 2)|0x20 == 'x':
		n = ascii.Skip(s, 3, ascii.IsHex)
	default:
		n = ascii.Skip(s, 2, ascii.IsDigit)
	}
	name, longest := s[:n], 1
	switch {
	case byteAt(s, n) == ';':
		n++
		name, longest = s[:n], 2 // a few names stand for two characters; more is a prefix match
	case numeric:
		name += ";"
	case byteAt(s, n) == '=':
		return "", 0
	}
	meaning := html.UnescapeString(name)
	if meaning == name || utf8.RuneCountInString(meaning) > longest {
		return "", 0
	}
	return meaning, n
}

// undoQuotedPrintable decodes the words of a text that come from a mail's source.
func undoQuotedPrintable(text string) (string, edits) {
	w := rewriter{in: text}
	floor := 0
	for i := indexFrom(text, 0, '='); i < len(text); i = indexFrom(text, i, '=') {
		if !strings.HasPrefix(text[i:], "=3D") && softBreakAt(text[i:]) == 0 {
			i++
			continue
		}
		start := ascii.SkipBack(text, floor, i, isInWord)
		end, evidence := quotedPrintableWord(text, start)
		quoted := evidence > 1 || evidence > 0 && w.edits != nil
		for j := indexFrom(text[:end], start, '='); quoted && j < end; j = indexFrom(text[:end], j, '=') {
			meaning, n := quotedEscapeAt(text[j:])
			if n > 0 {
				w.replace(j, j+n, meaning)
			}
			j += max(n, 1)
		}
		i, floor = end, end
	}
	return w.result()
}

// IsSoftBreak reports whether line, which ends in "=" and its line break, is quoted-printable that
// goes on in next. Links reads such lines as one if it is given them together.
func IsSoftBreak(line, next []byte) bool {
	text := string(line) + string(next)
	_, evidence := quotedPrintableWord(text, ascii.SkipBack(text, 0, strings.LastIndexByte(text[:len(line)], '='), isInWord))
	return evidence > 1
}

// quotedPrintableWord returns the end of the word at start, across soft line breaks, and counts
// the signs that it is quoted-printable. One is not proof: "?q=3D+printer", or base64 at a line's end.
func quotedPrintableWord(text string, start int) (end, evidence int) {
	const shortestFullLine, longestLine = 70, 78
	for end = start; end < len(text) && isInWord(text[end]); {
		if text[end] != '=' {
			end++
			continue
		}
		meaning, n := quotedEscapeAt(text[end:])
		rest := text[end+n:]
		switch {
		case n == 0 && end+1 < len(text):
			return ascii.Skip(text, end, isInWord), 0
		case n > 0 && meaning == "":
			if sc, ok := schemeAt(rest); (ok && sc.slashes || startsAsBase64(rest)) && evidence == 0 {
				return end + 1, 0
			}
			evidence++
			lineStart := ascii.SkipBack(text, max(0, end-longestLine), end, func(c byte) bool { return c != '\n' })
			if width := end - lineStart; shortestFullLine <= width && width < longestLine {
				evidence++
			}
		case meaning == "=":
			evidence++
			if strings.HasPrefix(rest, "http") || oneOf(byteAt(rest, 0), `"'`) && ascii.IsAlnum(byteAt(rest, 1)) {
				evidence++
			}
		}
		end += max(n, 1)
	}
	return end, evidence
}

func quotedEscapeAt(s string) (string, int) {
	if n := softBreakAt(s); n > 0 {
		return "", n
	}
	if byteAt(s, 1) >= 'a' || byteAt(s, 2) >= 'a' {
		return "", 0
	}
	return hexEscapeAt(s)
}

func softBreakAt(s string) int {
	switch {
	case strings.HasPrefix(s, "=\n"):
		return 2
	case strings.HasPrefix(s, "=\r\n"):
		return 3
	}
	return 0
}
