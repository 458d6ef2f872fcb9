package rules

import "example.com/urlbot/internal/core/lookalike"

var throwawayHost = &Rule{
	ID:       "throwaway-host",
	Severity: Caution,
	Doc:      "The name has the marks of a scam's: a lure word under a cheap suffix or on free hosting, a machine-made label, a false `.com-` ending, or one of the most abused suffixes.",
	Example:  "https://verify-account.top/",
	Run: func(s *Subject) {
		const advice = "Names like this are made for one scam and dropped: do not sign in or pay unless you know the site."
		if s.Wrapper != nil && s.Wrapper.Confirmed {
			return
		}
		for e := range s.evidence(lookalike.Throwaway) {
			switch e.Trick {
			case lookalike.Baited:
				s.Reportf(Host, "%q has the lure word %q%s. "+advice, e.Seen, e.Lure, describePlace(e))
			case lookalike.MachineMade:
				s.Reportf(Host, "%q looks machine-made%s. "+advice, e.Seen, describePlace(e))
			case lookalike.FalseSuffix:
				s.Reportf(Host, "The host seems to end at %q, but the site is %s. "+advice, clip(e.Seen), e.Site)
			default:
				s.Reportf(Host, "The suffix %q is very cheap and much used for scams. That alone proves nothing, but do not sign in or pay unless you know the site.", e.Suffix)
			}
		}
	},
}
