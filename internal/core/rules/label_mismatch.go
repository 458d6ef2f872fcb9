package rules

var labelMismatch = &Rule{
	ID:       "label-mismatch",
	Severity: Danger,
	Doc: "The text of a link names one site, and the link goes to another. " +
		"A caution if the name may be a product's, or a gateway or tracker hides the destination.",
	Example: "[https://bank.example/](https://evil.example/)",
	Needs:   NeedsText,
	Run: func(s *Subject) {
		l := s.Label
		if l == nil {
			return
		}
		claims := clip(l.Claims.Unicode)
		var f *Finding
		switch {
		case l.Opens == nil:
			f = s.Reportf(Label, "The link is shown as %s, but does not go there.", claims)
		case l.Through != "":
			f = s.Reportf(Label, "The link is shown as %s, but goes through %s, so that cannot be verified.", claims, l.Through)
			f.Severity = Caution
		default:
			f = s.Reportf(Label, "The link is shown as %s, but opens %s. Do not go by its text.", claims, clip(l.Opens.Unicode))
		}
		if l.Mention {
			f.Severity = Caution // "our Socket.IO guide" names a product
		}
	},
}
