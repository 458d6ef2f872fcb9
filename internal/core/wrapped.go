package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/unwrap"
	"example.com/urlbot/internal/core/weburl"
)

// unwrap reads what r holds if it is a wrapper, and returns where in r.text that stands.
func (rd *reader) unwrap(r *reading, depth int) (payload weburl.Span) {
	layer, ok := unwrap.Open(r.url)
	if !ok {
		return payload
	}
	r.layer = new(layer)
	if layer.Target == "" {
		if hint := r.hint(); hint.IsReal() && depth < maxLayers {
			r.addRival("domain", rd.read("https://"+hint.ASCII+"/", "", depth+1))
		}
		return payload
	}
	payload = r.locate(layer.Payload)
	if depth == maxLayers {
		r.layer.Problem, r.refusal = tooDeep, tooDeep
		r.marks = append(r.marks, redact.Mark{Span: payload, Kind: redact.Payload})
		return payload
	}

	next := rd.read(layer.Target, "", depth+1)
	holdsSecret := len(next.marks) > 0
	// What no hop of its own will report is reported here.
	orphans := slices.DeleteFunc(rd.secrets.Find(layer.Envelope), func(m redact.Mark) bool { return m.Kind != redact.Email })
	if next.shown.url == nil {
		r.layer.Problem = "What it holds is no valid URL: " + next.shown.err.Cause + "."
		orphans = append(orphans, next.marks...)
	} else {
		r.next = next
		r.marks = slices.DeleteFunc(r.marks, func(m redact.Mark) bool {
			inside := m.Start >= payload.Start && m.End <= payload.End
			onlyNamedLikeOne := m.Span == payload && !m.Encoded // Mailinblack calls its payload "key"
			holdsSecret = holdsSecret || inside && !onlyNamedLikeOne
			return inside
		})
		r.disownSignatures(payload)
	}
	for _, text := range layer.Rivals {
		rival := rd.read(text, "", depth+1)
		holdsSecret = holdsSecret || len(rival.marks) > 0
		r.addRival("second destination", rival)
	}

	if holdsSecret || len(layer.Rivals) >= unwrap.MaxRivals {
		orphans = append(orphans, redact.Mark{Kind: redact.Payload})
	}
	r.marks = append(r.marks, redact.Over(payload, orphans)...)
	return payload
}

func (r *reading) addRival(name string, rival *reading) {
	if rival.shown.url != nil {
		r.embedded = append(r.embedded, embedded{param: name, isRival: true, reading: rival})
	}
}

// disownSignatures keeps a wrapper's own tokens hidden, but does not report them as the user's. An
// unencoded destination's parameters cannot be told from the wrapper's.
func (r *reading) disownSignatures(payload weburl.Span) {
	if !r.layer.Confirmed || strings.Contains(payload.Of(r.text), "?") {
		return
	}
	for i, m := range r.marks {
		if m.Param == "sig" || m.Param == "token" || m.Param == "redir_token" {
			r.marks[i].Kind = redact.Payload
		}
	}
}

// hint returns the host that a wrapper prints beside its payload, unless that is hidden.
func (r *reading) hint() *weburl.Host {
	if r.layer.Hint == "" || !strings.Contains(weburl.Unescape(redact.Hide(r.text, r.marks)), r.layer.Hint) {
		return nil
	}
	return weburl.ParseHost(r.layer.Hint)
}

// posedWrapper names the wrapper whose host is only the start of r's, as in
// "urldefense.com.evil.example".
func (r *reading) posedWrapper() string {
	if r.layer != nil || r.host() == nil {
		return ""
	}
	const mostLabels = 8 // of any wrapper's host, and one more
	labels := strings.SplitN(r.host().Name(), ".", mostLabels)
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
