package core

import (
	"iter"
	"slices"
	"strings"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
)

// MaxLinks is how many different links of one message are checked.
const MaxLinks = 1000

// Check reports on every link of a message, once each, in order of appearance.
func (c *Checker) Check(m Message) Report {
	report := Report{Links: []Link{}, Error: m.Incomplete}
	reader := c.newReader(m.Base)
	var (
		index = map[string]int{} // into report.Links, by the URL with its secrets
		seen  = map[[3]string]bool{}
	)
	for found := range m.links() {
		repeat := [...]string{found.Text, found.Untouched, found.Label}
		if seen[repeat] {
			continue
		}
		seen[repeat] = true
		if reader.exhausted() {
			report.addError(tooLarge)
			break
		}

		r := reader.readFound(&found)
		i, isRepeat := index[r.identity()]
		if !isRepeat && len(report.Links) == MaxLinks {
			report.addError("The message holds more than the limit of 1,000 links, so the rest were not checked.")
			break
		}
		link := c.describe(r, reader.readLabel(found.Label, r))
		if isRepeat {
			report.Links[i].merge(link.Findings)
		} else {
			index[r.identity()] = len(report.Links)
			report.Links = append(report.Links, link)
		}
	}
	report.judge()
	return report
}

// CheckURL reports on one string, read exactly as a browser's new URL(url, base) reads it. An
// empty base is none.
func (c *Checker) CheckURL(url, base string) Report {
	reader := c.newReader(base)
	reader.exact = true
	url = weburl.EscapeInvalid(url)
	report := Report{Links: []Link{c.describe(reader.readFound(&extract.Link{Raw: url, Text: url}), nil)}}
	report.judge()
	return report
}

func (m Message) links() iter.Seq[extract.Link] {
	pieces := slices.Clone(m.Pieces)
	for i, p := range pieces {
		pieces[i].Text, pieces[i].Href = weburl.EscapeInvalid(p.Text), weburl.EscapeInvalid(p.Href)
	}
	return extract.Links(pieces, m.Base != "")
}

func (r *Report) addError(sentence string) { r.Error = strings.TrimSpace(r.Error + " " + sentence) }

func (r *Report) judge() {
	r.Verdict = None
	if r.Error != "" {
		r.Verdict = Caution
	}
	for i := range r.Links {
		r.Verdict = r.Verdict.Worse(r.Links[i].Verdict)
	}
}
