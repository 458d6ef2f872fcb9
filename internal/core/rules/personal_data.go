package rules

import (
	"strings"

	"example.com/urlbot/internal/core/redact"
)

var personalData = &Rule{
	ID:       "personal-data",
	Severity: Note,
	Doc:      "The URL holds an e-mail address, plain or encoded, of which only the domain is shown; or a parameter named for a phone number, a birth date or the like.",
	Example:  "https://list.example/u?email=ana%40corp.example",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		for i := range s.Marks {
			if m := &s.Marks[i]; m.Kind == redact.Email {
				if s.URL != nil && s.URL.Scheme == "mailto" {
					s.Reportf(Path, "It writes to an address at %s. The name is hidden here.", clip(m.Detail))
				} else {
					s.Reportf("", "It holds an e-mail address at %s, which tells the site who clicked. The name is hidden here.", clip(m.Detail))
				}
				return
			}
		}
		if s.URL == nil {
			return
		}
		for _, p := range s.URL.Params {
			switch strings.ToLower(p.Name) {
			case "phone", "phone_number", "mobile", "msisdn", "ssn", "cpf", "dob", "birthdate", "first_name", "last_name", "firstname", "lastname":
				if len(p.Value) > 2 {
					s.Reportf(Query, `The parameter "%s" looks like personal data. URLs end up in logs and in browser history.`, p.Name)
					return
				}
			}
		}
	},
}
