package rules

var truncated = &Rule{
	ID:       "truncated",
	Severity: Caution,
	Doc:      "The URL ends in the middle of an escape or of an encoded character.",
	Example:  "https://log.example/s?q=hello%2",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		if text := s.Written.Text; s.CutOff && text != "" {
			s.reportAt(len(text)-max(1, CutOffLength(text)),
				"It ends in the middle of an escape, so it was probably cut off. Get the whole link from its source.")
		}
	},
}
