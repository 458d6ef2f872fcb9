package extract

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

const maxSchemeLength = 40

// A scheme is the start of a link, up to the end of the separator.
type scheme struct {
	name     string // in lower case, refanged
	end      int
	slashes  bool // an authority follows
	defanged bool // the name or the separator needs repair
}

// schemeAt reads the scheme that s begins with, and its separator.
func schemeAt(s string) (scheme, bool) {
	end := ascii.Skip(s[:min(len(s), maxSchemeLength)], 0, weburl.IsSchemeByte)
	if !ascii.IsLetter(ascii.At(s, 0)) {
		return scheme{}, false
	}
	written, rest := strings.ToLower(s[:end]), s[end:]
	sc := scheme{name: cmp.Or(fangs[written], written), end: end + len(":")}
	separator := rest[:ascii.Skip(rest, 0, func(c byte) bool { return ascii.In(c, `:/\_ `) })]
	isWeb, slashes := isWebScheme(sc.name), strings.TrimLeft(separator, ":/\\")
	isStandIn := slashes != "" && slices.Contains([]string{"://", "__", ":__"}, strings.ReplaceAll(separator, " ", ""))
	switch {
	case isWeb && (separator == "//" || isStandIn && (!strings.HasSuffix(separator, " ") || startsWithHost(rest[len(separator):]))):
		sc.end, sc.slashes, sc.defanged = end+len(separator), true, true
	case isWeb && len(separator)-len(slashes) > 1 && rest[0] == ':', strings.HasPrefix(rest, `:\/\/`):
		sc.end, sc.slashes = end+len(separator)-len(slashes), true
	case strings.HasPrefix(rest, "://"):
		sc.end, sc.slashes = end+len("://"), true
	}
	sc.defanged = sc.defanged || sc.name != written
	return sc, sc.slashes || strings.HasPrefix(rest, ":")
}

// isWebScheme reports whether browsers read the scheme leniently, and people defang it.
func isWebScheme(name string) bool { return name != "file" && weburl.IsSpecial(name) }

//go:embed schemes.txt
var schemeTable string

var opaqueSchemes = func() map[string]func() *regexp.Regexp {
	schemes := map[string]func() *regexp.Regexp{}
	for row := range table.Rows(schemeTable) {
		follows := table.Regexp(`^(?:` + row[1] + `)`)
		for name := range strings.FieldsSeq(row[0]) {
			schemes[name] = follows
		}
	}
	return schemes
}()

// isOpaqueLink reports whether a scheme with no slashes, followed by rest, is a link in prose.
func isOpaqueLink(name, rest string) bool {
	if strings.HasPrefix(name, "ms-") {
		name = "ms-"
	}
	follows := opaqueSchemes[name]
	return follows != nil && follows().MatchString(rest[:ascii.Skip(rest[:min(len(rest), 256)], 0, ascii.IsVisible)])
}

// isScript reports whether what follows the scheme is code, in which quotes and tags are at home.
func isScript(name string) bool {
	return name == "data" || strings.HasSuffix(name, "script")
}

// schemeBefore returns the start of the scheme whose separator holds the byte at i.
func (s *scanner) schemeBefore(i int) (int, bool) {
	end := ascii.SkipBack(s.text, max(s.floor, i-1), i, ascii.IsBlank)
	start := ascii.SkipBack(s.text, max(s.floor, end-maxSchemeLength), end, weburl.IsSchemeByte)
	start = ascii.Skip(s.text[:end], start, func(c byte) bool { return !ascii.IsLetter(c) })
	// The end of a sentence may lack its space. One letter too many is a typing error, and worth reporting.
	word := strings.TrimRight(strings.ToLower(s.text[start:end]), "s")
	if stem := len(word) - len("http"); stem > 1 && word[stem-1] != '+' && (word[stem:] == "http" || word[stem:] == "hxxp") {
		start += stem
	}
	return start, end-start >= 2
}

// schemeLink delimits the link whose scheme's separator holds the byte at i.
func (s *scanner) schemeLink(i int) (match, bool) {
	start, ok := s.schemeBefore(i)
	if !ok {
		return match{}, false
	}
	sc, ok := schemeAt(s.text[start:])
	body := start + sc.end
	if !ok || body <= i || !sc.slashes && !isOpaqueLink(sc.name, s.text[body:]) {
		return match{}, false
	}
	m := s.delimit(start, body, sc)
	return m, strings.ContainsFunc(s.text[body:max(body, m.End)], isLabelRune) ||
		m.wordEnd > 0 && opensAsItStands(s.source[s.view.Source(m.Span).Start:m.wordEnd]) != nil
}

// startsWithScheme reports whether s begins with a link of its own.
func startsWithScheme(s string) bool {
	sc, ok := schemeAt(s)
	return ok && sc.slashes && ascii.IsLetter(s[0]) && !strings.Contains(sc.name, ".")
}

// authority returns what a browser takes for the authority in the text after a web scheme.
func authority(s string) string {
	return s[:ascii.Skip(s, 0, func(c byte) bool { return !ascii.In(c, `/\?#`) })]
}
