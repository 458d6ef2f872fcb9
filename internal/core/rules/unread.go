package rules

import "slices"

// Unread is the rule that says what was skipped. urlbot does not vouch for that.
var Unread = &Rule{
	ID:       "unread",
	Severity: Caution,
	Doc:      "A file, a part of a mail, or what lies past a limit was not read, and may hold anything. `--fail-on` counts it at either level.",
	Example:  "From: a@a.example\nContent-Type: application/pdf\n\n%PDF",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		for _, what := range slices.Compact(s.Unread) {
			s.report("", "%s", own(what))
		}
	},
}
