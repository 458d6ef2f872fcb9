package rules

var destinationUnknown = &Rule{
	ID:       "destination-unknown",
	Severity: Caution,
	Doc:      "The link goes through a shortener or a service that keeps the destination to itself, or through a wrapper that is damaged or names two.",
	Example:  "https://bit.ly/abc123",
	Run: func(s *Subject) {
		switch w := s.Wrapper; {
		case w == nil:
		case w.Problem != "":
			s.Reportf("", "Where this %s link goes is unknown. %s", w.Via, w.Problem)
		case w.Next == nil && w.Hint != nil:
			s.Reportf("", "The destination behind %s cannot be known without opening the link. It names %s, but anyone can edit that.",
				w.Via, clip(w.Hint.Unicode))
		case w.Next == nil:
			s.Reportf("", "The destination behind %s cannot be known without opening the link. Ask the sender, or use a sandbox.", w.Via)
		case len(w.Rivals) > 0:
			s.Reportf(Query, "This %s link names a second destination, at %s. Which one it uses cannot be known: judge both.",
				w.Via, clip(w.Rivals[0].Unicode))
		case w.Hint != nil && w.Next.Host != nil && w.Hint.Site() != w.Next.Host.Site():
			s.Reportf("", "This %s link shows %s, but carries %s. It may have been edited.",
				w.Via, clip(w.Hint.Unicode), clip(w.Next.Host.Unicode))
		}
	},
}
