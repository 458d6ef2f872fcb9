package rules

var embeddedURL = &Rule{
	ID:       "embedded-url",
	Severity: Note,
	Doc: "A parameter, the path or the fragment holds another site's URL, plain or base64. It is checked like the link itself. " +
		"A caution if the host poses as a wrapper's.",
	Example: "https://shop.example/out?next=https%3A%2F%2Fother.example%2F",
	Needs:   NeedsURL,
	Run: func(s *Subject) {
		for _, e := range s.Embedded {
			inner := e.URL.Host
			if !inner.IsReal() && !e.URL.IsWeb() || s.URL.Host != nil && inner.Site() == s.URL.Host.Site() {
				continue
			}
			const advice = "If the page forwards there (an open redirect), that is the site to judge."
			switch {
			case s.PosesAs != "":
				s.Reportf(Host, "It poses as a %s link to %s, but it opens %s.",
					s.PosesAs, clip(inner.Unicode), clip(s.URL.Host.Unicode)).Severity = Caution
			case e.Param == "#":
				s.Reportf(Fragment, "The fragment holds a link to %s. "+advice, clip(inner.Unicode))
			case e.Param == "/":
				s.Reportf(Path, "The path holds a link to %s. "+advice, clip(inner.Unicode))
			default:
				s.Reportf(Query, `"%s" holds a link to %s. `+advice, clip(e.Param), clip(inner.Unicode))
			}
		}
	},
}
