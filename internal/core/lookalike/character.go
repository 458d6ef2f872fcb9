package lookalike

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// rare holds the parts of everyday scripts that UTS 39 or Chromium keep out of names: phonetic,
// historic and technical letters, and Hebrew vowel points.
var rare = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0138, Hi: 0x0138, Stride: 1}, {Lo: 0x0180, Hi: 0x018e, Stride: 1},
	{Lo: 0x0190, Hi: 0x019f, Stride: 1}, {Lo: 0x01a2, Hi: 0x01ae, Stride: 1},
	{Lo: 0x01b1, Hi: 0x0217, Stride: 1}, {Lo: 0x021c, Hi: 0x0258, Stride: 1},
	{Lo: 0x025a, Hi: 0x02ff, Stride: 1}, {Lo: 0x0370, Hi: 0x037f, Stride: 1},
	{Lo: 0x03cf, Hi: 0x03ff, Stride: 1}, {Lo: 0x0460, Hi: 0x048f, Stride: 1},
	{Lo: 0x0500, Hi: 0x0523, Stride: 1}, {Lo: 0x0526, Hi: 0x052f, Stride: 1},
	{Lo: 0x0591, Hi: 0x05c7, Stride: 1}, {Lo: 0x1100, Hi: 0x11ff, Stride: 1},
	{Lo: 0x1c80, Hi: 0x1e9f, Stride: 1}, {Lo: 0x1f00, Hi: 0x2fff, Stride: 1},
	{Lo: 0x31a0, Hi: 0x31ff, Stride: 1}, {Lo: 0xa640, Hi: 0xa7ff, Stride: 1},
	{Lo: 0xab30, Hi: 0xab6f, Stride: 1},
}}

const (
	// strokes are Chinese and Japanese characters that pass for a slash, a dash, a dot or a Latin
	// letter when Latin letters stand beside them.
	strokes = "ノソゾンㄧ一丨丶丿乀乁乛七丅丁十〇工讠ㄒㄚㄟㄨㄩㄈ"

	digitDoubles = "θ२২੨૨೩೭շзҙӡउওਤ੩૩౩ဒვპკੜ੫丩ㄐճб৪੪୫૭୨౨"
)

// findOddCharacter returns a character that has no honest reason to be where it is.
func findOddCharacter(label, tld string) (rune, bool) {
	chars := []rune(label)
	for i, r := range chars {
		var before, after rune
		if i > 0 {
			before = chars[i-1]
		}
		if i+1 < len(chars) {
			after = chars[i+1]
		}
		if isForeign(r) && isOdd(before, r, after, tld) {
			return r, true
		}
	}
	return findFalseDigit(chars)
}

func isOdd(before, r, after rune, tld string) bool {
	switch r {
	case 'þ', 'ð':
		return tld != "is" && tld != "fo"
	case 'ə':
		return tld != "az"
	case '·':
		return tld != "cat" || before != 'l' || after != 'l'
	case 'ー':
		return !unicode.In(before, unicode.Hiragana, unicode.Katakana)
	case '・':
		return isLatin(before) || isLatin(after)
	case 'ヽ', 'ヾ':
		return !unicode.Is(unicode.Katakana, before)
	case '׳', '״':
		return before != 0 && !unicode.Is(unicode.Hebrew, before)
	case '\u200c': // Persian spells words with it
		return !unicode.Is(unicode.Arabic, before)
	}
	switch {
	case strings.ContainsRune(strokes, r):
		return !isCJK(before) && !isCJK(after) && (isLatin(before) || isLatin(after))
	case unicode.Is(rare, r):
		return true
	case unicode.IsMark(r):
		return isStrayMark(before, r)
	default:
		return scriptOf(r) == nil || !unicode.In(r, unicode.Letter, unicode.Nd) && r != '་'
	}
}

// isStrayMark reports whether a combining mark is repeated, or sits on a letter of a script that
// does not use it. The accents that languages do use are composed with their letters by now.
func isStrayMark(base, mark rune) bool {
	switch {
	case base == mark:
		return true
	case scriptOf(mark) != nil:
		return false // any other script is a mix
	case mark == '\u3099' || mark == '\u309a':
		return !unicode.In(base, unicode.Hiragana, unicode.Katakana)
	case mark >= 0x064b && mark <= 0x0670:
		return !unicode.Is(unicode.Arabic, base)
	default:
		// Yoruba puts a tone on a letter with a dot below.
		return !strings.HasSuffix(norm.NFD.String(string(base)), "\u0323")
	}
}

// findFalseDigit finds digits of two numbering systems, or a number written with doubles.
func findFalseDigit(chars []rune) (rune, bool) {
	var foreignDigit, double rune
	asciiDigits, others := false, false
	for _, r := range chars {
		switch {
		case '0' <= r && r <= '9':
			asciiDigits = true
		case strings.ContainsRune(digitDoubles, r):
			double = r
		default:
			others = true
		}
		if isForeign(r) && unicode.IsDigit(r) {
			foreignDigit = r
		}
	}
	if asciiDigits && foreignDigit != 0 {
		return foreignDigit, true
	}
	return double, double != 0 && !others && len(chars) > 1
}

func isCJK(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Hangul)
}
