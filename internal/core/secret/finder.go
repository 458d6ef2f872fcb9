// Package secret marks what must not be shown, in any text, and prints the text without it.
//
// It reads text as it stands and decodes nothing: its caller gives it each decoded form. Secrets
// are marked by position and never replaced by value, since the password may be "443".
package secret

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// A Finder marks secrets. The zero value knows the built-in names.
type Finder struct {
	extraNames map[string]bool
}

// NewFinder returns a Finder that also hides the values of the named parameters.
func NewFinder(names []string) *Finder {
	f := &Finder{extraNames: make(map[string]bool, len(names))}
	for _, name := range names {
		f.extraNames[string(ascii.Fold(nil, name))] = true
	}
	return f
}

// Find returns the marks in running text, sorted. They may overlap.
func (f *Finder) Find(text string) []Mark { return (&scan{Finder: f, text: text}).run() }

// FindInURL is Find for one link, in which a quote or a space need not end anything.
func (f *Finder) FindInURL(p *weburl.Parts) []Mark {
	return (&scan{Finder: f, text: p.Text, url: p}).run()
}

// Redact returns text with the secrets hidden that it shows as it stands.
func (f *Finder) Redact(text string) string { return Redact(text, f.Find(text), Exact).String() }

// A scan is the search of one text.
type scan struct {
	*Finder
	text string
	url  *weburl.Parts // set if the text is one link

	marks     []Mark
	userinfos []weburl.Span // in order; each ends at an "@" that is no address's
}

func (s *scan) run() []Mark {
	s.findAuthorities()
	s.findAtSigns()
	s.findNamedValues()
	s.findInPaths()
	s.findTokens()
	if len(s.marks) == 0 {
		return nil
	}
	s.findCopies()
	Sort(s.marks)
	return s.marks
}

// mark marks a span, unless it is empty. The result may be changed until the next call.
func (s *scan) mark(kind Kind, span weburl.Span) *Mark {
	m := Mark{Span: span, Kind: kind, Value: span.Of(s.text)}
	if span.Len() == 0 {
		return &Mark{}
	}
	if m.IsSecret() && isPlaceholder(weburl.Unescape(m.Value)) {
		m.Kind = Placeholder
	}
	s.marks = append(s.marks, m)
	return &s.marks[len(s.marks)-1]
}

// findCopies marks a secret wherever else it stands, if it is too long to be there by chance.
func (s *scan) findCopies() {
	const most = 16 // which keeps the search linear
	for _, m := range s.marks[:min(len(s.marks), most)] {
		if !m.IsSecret() || !looksRandom(m.Value) {
			continue
		}
		for end, i := 0, strings.Index(s.text, m.Value); i >= 0; i = strings.Index(s.text[end:], m.Value) {
			if end += i + len(m.Value); end != m.End {
				s.mark(Copy, weburl.Between(end-len(m.Value), end))
			}
		}
	}
}

// SpareHost cuts marks so that none covers the real host that a browser would open, its port, or the
// delimiters round them. Only a token that is known by its shape stays hidden in a subdomain.
func SpareHost(p *weburl.Parts, marks []Mark) []Mark {
	text, address := p.Text, weburl.Between(p.Host.Start, p.Path.Start)
	if !slices.ContainsFunc(marks, func(m Mark) bool { return m.Overlaps(address) }) || p.RealHost() == nil {
		return marks
	}
	host := p.RealHost()
	labels := strings.Split(host.Written, ".")
	subdomain := weburl.Between(address.Start, address.Start)
	if len(labels) == 1+strings.Count(host.ASCII, ".") {
		subdomain.End += len(strings.Join(labels[:strings.Count(host.Name(), ".")-strings.Count(host.Site(), ".")], "."))
	}
	byShape := slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool { return m.Issuer == "" || m.Kind != Token && m.Kind != JWT })
	return slices.Concat(
		Move(marks, weburl.Between(0, address.Start-1).Within),
		Move(byShape, subdomain.Within),
		Move(marks, weburl.Between(min(address.End+1, len(text)), len(text)).Within))
}

//go:embed placeholders.txt
var placeholderTable string

var harmlessValues = table.Classes(placeholderTable)

func classOfValue(value string) string {
	var buffer [24]byte
	if len(value) > len(buffer) {
		return ""
	}
	return harmlessValues[string(ascii.Fold(buffer[:0], value))]
}

// template matches a template's field. One with a default value, or with more than a name in it,
// may hold a secret.
var template = regexp.MustCompile(`^(\$?\{\{[^{}]*\}\}|[$#][{(][^:'"{}()]+[})]|\$[A-Z_]+\b|[<%\[{][A-Za-z_. -]+[>%\]}])`)

// templateLength returns the length of the field that s begins with, or 0.
func templateLength(s string) int {
	if !ascii.In(ascii.At(s, 0), "$#<%[{") {
		return 0
	}
	if field := template.FindString(s[:min(len(s), 128)]); !looksRandom(field) {
		return len(field)
	}
	return 0
}

// isPlaceholder reports whether a value only stands for a secret.
func isPlaceholder(value string) bool {
	return len(value) >= 3 && strings.Trim(value, "*xX.•●…") == "" || templateLength(value) == len(value) || classOfValue(value) == "placeholder"
}
