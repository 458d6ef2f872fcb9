package lookalike

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

const punycodePrefix = "xn--"

// doubles are characters that pass for ASCII in an address bar, though UTS 39 does not say so.
var doubles = sync.OnceValue(func() map[rune]string {
	table := map[rune]string{}
	for like, chars := range map[string]string{
		"a": "ᴀ", "ae": "æӕ", "b": "ƅьҍвßʙ", "c": "ҫင", "ce": "œ", "d": "đðԃძᴅɗ", "e": "єҽҿၔᴇεəɛ",
		"f": "ғӻꜰ", "g": "ԍဌɢ", "h": "ħнћңҥӈӊԋԧԩʜ", "j": "၂ȷᴊ", "k": "ĸκкқҝҟҡӄԟᴋ", "l": "łʟӏ", "m": "мӎᴍ",
		"n": "ŋпԥกחηɴ", "o": "ø०০੦૦ଠ୦೦", "p": "þϼҏᴘ", "q": "৭੧૧", "r": "ґʀ", "s": "ടรຣຮ",
		"t": "ŧтҭԏτᴛ七丅丆丁", "u": "บບμ", "w": "ωшщพฟພຟ", "x": "χҳӽӿ乂", "y": "ұ丫",
		"0": "θ", "2": "२২੨૨೩೭շ", "3": "зҙӡउওਤ੩૩౩ဒვპკੜ", "4": "੫丩ㄐꮞᏎ", "6": "бճ", "8": "৪੪୫", "9": "૭୨౨",
	} {
		for _, r := range chars {
			table[r] = like
		}
	}
	return table
})

// lookOf returns what r passes for: no accents, and ASCII if it has a double there.
func lookOf(r rune) string {
	if r < utf8.RuneSelf {
		return string(r)
	}
	bare := withoutMarks(string(r))
	base, _ := utf8.DecodeRuneInString(bare)
	if base < utf8.RuneSelf {
		return bare
	}
	if like, ok := doubles()[base]; ok {
		return like
	}
	return strings.ToLower(withoutMarks(confusables.Skeleton(bare)))
}

func withoutMarks(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(s))
}

// asciiLook returns the ASCII that a label passes for. A character with no double becomes a
// separator, and whole reports that there was none.
func asciiLook(label string) (look string, whole bool) {
	var b strings.Builder
	whole = true
	for _, r := range label {
		like, ok := asciiLookOf(r)
		b.WriteString(like)
		whole = whole && ok
	}
	return b.String(), whole
}

func asciiLookOf(r rune) (string, bool) {
	if like := lookOf(r); ascii.Only(like) {
		return like, true
	}
	return "_", false
}

var asciiTwins = strings.NewReplacer("m", "rn", "0", "o", "1", "l", "i", "l")

// skeletonKey is the same for names that look the same.
func skeletonKey(name string) string {
	if !ascii.Only(name) {
		var b strings.Builder
		for _, r := range name {
			b.WriteString(lookOf(r))
		}
		name = b.String()
	}
	return asciiTwins.Replace(name)
}

func unicodeForm(name string) string {
	if strings.Contains(name, punycodePrefix) {
		if h := weburl.ParseHost(name); h != nil {
			return h.Unicode
		}
	}
	return name
}

func isForeign(r rune) bool { return r >= utf8.RuneSelf }

// doubleOf returns the ASCII that r passes for, or "".
func doubleOf(r rune) string {
	if like, ok := asciiLookOf(r); ok {
		return like
	}
	return ""
}
