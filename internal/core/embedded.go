package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

// embedded is a URL that another one holds, without being its wrapper. It parses.
type embedded struct {
	param   string // redacted
	isRival bool   // a destination that a wrapper names, other than its own
	*reading
}

// An embeddedSearch goes through the values of one URL, from left to right.
type embeddedSearch struct {
	*reader
	outer   *reading
	depth   int
	payload weburl.Span   // a wrapper's, which is not searched
	ahead   []redact.Mark // those of outer's own marks that the search has not passed
	copies  []redact.Mark // where outer holds the secrets of the URLs found
}

// readEmbedded reads the URLs in r's path, parameters and fragment.
func (rd *reader) readEmbedded(r *reading, payload weburl.Span, depth int) {
	// These schemes are only a prefix to another URL.
	isPrefix := slices.Contains([]string{"view-source", "blob", "jar", "microsoft-edge"}, r.url.Scheme)
	inPath := r.url.Host != nil && (strings.Contains(r.url.Path, "/http") || strings.Contains(r.url.Path, "/aHR0c"))
	if r.url.Query == "" && r.url.Fragment == "" && !isPrefix && !inPath {
		return
	}
	redact.Sort(r.marks)
	s, p := embeddedSearch{reader: rd, outer: r, depth: depth, payload: payload, ahead: r.marks}, weburl.Split(r.text)
	if !isPrefix || !s.visit(r.url.Scheme, weburl.Span{Start: p.Scheme.End + 1, End: len(r.text)}) {
		if inPath {
			s.visitPath(p.Path)
		}
		s.visitQuery(p.Query)
		if !s.visit("#", p.Fragment) {
			s.visitQuery(p.Fragment)
		}
	}
	r.marks = append(r.marks, s.copies...)
}

func (s *embeddedSearch) visitPath(path weburl.Span) {
	for segment := range weburl.Fields(s.outer.text, path, '/') {
		if written := segment.Of(s.outer.text); written == "http:" || written == "https:" {
			s.visit("/", weburl.Span{Start: segment.Start, End: path.End})
			return
		}
		s.visit("/", segment)
	}
}

func (s *embeddedSearch) visitQuery(query weburl.Span) {
	for name, value := range weburl.Pairs(s.outer.text, query) {
		written := name.Of(s.outer.text)
		if urlIn(written) == "" || !s.visit("?", weburl.Span{Start: name.Start, End: value.End}) {
			s.visit(written[strings.LastIndexByte(written, '?')+1:], value)
		}
	}
}

// visit reads one value if it is or holds a URL, and reports whether it did.
func (s *embeddedSearch) visit(name string, value weburl.Span) bool {
	for len(s.ahead) > 0 && s.ahead[0].End <= value.Start {
		s.ahead = s.ahead[1:]
	}
	hasMarks := len(s.ahead) > 0 && s.ahead[0].Start < value.End
	isSecret := hasMarks && s.ahead[0].Start <= value.Start && !s.ahead[0].Encoded // "token=https://…"
	if inPayload := value.Start < s.payload.End && value.End > s.payload.Start; isSecret || inPayload {
		return false
	}
	written := value.Of(s.outer.text)
	text := urlIn(written)
	if text == "" && !hasMarks && name != "#" {
		text = urlAmong(written)
	}
	switch {
	case text == "":
		return false
	case s.depth == maxLayers:
		s.refuse(value, tooDeep)
	case s.exhausted():
		s.refuse(value, tooLarge)
	default:
		s.add(name, value, s.read(text, "", s.depth+1))
	}
	return true
}

// refuse hides a URL that is not read, as it may hold a secret.
func (s *embeddedSearch) refuse(value weburl.Span, why string) {
	s.copies, s.outer.refusal = append(s.copies, redact.Mark{Span: value, Kind: redact.Payload}), why
}

// add lists the URL that was read from a value, and hides its secrets there too.
func (s *embeddedSearch) add(name string, value weburl.Span, inner *reading) {
	written, marks := value.Of(s.outer.text), slices.Clone(inner.marks)
	// "next=https://pat:12&34@host" holds no link to port 12 of "pat".
	cutInAuthority := !inner.host().IsReal() && inner.text == written && weburl.Split(written).Path.Len() == 0 && value.End < len(s.outer.text)
	if inner.shown.url != nil && !cutInAuthority {
		s.outer.embedded = append(s.outer.embedded, embedded{param: s.secrets.Redact(weburl.Decode(name)), reading: inner})
		// It reports its own secrets, so those of the outer URL become mere copies.
		for i := range marks {
			marks[i].Kind = redact.Payload
		}
		for i := 0; len(marks) > 0 && i < len(s.ahead) && s.ahead[i].End <= value.End; i++ {
			s.ahead[i].Kind = redact.Payload
		}
	}
	if len(marks) > 0 && inner.text == weburl.Unescape(written) {
		s.copies = append(s.copies, redact.ThroughEscapes(s.outer.text, value, marks)...)
	} else {
		s.copies = append(s.copies, redact.Over(value, marks)...)
	}
}

// urlAmong returns the first web link in a value that holds more, such as JSON, or "".
func urlAmong(written string) string {
	if !strings.Contains(written, "http") {
		return ""
	}
	for found := range extract.Links([]extract.Piece{{Text: weburl.DecodeForm(written)}}, false) {
		if strings.HasPrefix(found.Raw, "http") {
			return found.Text
		}
	}
	return ""
}

// urlIn returns the URL that a value is, plain, percent-encoded or base64, or "".
func urlIn(written string) string {
	const shortest = len("//a.co")
	if len(written) < shortest {
		return ""
	}
	text := weburl.Unescape(written)
	if strings.HasPrefix(text, "aHR0c") || strings.HasPrefix(text, "SFRUU") { // "http", "HTTP"
		decoded, ok := weburl.Base64(text)
		if !ok {
			return ""
		}
		text = decoded
	}
	if start := strings.ToLower(text[:min(len(text), len("https%3a"))]); strings.HasPrefix(start, "http%3a") || start == "https%3a" {
		text = weburl.Unescape(text)
	}
	if host, _, _ := strings.Cut(text, "/"); strings.HasPrefix(host, "www.") && weburl.ParseHost(host).IsReal() {
		text = "https://" + text
	}
	if !strings.ContainsAny(text[:min(len(text), 24)], ":/") {
		return ""
	}
	text = extract.Refang(weburl.Strip(text))

	switch p := weburl.Split(text); {
	case p.Scheme.Len() == 0 && p.HasAuthority && weburl.ParseHost(p.Host.Of(text)).IsReal():
		return "https:" + text
	case p.Scheme.Len() > 0 && p.Host.Len() > 0 && (weburl.IsSpecial(p.SchemeName()) || weburl.KnownScheme(p.SchemeName())),
		isScript(p.SchemeName(), text):
		return text
	default:
		return ""
	}
}

// isScript tells "javascript:alert(1)" from a search for "JavaScript: the good parts".
func isScript(scheme, text string) bool {
	return (scheme == "javascript" || scheme == "vbscript") && strings.ContainsAny(text, "(`=") ||
		scheme == "data" && strings.Contains(text, "/") && strings.Contains(text, ",")
}
