package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/unwrap"
	"example.com/urlbot/internal/core/weburl"
)

const tooDeep = "it has more layers than the limit of 10"

// embedded is a URL in a parameter or in the fragment. It parses.
type embedded struct {
	param   string // redacted
	isRival bool   // a wrapper's second destination
	*reading
}

// unwrap reads what r holds if it is a wrapper, and returns where in r.text that stands.
func (rd *reader) unwrap(r *reading, depth int) (payload weburl.Span) {
	layer, ok := unwrap.Open(r.url)
	if !ok {
		return payload
	}
	r.layer = new(layer)
	if layer.Target == "" {
		return payload
	}
	payload = r.locate(layer.Payload)
	if depth == maxLayers {
		r.layer.Problem, r.tooDeep = tooDeep, true
		r.marks = append(r.marks, redact.Mark{Span: payload, Kind: redact.Payload})
		return payload
	}

	next := rd.read(weburl.EscapeInvalid(layer.Target), "", depth+1)
	holdsSecret := len(next.marks) > 0
	// What no hop of its own will report is reported here.
	orphans := slices.DeleteFunc(rd.secrets.Find(layer.Envelope), func(m redact.Mark) bool { return m.Kind != redact.Email })
	if shown := next.show(); shown.url == nil {
		r.layer.Problem = "what it holds is no valid URL: " + shown.err.Cause
		orphans = append(orphans, next.marks...)
	} else {
		r.next = next
		r.marks = slices.DeleteFunc(r.marks, func(m redact.Mark) bool {
			inside := m.Start >= payload.Start && m.End <= payload.End
			holdsSecret = holdsSecret || inside && m.Span != payload
			return inside
		})
	}
	for _, text := range layer.Rivals[:min(len(layer.Rivals), maxLayers)] {
		rival := rd.read(weburl.EscapeInvalid(text), "", depth+1)
		holdsSecret = holdsSecret || len(rival.marks) > 0
		if rival.show().url != nil {
			r.embedded = append(r.embedded, embedded{param: "second destination", isRival: true, reading: rival})
		}
	}

	if holdsSecret || len(layer.Rivals) > maxLayers {
		orphans = append(orphans, redact.Mark{Kind: redact.Payload})
	}
	r.markWhole(payload, orphans)
	return payload
}

// posedWrapper names the wrapper whose host is only the start of r's, as in
// "urldefense.com.evil.example".
func (r *reading) posedWrapper() string {
	if r.layer != nil || r.host() == nil {
		return ""
	}
	labels := strings.SplitN(r.host().Name(), ".", maxLayers)
	for n := 2; n < len(labels); n++ {
		posed := *r.url
		if posed.Host = weburl.ParseHost(strings.Join(labels[:n], ".")); posed.Host.IsReal() {
			if layer, _ := unwrap.Open(&posed); layer.Confirmed && layer.Target != "" {
				return layer.Via
			}
		}
	}
	return ""
}

// locate finds a span of r.url.Href in r.text. If normalising has changed those bytes, it returns
// all that follows the authority.
func (r *reading) locate(inHref weburl.Span) weburl.Span {
	span := weburl.Span{Start: min(weburl.Split(r.text).Path.Start+1, len(r.text)), End: len(r.text)}
	if shift := len(r.text) - len(r.url.Href); strings.HasSuffix(r.text, r.url.Href[inHref.Start:]) {
		span.Start = max(span.Start, inHref.Start+shift)
		span.End = max(span.Start, inHref.End+shift)
	}
	return span
}

// markWhole hides span for the sake of marks that were found in its decoded form.
func (r *reading) markWhole(span weburl.Span, marks []redact.Mark) {
	for _, m := range marks {
		if m.Span, m.Encoded = span, true; span.Len() > 0 {
			r.marks = append(r.marks, m)
		}
	}
}

// readEmbedded reads the URLs in r's parameters and fragment, apart from a wrapper's payload.
func (rd *reader) readEmbedded(r *reading, payload weburl.Span, depth int) {
	// These schemes are only a prefix to another URL.
	isPrefix := slices.Contains([]string{"view-source", "blob", "jar", "microsoft-edge"}, r.url.Scheme)
	if r.url.Query == "" && r.url.Fragment == "" && !isPrefix {
		return
	}
	found := r.marks
	redact.Sort(found)
	r.marks = nil
	defer func() { r.marks = append(found, r.marks...) }()

	own := found // those not yet passed, as the values come in order
	visit := func(name string, value weburl.Span) bool {
		for len(own) > 0 && own[0].End <= value.Start {
			own = own[1:]
		}
		isSecret := len(own) > 0 && own[0].Start <= value.Start && !own[0].Encoded
		inPayload := value.Start < payload.End && value.End > payload.Start
		if isSecret || inPayload {
			return false
		}
		listed := len(r.embedded)
		isURL := rd.readValue(r, name, value, depth)
		if len(r.embedded) > listed && len(r.embedded[listed].marks) > 0 {
			for i := 0; i < len(own) && own[i].End <= value.End; i++ {
				own[i].Kind = redact.Payload // the embedded URL reports it
			}
		}
		return isURL
	}

	p := weburl.Split(r.text)
	if isPrefix && visit(r.url.Scheme, weburl.Span{Start: p.Scheme.End + 1, End: len(r.text)}) {
		return
	}
	for name, value := range weburl.Pairs(r.text, p.Query) {
		if !visit("?", weburl.Span{Start: name.Start, End: value.End}) {
			visit(name.Of(r.text), value)
		}
	}
	if !visit("#", p.Fragment) {
		for name, value := range weburl.Pairs(r.text, p.Fragment) {
			written := name.Of(r.text)
			visit(written[strings.LastIndexByte(written, '?')+1:], value)
		}
	}
}

// readValue reads one value if it is a URL, and reports whether it is.
func (rd *reader) readValue(r *reading, name string, value weburl.Span, depth int) bool {
	written := value.Of(r.text)
	text := urlIn(written)
	if text == "" {
		return false
	}
	if depth == maxLayers || rd.exhausted() {
		r.marks, r.tooDeep = append(r.marks, redact.Mark{Span: value, Kind: redact.Payload}), true
		return true
	}

	inner := rd.read(text, "", depth+1)
	copies := slices.Clone(inner.marks)
	parses := inner.show().url != nil
	if parses {
		for i := range copies {
			copies[i] = redact.Mark{Span: copies[i].Span, Kind: redact.Payload}
		}
	}
	if len(copies) > 0 && inner.text == weburl.Unescape(written) {
		r.marks = append(r.marks, redact.ThroughEscapes(r.text, value, copies)...)
	} else {
		r.markWhole(value, copies)
	}
	// "next=https://pat:12&34@host" holds no link to port 12 of "pat".
	cutInAuthority := inner.url != nil && !inner.host().IsReal() && strings.HasPrefix(written, "http") &&
		!strings.Contains(written, "%") && weburl.Split(inner.text).Path.Len() == 0 && value.End < len(r.text)
	if parses && !cutInAuthority {
		r.embedded = append(r.embedded, embedded{param: rd.secrets.Redact(weburl.Decode(name)), reading: inner})
	}
	return true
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
	if !strings.ContainsAny(text[:min(len(text), 24)], ":/") {
		return ""
	}
	text = weburl.EscapeInvalid(extract.Refang(weburl.Strip(text)))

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
