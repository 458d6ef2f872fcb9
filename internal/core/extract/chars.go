package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
)

func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isInWord(c byte) bool { return c > ' ' }

func isSchemeByte(c byte) bool { return ascii.IsAlnum(c) || c == '+' || c == '-' || c == '.' }
func isLabelByte(c byte) bool  { return ascii.IsAlnum(c) || c == '-' || c == '_' }
func isHostByte(c byte) bool   { return isLabelByte(c) || c == '.' || c >= utf8.RuneSelf }

func isUserByte(c byte) bool { return isHostByte(c) || c == '+' || c == '%' || c == '@' }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// byteAt returns s[i], or 0 outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// indexFrom returns the position of the first c at or after i, or len(s).
func indexFrom(s string, i int, c byte) int {
	if n := strings.IndexByte(s[i:], c); n >= 0 {
		return i + n
	}
	return len(s)
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// afterColour moves i past the terminal's colour code that it is inside, as logs have them.
func afterColour(s string, i int) int {
	isParameter := func(c byte) bool { return ascii.IsDigit(c) || c == ';' }
	if strings.HasSuffix(s[:ascii.SkipBack(s, max(0, i-len("38;2;255;255;255")), i, isParameter)], "\x1b[") {
		if end := ascii.Skip(s, i, isParameter); byteAt(s, end) == 'm' {
			return end + 1
		}
	}
	return i
}

// indexSpace returns the position of the first white space of any script, or -1.
func indexSpace(s string) int {
	for i := range len(s) {
		if c := s[i]; c <= ' ' || c >= utf8.RuneSelf {
			if r, _ := utf8.DecodeRuneInString(s[i:]); unicode.IsSpace(r) {
				return i
			}
		}
	}
	return -1
}

// endsLink reports whether a character beyond ASCII ends a link in prose: spaces, quotation marks,
// brackets, and the stops and commas of any script. Dashes and middle dots occur inside links.
func endsLink(r rune) bool {
	return unicode.IsSpace(r) || r == '…' || r == '｜' || r == '＜' || r == '＞' ||
		r != '’' && unicode.In(r, unicode.Pi, unicode.Pf, unicode.Ps, unicode.Pe, unicode.Terminal_Punctuation, unicode.Quotation_Mark)
}

// isUnspaced reports whether r is of a script that puts no space between a link and the next word.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer))
}

// isLabelRune reports whether r can be part of a host that has no scheme before it. Invisible
// characters count, as they would otherwise cut a disguised name down to an innocent one.
func isLabelRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isLabelByte(byte(r))
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Cf) && !unicode.Is(unicode.Bidi_Control, r) && r != '\uFEFF'
}

// A lookahead remembers where something next occurs, so that asking from many positions of one
// text costs one pass. The positions must not go back.
type lookahead struct{ end int } // one past the occurrence

// from returns the first occurrence at or after i, or len(text).
func (l *lookahead) from(text string, i int, index func(string) int) int {
	if l.end <= i {
		l.end = len(text) + 1
		if n := index(text[i:]); n >= 0 {
			l.end = i + n + 1
		}
	}
	return l.end - 1
}

// find is from for a fixed string.
func (l *lookahead) find(text string, i int, sub string) int {
	return l.from(text, i, func(s string) int { return strings.Index(s, sub) })
}
