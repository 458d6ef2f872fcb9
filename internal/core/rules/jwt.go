package rules

import (
	"encoding/json"
	"strings"
	"time"

	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
)

// claims are what a responder needs of a JWT. The others may be personal.
type claims struct {
	issuer, audience quoted
	expires          time.Time
}

func readClaims(jwt string) claims {
	var body struct {
		Issuer   string          `json:"iss"`
		Audience json.RawMessage `json:"aud"` // a string or a list of them
		Expires  float64         `json:"exp"`
	}
	payload, _ := weburl.Base64(strings.Split(jwt, ".")[1])
	_ = json.Unmarshal([]byte(payload), &body) // a damaged claim leaves the others readable
	audiences := make([]string, 1)
	if json.Unmarshal(body.Audience, &audiences[0]) != nil {
		_ = json.Unmarshal(body.Audience, &audiences)
	}
	redacted := func(claim string) quoted { return told(new(secret.Finder).Redact(weburl.Decode(claim))) }
	c := claims{issuer: redacted(body.Issuer), audience: redacted(strings.Join(audiences, ", "))}
	if body.Expires > 0 && body.Expires < 1e11 {
		c.expires = time.Unix(int64(body.Expires), 0)
	}
	return c
}

func describeJWT(s *Subject, it own, c claims) own {
	what := it + " holds a JWT"
	if c.issuer.shown != "" {
		what += phrase(" issued by %s", c.issuer)
	}
	if c.audience.shown != "" {
		what += phrase(" for %s", c.audience)
	}
	switch {
	case c.expires.IsZero():
		return what + ", with no expiry. Revoke it if it was exposed."
	case c.expires.Before(s.Now()):
		return describeExpiry(c.expires, s.Now()) + ". " + what + ", which should no longer work."
	default:
		return describeExpiry(c.expires, s.Now()) + ". " + what + ": revoke it if it was exposed."
	}
}
