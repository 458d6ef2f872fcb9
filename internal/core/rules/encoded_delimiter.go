package rules

var encodedDelimiter = &Rule{
	ID:       "encoded-delimiter",
	Severity: Note,
	Doc:      "The path holds an encoded `/`, `?` or `#`. Decoding it would give another URL.",
	Example:  "https://app.example/files/a%2Fb",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		if o := &s.odd.delimiter; o.found() {
			s.reportAt(o.Start, `%s is a "%c" that belongs to a name in the path. Decoding it would change the URL's structure.`,
				s.quote(o.Of(s.Written.Text)), char(o.char))
		}
	},
}
