package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

const maxHostLength = 253

// A hostRun is a run of labels joined by dots.
type hostRun struct {
	start, end int
	last       int // where the last label begins
	labels     int
}

// hostAt reads the host that begins at start.
func hostAt(s string, start int) hostRun {
	h := hostRun{start: start, end: start}
	for i := start; i <= len(s) && (i == start || s[h.end] == '.'); i = h.end + 1 {
		end := labelEnd(s, i)
		if end == i {
			break
		}
		h.last, h.end, h.labels = i, end, h.labels+1
	}
	return h
}

// labelEnd returns the end of the label at start. A label ends where Latin text meets a script
// that is written without spaces.
func labelEnd(s string, start int) int {
	i := ascii.Skip(s, start, ascii.IsWord)
	for i < len(s) && s[i] >= utf8.RuneSelf {
		r, n := utf8.DecodeRuneInString(s[i:])
		if !isLabelRune(r) || i > start && ascii.IsLetter(s[i-1]) && isUnspaced(r) {
			break
		}
		if i += n; isUnspaced(r) && ascii.IsLetter(ascii.At(s, i)) {
			break
		}
		i = ascii.Skip(s, i, ascii.IsWord)
	}
	return i
}

// portEnd returns the end of the ":443" at i, or i.
func portEnd(s string, i int) int {
	if end := ascii.Skip(s, i+1, ascii.IsDigit); ascii.At(s, i) == ':' && end > i+1 && !ascii.IsLetter(ascii.At(s, end)) {
		return end
	}
	return i
}

// name returns the host without the spaces before its dots.
func (h hostRun) name(s string) string { return strings.ReplaceAll(s[h.start:h.end], " ", "") }

func (h hostRun) isReal(s string) bool { return weburl.IsRealHost(h.name(s)) }

func (h hostRun) hasPath(s string) bool { return ascii.At(s, portEnd(s, h.end)) == '/' }

// startsWithHost reports whether s begins with a real host.
func startsWithHost(s string) bool {
	s = s[:min(len(s), 2*maxHostLength)]
	return hostAt(s, 0).isReal(s)
}

// startsWithService reports whether s begins with a name and a port, or a real host and a path.
// An e-mail address has neither.
func startsWithService(s string) bool {
	h := hostAt(s, 0)
	return h.labels > 0 && (portEnd(s, h.end) > h.end || h.hasPath(s) && h.isReal(s))
}

// isSpacedDot reports whether the " ." of "example .com" may be at i.
func isSpacedDot(s string, i int) bool {
	return ascii.At(s, i) == ' ' && ascii.At(s, i+1) == '.' && ascii.IsAlnum(ascii.At(s, i+2))
}

// pastSpacedDots returns h with the labels that follow it after spaced dots, and whether they are
// plainly part of it. Words begin with a dot too: ".NET", ".zip", ".aws/config".
func (h hostRun) pastSpacedDots(text string) (hostRun, bool) {
	long, gaps := h, 0
	for ; isSpacedDot(text, long.end) && !ascii.IsUpper(text[long.end+2]) && long.end-h.start < maxHostLength; gaps++ {
		more := hostAt(text, long.end+len(" ."))
		long.last, long.end, long.labels = more.last, more.end, long.labels+more.labels
	}
	if gaps == 0 {
		return h, false
	}
	goesOn := long.hasPath(text) || classOfEnding(text[long.last:long.end]) == "host"
	if classOfEnding(text[h.last:h.end]) == "host" { // only "example.co .uk" goes on
		goesOn = hasLongSuffix(long.name(text)) || long.hasPath(text) && gaps > 1
	}
	return long, long.isReal(text) && (goesOn || !h.isReal(text))
}

// hasLongSuffix reports whether a name ends in a suffix of two labels, which is no accident.
func hasLongSuffix(name string) bool {
	suffix, _ := weburl.SuffixOf(strings.ToLower(name))
	return strings.Contains(suffix, ".") && len(suffix) < len(name)
}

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
