package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

func isUserByte(c byte) bool { return weburl.IsHostByte(c) || ascii.In(c, "+%@") }

// indexSpace returns the position of the first white space of any script, or -1.
func indexSpace(s string) int { return strings.IndexFunc(s, unicode.IsSpace) }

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
		return ascii.IsWord(byte(r))
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Cf) && !unicode.Is(unicode.Bidi_Control, r) && r != '\uFEFF'
}
