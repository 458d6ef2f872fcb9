package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
)

// Refang undoes the defanging of one URL or host: "hxxps://a[.]example" becomes
// "https://a.example". If there is nothing to undo it returns s, without allocating.
//
// A "\." that follows a real host is left alone, as a browser would end the host there.
func Refang(s string) string {
	text, _ := refang(s)
	if text != s && opensAsItStands(s) && strings.Contains(s, `\.`) {
		return s
	}
	return text
}

func refang(s string) (string, edits) {
	w := rewriter{in: s}
	i := 0
	if sc, ok := schemeAt(s); ok && (sc.slashes || isOpaqueLink(sc.name, s[sc.end:])) {
		i = sc.end
		switch {
		case sc.defanged && sc.slashes:
			w.replace(0, i, sc.name+"://")
		case sc.defanged:
			w.replace(0, i, sc.name+":")
		case isScript(sc.name):
			return s, nil
		}
	}
	for i < len(s) && !oneOf(s[i], "/?#") {
		meaning, n := hostFangAt(s[i:])
		if n == 0 && isSpacedDot(s, i) {
			meaning, n = ".", 2
		}
		if n > 0 {
			w.replace(i, i+n, meaning)
		}
		if i += max(n, 1); meaning == "/" {
			break
		}
	}
	// Brackets are at home in a query ("filter[at]=1"), so they count only in a defanged link.
	defanged, query := w.edits != nil, indexFrom(s, i, '?')
	for i < len(s) {
		meaning, n := fangAt(s[i:])
		if n > 0 && (defanged && (i < query || n == 3) || i < query && s[i:i+n] == "[.]") {
			w.replace(i, i+n, meaning)
		}
		i += max(n, 1)
	}
	return w.result()
}

// fangAt reads a bracketed stand-in such as "[.]" or "(dot)", and returns its meaning and length.
func fangAt(s string) (meaning string, n int) {
	var closer byte
	switch s[0] {
	case '[':
		closer = ']'
	case '(':
		closer = ')'
	case '{':
		closer = '}'
	case '<':
		closer = '>'
	default:
		return "", 0
	}
	n = strings.IndexByte(s[:min(len(s), len("[ punkt ]"))], closer) + 1
	if n == 0 {
		return "", 0
	}
	inner := strings.Trim(s[1:n-1], " ")
	is := func(word string) bool { return len(inner) == len(word) && strings.EqualFold(inner, word) }
	switch {
	case inner == "." || is("dot") && closer != '>':
		return ".", n
	case closer == '>':
		return "", 0
	case inner == "@" || is("at"):
		return "@", n
	case closer != ']':
		return "", 0
	case inner == "," || is("punto") || is("punkt") || is("ponto"):
		return ".", n
	case inner == "/" || inner == "-" || inner == ":" || inner == "://" || is("www"):
		return inner, n
	}
	return "", 0
}

// hostFangAt is fangAt with the spellings that are only safe to undo in a host: spaces round a
// dot, half a pair of brackets, and a backslash.
func hostFangAt(s string) (meaning string, n int) {
	switch s[0] {
	case ' ':
		if len(s) > 1 {
			if meaning, n = fangAt(s[1:]); meaning == "." {
				return meaning, withSpace(s, n+1)
			}
		}
	case '[', '(', '{', '<':
		if meaning, n = fangAt(s); meaning == "." && !ascii.IsUpper(byteAt(s, n+1)) {
			return meaning, withSpace(s, n)
		} else if n > 0 {
			return meaning, n
		}
		if strings.HasPrefix(s, "[.") && ascii.IsAlnum(byteAt(s, 2)) {
			return ".", 2
		}
	case '.':
		if byteAt(s, 1) == ']' && ascii.IsAlnum(byteAt(s, 2)) {
			return ".", 2
		}
	case '\\':
		if byteAt(s, 1) == '.' && ascii.IsAlnum(byteAt(s, 2)) {
			return ".", 2
		}
	}
	return "", 0
}

// withSpace adds the space at n to the length n, if the host goes on after it.
func withSpace(s string, n int) int {
	if byteAt(s, n) == ' ' && ascii.IsAlnum(byteAt(s, n+1)) {
		return n + 1
	}
	return n
}

// opensAsItStands reports whether a browser would take s to a real host with no repair.
func opensAsItStands(s string) bool {
	sc, ok := schemeAt(s)
	if !ok || sc.defanged {
		return false
	}
	host := authority(s[sc.end:])
	host = host[strings.LastIndexByte(host, '@')+1:]
	host, _, _ = strings.Cut(host, ":")
	_, refanged := refangHost(host)
	return !refanged && isRealHost(host)
}

// refangHost returns a host with its stand-ins replaced, and whether it had any.
func refangHost(host string) (string, bool) {
	text, changes := refang(host)
	return text, changes != nil
}
