package redact

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A Finder marks secrets. The zero value knows the built-in parameter names.
type Finder struct {
	extraParams map[string]bool
}

// NewFinder returns a Finder that also hides the values of the named parameters.
func NewFinder(params []string) *Finder {
	f := &Finder{extraParams: make(map[string]bool, len(params))}
	for _, name := range params {
		f.extraParams[string(foldName(nil, name))] = true
	}
	return f
}

// Find returns the marks in text, sorted. They may overlap.
func (f *Finder) Find(text string) []Mark {
	inflateBudget := maxInflation * len(text)
	s := scan{finder: f, text: text, inflateBudget: &inflateBudget}
	s.run()
	if len(s.marks) == 0 {
		return nil
	}
	s.findCopies()
	marks := keepSiteVisible(text, s.marks)
	Sort(marks)
	return marks
}

// Redact returns text with its secrets hidden.
func (f *Finder) Redact(text string) string { return Hide(text, f.Find(text)) }

// A scan is the search of one text, or of one decoded piece of it.
type scan struct {
	finder        *Finder
	text          string
	depth         int
	inflateBudget *int

	marks     []Mark
	userinfos []weburl.Span // in order; each ends at an "@" that is no e-mail address's
}

func (s *scan) run() {
	s.findInURLs()
	s.findInRoutes()
	s.findNamedValues()
	s.findTokens()
	s.findAddresses()
	s.findEncoded()
	s.dropDetailsInSecrets()
}

// dropDetailsInSecrets keeps a mark from describing what another hides: the password
// "a@hunter2.com" names no mail domain, and a token no parameter.
func (s *scan) dropDetailsInSecrets() {
	Sort(s.marks)
	kept, secretEnd := s.marks[:0], 0
	for _, m := range s.marks {
		if m.Kind == Email && m.End <= secretEnd {
			continue
		}
		if nameStart := m.Start - len(m.Param) - len("="); secretEnd > max(0, nameStart) {
			m.Param = ""
		}
		if m.IsSecret() {
			secretEnd = max(secretEnd, m.End)
		}
		kept = append(kept, m)
	}
	s.marks = kept
}

func (s *scan) mark(m Mark) {
	if m.Len() > 0 {
		m.HasPlus = strings.Contains(m.Of(s.text), "+")
		m.Param, m.Detail = weburl.EscapeInvalid(m.Param), weburl.EscapeInvalid(m.Detail)
		s.marks = append(s.marks, m)
	}
}

// findCopies marks a secret wherever else it stands, if it is too long to be there by chance.
func (s *scan) findCopies() {
	const most = 16 // which keeps the search linear
	for _, m := range s.marks[:min(len(s.marks), most)] {
		secret := m.Of(s.text)
		if !m.IsSecret() || !looksRandom(secret) {
			continue
		}
		for from, i := 0, strings.Index(s.text, secret); i >= 0; i = strings.Index(s.text[from:], secret) {
			if from += i + len(secret); from != m.End {
				s.mark(Mark{Span: weburl.Span{Start: from - len(secret), End: from}, Kind: Payload})
			}
		}
	}
}

// findInURLs looks at the user info and the path of each URL in the text. One ends where the next
// begins, which keeps the search linear.
func (s *scan) findInURLs() {
	whole, start := weburl.Split(s.text), 0
	if !whole.HasAuthority {
		s.findBarePassword(&whole)
		s.findInPath(&whole, 0)
		if start = nextURL(s.text, 0); start == len(s.text) {
			start = strings.Index(s.text, "//") // the scheme or its colon is missing
		}
	}
	for start >= 0 && start < len(s.text) {
		end := len(s.text)
		if slash := strings.IndexAny(s.text[start:], `/\`); slash >= 0 {
			end = nextURL(s.text, start+slash)
		}
		p := whole
		if start > 0 || end < len(s.text) && !hasColon(&whole) { // a password may hold "://" itself
			p = weburl.Split(s.text[start:end])
		}
		if host := s.findInUserinfo(&p, start); host > 0 {
			p = weburl.Split("//" + p.Text[host:])
			start += host - len("//")
		}
		s.findInPath(&p, start)
		start = end
	}
}

// nextURL returns where the first scheme that is followed by a slash starts in text[from:], or
// the length of text.
func nextURL(text string, from int) int {
	for colon := from; ; colon++ {
		i := strings.IndexByte(text[colon:], ':')
		if colon += i; i < 0 || colon+1 == len(text) {
			return len(text)
		}
		if next := text[colon+1]; next != '/' && next != '\\' {
			continue
		}
		start := colon
		for start > from && ascii.IsAlnum(text[start-1]) {
			start--
		}
		for start < colon && ascii.IsDigit(text[start]) {
			start++
		}
		if start < colon {
			return start
		}
	}
}

// keepSiteVisible cuts the marks so that none covers the site that a browser would open, or the
// delimiters around it. Only a token in a subdomain stays hidden.
func keepSiteVisible(text string, marks []Mark) []Mark {
	p := weburl.Split(text)
	site := weburl.Span{Start: p.Host.Start - 1, End: p.Path.Start + 1}
	overlaps := func(m Mark) bool { return m.Start < site.End && m.End > site.Start }
	if !p.HasAuthority || !slices.ContainsFunc(marks, overlaps) {
		return marks
	}
	host := openableHost(&p)
	if host == nil {
		return marks
	}
	subdomain := weburl.Span{Start: p.Host.Start, End: p.Host.Start}
	if labels := strings.Split(host.Written, "."); len(labels) == 1+strings.Count(host.ASCII, ".") {
		extra := strings.Count(host.Name(), ".") - strings.Count(host.Site(), ".")
		subdomain.End += len(strings.Join(labels[:extra], "."))
	}

	kept := make([]Mark, 0, len(marks))
	for _, m := range marks {
		allowed := []weburl.Span{{End: site.Start}, {Start: site.End, End: len(text)}}
		if m.Param == "" && (m.Kind == Token || m.Kind == JWT) {
			allowed = append(allowed, subdomain)
		}
		for _, span := range allowed {
			piece := m
			piece.Span = weburl.Span{Start: max(m.Start, span.Start), End: min(m.End, span.End)}
			if piece.Len() > 0 {
				kept = append(kept, piece)
			}
		}
	}
	return kept
}
