package rules

var embeddedURL = &Rule{
	ID:       "embedded-url",
	Severity: Note,
	Doc:      "A parameter or the fragment holds another site's URL, plain or base64. It is checked like the link itself.",
	Example:  "https://shop.example/out?next=https%3A%2F%2Fother.example%2F",
	Needs:    NeedsURL,
	Run: func(s *Subject) {
		for _, e := range s.Embedded {
			inner := e.URL.Host
			if inner == nil || s.URL.Host != nil && inner.Site() == s.URL.Host.Site() {
				continue
			}
			const advice = "If the page forwards there (an open redirect), that is the site to judge."
			if e.Param == "#" {
				s.Reportf(Fragment, "The fragment holds a link to %s. "+advice, clip(inner.Unicode))
			} else {
				s.Reportf(Query, `"%s" holds a link to %s. `+advice, clip(e.Param), clip(inner.Unicode))
			}
		}
	},
}
