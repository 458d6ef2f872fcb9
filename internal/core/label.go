package core

import (
	"strings"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/rules"
)

// readLabel returns what the label of a link claims, or nil unless it names another site than the
// link opens.
func (rd *reader) readLabel(label string, link *reading) *rules.Labelled {
	if label == "" {
		return nil
	}
	end := link.lastConfirmed()
	opens := end.show().host()
	var mismatch *rules.Labelled
	for found := range extract.Links([]extract.Piece{{Text: label}}, false) {
		// Chat clients shorten a long link to its start.
		start := strings.TrimRight(found.Text, ".…")
		if rd.exhausted() || strings.HasPrefix(link.text, start) && len(start) > len(originOf(link))+len("/url") {
			continue
		}
		claims := rd.read(found.Text, "", 0).lastConfirmed().show().host()
		if !claims.IsReal() || opens != nil && opens.Site() == claims.Site() {
			continue
		}
		isBareName := !strings.Contains(found.Raw, "/") && !strings.HasPrefix(strings.ToLower(found.Raw), "www.")
		mention := isBareName && strings.Contains(strings.TrimSpace(label), " ")
		if mismatch == nil || mismatch.Mention && !mention {
			mismatch = &rules.Labelled{Claims: claims, Opens: opens, Wrapper: end.wrapper(), Mention: mention}
		}
	}
	return mismatch
}

// originOf returns the whole text if r has no origin.
func originOf(r *reading) string {
	if r.url == nil || r.url.Origin == nil {
		return r.text
	}
	return *r.url.Origin
}
