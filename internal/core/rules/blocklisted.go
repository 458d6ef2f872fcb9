package rules

var blocklisted = &Rule{
	ID:       "blocklisted",
	Severity: Danger,
	Doc:      "The host, a domain above it, or the URL is in one of the files named by `blocklists`.",
	Example:  "https://blocked.example/",
	Run: func(s *Subject) {
		const advice = "Do not open it; if someone did, tell your security team."
		switch hit := s.Blocked; {
		case hit == nil:
		case hit.Host == "":
			s.Reportf(Path, "This page is on your blocklist %q. "+advice, hit.File)
		default:
			s.Reportf(Host, "%s is on your blocklist %q. "+advice, clip(hit.Host), hit.File)
		}
	},
}
