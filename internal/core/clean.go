package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// Cleaned is a destination without its wrappers and tracking parameters.
type Cleaned struct {
	URL      string          `json:"url,omitempty"`
	Verdict  Verdict         `json:"verdict"`
	Wrappers []string        `json:"wrappers,omitempty"` // removed
	Params   []string        `json:"params,omitempty"`   // removed
	Hidden   bool            `json:"hidden,omitempty"`   // URL has "[hidden]" in place of something
	Error    string          `json:"error,omitempty"`
	Findings []rules.Finding `json:"findings,omitempty"` // those above a note
}

// CleanOptions say how to clean.
type CleanOptions struct {
	Reveal bool // leave secrets in view; for the command line only
}

// Clean returns the destination of the one link in text, without confirmed wrappers and without
// tracking parameters. Every other byte stays as it was.
func (c *Checker) Clean(text string, options CleanOptions) Cleaned {
	found, count := onlyLinkIn(text)
	switch {
	case count == 0:
		return Cleaned{Verdict: None, Error: "no link found"}
	case count > 1:
		return Cleaned{Verdict: Caution, Error: "the text holds several links, and clean takes one"}
	}
	reader := c.newReader("")
	r := reader.readFound(&found)
	link := c.describe(r, nil)
	result := Cleaned{Verdict: link.Verdict, Findings: link.warnings(), Error: link.Error}
	if link.Error != "" {
		return result
	}

	end := r.lastConfirmed()
	for ; r != end; r = r.next {
		result.Wrappers = append(result.Wrappers, r.layer.Via)
	}
	redacted := end.shown.text
	result.URL, result.Params = withoutTracking(redacted, end.host())
	if withSecrets, _ := withoutTracking(end.text, end.host()); options.Reveal {
		result.URL = withSecrets
	} else {
		result.Hidden = result.URL != withSecrets
	}
	return result
}

// onlyLinkIn returns the first link of typed text, and counts the different links up to 2.
func onlyLinkIn(text string) (first extract.Link, count int) {
	for found := range Typed(text).links() {
		if count == 0 {
			first, count = found, 1
		} else if found.Text != first.Text {
			return first, 2
		}
	}
	return first, count
}

func withoutTracking(text string, host *weburl.Host) (cleaned string, removed []string) {
	p := weburl.Split(text)
	var kept []string
	for span := range weburl.Fields(text, p.Query, '&') {
		name, _, _ := strings.Cut(span.Of(text), "=")
		if name = weburl.DecodeForm(name); rules.IsTracking(name, host) {
			removed = append(removed, name)
		} else {
			kept = append(kept, span.Of(text))
		}
	}
	if removed == nil {
		return text, nil
	}
	query := strings.Join(kept, "&")
	if query != "" {
		query = "?" + query
	}
	return text[:p.Query.Start-len("?")] + query + text[p.Query.End:], slices.Compact(slices.Sorted(slices.Values(removed)))
}
