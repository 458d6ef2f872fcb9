package rules

import "example.com/urlbot/internal/core/lookalike"

var throwawayHost = &Rule{
	ID:       "throwaway-host",
	Severity: Caution,
	Doc:      "The name is made of lure words or looks machine-made, and is under a cheap suffix or on free hosting.",
	Example:  "https://verify-account.top/",
	Run: func(s *Subject) {
		const advice = "Names like this are made for one scam and dropped: do not sign in or pay unless you know the site."
		for e := range s.evidence(lookalike.Throwaway) {
			if e.Trick == lookalike.Baited {
				s.Reportf(Host, "%q has the lure word %q%s. "+advice, e.Seen, e.Lure, describePlace(e))
			} else {
				s.Reportf(Host, "%q looks machine-made%s. "+advice, e.Seen, describePlace(e))
			}
		}
	},
}
