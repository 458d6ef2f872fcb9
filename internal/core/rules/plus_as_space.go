package rules

import (
	"strings"

	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
)

var plusAsSpace = &Rule{
	ID:       "plus-as-space",
	Severity: Note,
	Doc:      "A `+` in the query is read as a space, and has probably damaged a phone number, an e-mail address, a time zone or a signature.",
	Example:  "https://sms.example/send?to=+15555550123",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		if damaged := damagedByPlus(s); damaged != "" {
			s.report(Query, "A + in a query is read as a space, which damages %s here. Write it as %%2B.", damaged)
		}
	},
}

func damagedByPlus(s *Subject) own {
	p := &s.Written
	if !strings.Contains(p.Query.Of(p.Text), "+") {
		return ""
	}
	for _, m := range s.Marks {
		switch {
		case !p.Query.Contains(m.Span) || !strings.Contains(m.Of(p.Text), "+"):
		case m.Kind == secret.Email:
			return "the e-mail address"
		case m.IsSecret() && m.Name != "" && !m.Encoded:
			return phrase("the value of %s", told(m.Name))
		}
	}
	for _, span := range weburl.Pairs(p.Text, p.Query) {
		before, after, found := strings.Cut(span.Of(p.Text), "+")
		digits := len(after) - len(strings.TrimLeft(after, "0123456789+-()"))
		switch {
		case !found:
		case (before == "" || strings.HasSuffix(before, ":")) && digits >= 7:
			return "the phone number"
		case digits >= 2 && strings.Contains(before, "T") && strings.Count(weburl.Unescape(before), ":") == 2:
			return "the time zone"
		}
	}
	return ""
}
