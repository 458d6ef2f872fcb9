package rules

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

var secret = &Rule{
	ID:       "secret",
	Severity: Caution,
	Doc:      "The URL holds a password, a token, a signature or the like. It is hidden, and the message says what to do.",
	Example:  "postgres://app:hunter2@db.example/main",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		const most = 4
		var said []string
		covered := 0
		for i := range s.Marks {
			m := &s.Marks[i]
			if !m.IsSecret() || m.End <= covered && m.Claims == nil {
				continue
			}
			covered = max(covered, m.End)
			if message := describeSecret(s, mostTelling(s.Marks[i:])); len(said) < most && !slices.Contains(said, message) {
				said = append(said, message)
				s.Reportf(secretPart(&s.Written, m), "%s", message)
			}
		}
	},
}

// mostTelling returns the first mark, or the next if it knows the same secret by its shape.
func mostTelling(marks []redact.Mark) *redact.Mark {
	if len(marks) > 1 && marks[0].Kind != redact.Signature {
		if next := &marks[1]; next.Span == marks[0].Span && next.IsSecret() && (next.Detail != "" || next.Claims != nil) {
			return next
		}
	}
	return &marks[0]
}

// secretPart goes by the redacted text, as the mark's own position is in the other.
func secretPart(p *weburl.Parts, m *redact.Mark) Part {
	hides := func(part weburl.Span) bool {
		return strings.Contains(part.Of(p.Text), m.Param) && strings.Contains(part.Of(p.Text), redact.Placeholder)
	}
	switch {
	case m.Param == "" && m.Kind != redact.Webhook && hides(p.Userinfo()):
		return Userinfo
	case hides(p.Path) && strings.HasPrefix(p.Path.Of(p.Text), "/"):
		return Path
	case hides(p.Query):
		return Query
	case hides(p.Fragment):
		return Fragment
	default:
		return ""
	}
}

func describeSecret(s *Subject, m *redact.Mark) string {
	switch m.Kind {
	case redact.Password, redact.RawPassword:
		what := "It holds a password. Change it if it is real."
		if isDatabase(s) {
			what = "It holds a database password. Change it if it is real."
		}
		if m.NeedsEscaping && !m.Encoded && (m.Kind == redact.Password || s.Err == nil) { // or else the error says so
			what += " The password holds a character that must be percent-encoded."
		}
		return what
	case redact.Webhook:
		return "It is a " + strings.TrimSpace(m.Detail+" webhook") + ": anyone who has it can post there. Make a new one if it was exposed."
	case redact.Signature:
		return describeSignedLink(s)
	case redact.OAuthCode:
		return "It holds an OAuth code, which signs someone in once, for a few minutes. If it is fresh and unused, end that sign-in."
	case redact.JWT:
		return describeJWT(s, m.Claims)
	case redact.OneTimeLink:
		return "It is a reset, invite or sign-in link: whoever has it can use it. Ask for a new one if it was exposed."
	case redact.Passcode:
		return "It holds a meeting's passcode: whoever has the link can join. Share it only with the guests."
	}
	switch {
	case m.Detail != "":
		return "It holds a token from " + m.Detail + ". Revoke it if it is real."
	case m.Param != "":
		return `The value of "` + clip(m.Param) + `" is a secret: whoever has it may act as its owner. Revoke it if it was exposed.`
	default:
		return "It holds a token: whoever has it may act as its owner. Revoke it if it was exposed."
	}
}

func isDatabase(s *Subject) bool {
	start := s.Written.SchemeName()
	if start == "" {
		start, _, _ = strings.Cut(strings.ToLower(s.Written.Text), "=") // "Server=…"
	}
	return slices.ContainsFunc([]string{"sql", "postgres", "mongo", "redis", "dbc", "maria", "oracle", "server", "driver", "data source"},
		func(name string) bool { return strings.Contains(start, name) })
}

func describeSignedLink(s *Subject) string {
	what := "a signed link"
	if scope := signedScope(s.URL); scope != "" {
		what += " (" + scope + ")"
	}
	switch expires := signedExpiry(s.URL); {
	case expires.IsZero():
		return "It is " + what + ": whoever has it gets in without signing in. Replace its key if it was exposed."
	case expires.Before(s.Now()):
		return describeExpiry(expires, s.Now()) + ". It was " + what + "; ask for a new one."
	default:
		return describeExpiry(expires, s.Now()) + ". It is " + what + ": until then, whoever has it gets in without signing in."
	}
}

func describeJWT(s *Subject, claims *redact.Claims) string {
	what := "It holds a JWT"
	if claims.Issuer != "" {
		what += " issued by " + clip(claims.Issuer)
	}
	if claims.Audience != "" {
		what += " for " + clip(claims.Audience)
	}
	switch {
	case claims.Expires.IsZero():
		return what + ", with no expiry. Revoke it if it was exposed."
	case claims.Expires.Before(s.Now()):
		return describeExpiry(claims.Expires, s.Now()) + ". " + what + ", which should no longer work."
	default:
		return describeExpiry(claims.Expires, s.Now()) + ". " + what + ": revoke it if it was exposed."
	}
}
