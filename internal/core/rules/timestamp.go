package rules

import (
	"slices"
	"time"
)

var timestamp = &Rule{
	ID:       "timestamp",
	Severity: Note,
	Doc:      "The time that an ID carries: Slack, Discord and other sites' links, UUIDs, ULIDs, ObjectIds, Safe Links.",
	Example:  "https://acme.slack.com/archives/C024BE91L/p1704164645000100",
	Needs:    NeedsURL,
	Run: func(s *Subject) {
		const mostPerURL = 3
		var seen []time.Time
		report := func(part Part, st stamp, id string) {
			if len(seen) < mostPerURL && st.isPlausible(s.Now) && !slices.ContainsFunc(seen, st.at.Equal) && s.shows(id) { // the time in a secret is part of it
				seen = append(seen, st.at)
				s.report(part, "%s %s.", own(st.says), inUTC(st.at))
			}
		}
		if s.URL.Host != nil {
			for _, found := range siteStamps(s.URL) {
				report(found.part, found.stamp, "")
			}
		}
		for _, segment := range s.URL.Segments {
			report(Path, idStamp(segment), segment)
		}
		if len(s.URL.Segments) == 0 { // urn:uuid:…
			report(Path, idStamp(s.URL.Path), s.URL.Path)
		}
		for _, param := range s.URL.Params {
			report(Query, idStamp(param.Value), param.Value)
		}
		report(Fragment, idStamp(s.URL.Fragment), s.URL.Fragment)
	},
}

// A stamp is a time that was read from an ID. The zero stamp is none.
type stamp struct {
	says  string // the sentence that the time ends
	at    time.Time
	since int // the year in which such IDs came into use
}

// isPlausible is needed because almost any long number decodes to some date.
func (st stamp) isPlausible(now func() time.Time) bool {
	return st.says != "" && st.at.Year() >= st.since && st.at.Before(now().AddDate(1, 0, 0))
}
