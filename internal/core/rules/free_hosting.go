package rules

import "example.com/urlbot/internal/core/lookalike"

var freeHosting = &Rule{
	ID:       "free-hosting",
	Severity: Note,
	Doc:      "The site is a tenant of a service on which anyone can publish.",
	Example:  "https://garden-notes.github.io/",
	Run: func(s *Subject) {
		if platform, ok := lookalike.Platform(s.URL.Host); ok {
			s.report(Host, "Anyone can publish on %s, so that name does not vouch for the page. Many honest sites use it too.", own(platform))
		}
	},
}
