package rules

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/redact"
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
			if next := i + 1; m.Param != "" && next < len(s.Marks) && s.Marks[next].Span == m.Span && (s.Marks[next].Detail != "" || s.Marks[next].Claims != nil) && s.Marks[next].IsSecret() {
				m = &s.Marks[next] // its shape says more than its name
			}
			if message := describeSecret(s, m); len(said) < most && !slices.Contains(said, message) {
				said = append(said, message)
				s.Reportf(secretPart(s, m), "%s", message)
			}
		}
	},
}

func secretPart(s *Subject, m *redact.Mark) Part {
	p := &s.Written
	for _, part := range [...]struct {
		name  Part
		holds bool
	}{
		{Userinfo, m.Param == "" && m.Start < p.Host.Start},
		{Query, m.Param != "" && strings.Contains(p.Query.Of(p.Text), m.Param)},
		{Fragment, m.Param != "" && strings.Contains(p.Fragment.Of(p.Text), m.Param)},
		{Path, strings.Contains(p.Path.Of(p.Text), redact.Placeholder)},
	} {
		if part.holds {
			return part.name
		}
	}
	return ""
}

func describeSecret(s *Subject, m *redact.Mark) string {
	switch m.Kind {
	case redact.Password, redact.RawPassword:
		what := "It holds a password. Change it if it is real."
		if isDatabase(s) {
			what = "It holds a database password. Change it if it is real."
		}
		if m.NeedsEscaping && !m.Encoded {
			what += " The password holds a character that must be percent-encoded."
		}
		return what
	case redact.Webhook:
		return strings.Replace("It is a "+m.Detail+" webhook: anyone who has it can post there. Make a new one if it was exposed.", "  ", " ", 1)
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
		return `"` + clip(m.Param) + `" holds a token: whoever has it may act as its owner. Revoke it if it was exposed.`
	default:
		return "It holds a token: whoever has it may act as its owner. Revoke it if it was exposed."
	}
}

func isDatabase(s *Subject) bool {
	scheme := s.Written.SchemeName()
	return slices.ContainsFunc([]string{"sql", "postgres", "mongo", "redis", "dbc", "maria", "oracle"},
		func(name string) bool { return strings.Contains(scheme, name) })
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
