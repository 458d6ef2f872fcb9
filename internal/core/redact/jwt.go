package redact

import (
	"encoding/json"
	"strings"
	"time"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// Claims are what a responder needs of a JWT. The others may be personal.
type Claims struct {
	Issuer   string
	Audience string
	Expires  time.Time
}

// findJWT marks the JWT at start, if there is one, and returns where to search on.
func (s *scan) findJWT(start int) int {
	end := ascii.Skip(s.text, start, func(c byte) bool { return isDottedWord(c) || c == '=' })
	parts := strings.SplitN(s.text[start:end], ".", 3)
	if len(parts) < 3 {
		return start + len(parts[0])
	}
	header, _ := weburl.Base64(parts[0])
	if !strings.Contains(header, `"alg"`) && !strings.HasPrefix(parts[1], "eyJ") {
		return start + len(parts[0])
	}
	s.mark(Mark{Span: weburl.Span{Start: start, End: end}, Kind: JWT, Claims: s.readClaims(parts[1])})
	return end
}

func (s *scan) readClaims(encoded string) *Claims {
	var body struct {
		Issuer   string          `json:"iss"`
		Audience json.RawMessage `json:"aud"` // a string or a list of them
		Expires  float64         `json:"exp"`
	}
	payload, _ := weburl.Base64(encoded)
	_ = json.Unmarshal([]byte(payload), &body) // a damaged claim leaves the others readable

	audiences := make([]string, 1)
	if json.Unmarshal(body.Audience, &audiences[0]) != nil {
		_ = json.Unmarshal(body.Audience, &audiences)
	}
	claims := &Claims{Issuer: s.redactInner(body.Issuer), Audience: s.redactInner(strings.Join(audiences, ", "))}
	if body.Expires > 0 && body.Expires < 1e11 {
		claims.Expires = time.Unix(int64(body.Expires), 0)
	}
	return claims
}

func (s *scan) redactInner(text string) string {
	return Hide(text, s.inner(text))
}
