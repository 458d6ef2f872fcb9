package rules

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
)

var expiry = &Rule{
	ID:       "expiry",
	Severity: Note,
	Doc:      "When a signed link or a JWT stops working.",
	Example:  "https://files.example/a?Expires=1704164645&Signature=abc",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		if len(s.Marks) == 0 {
			return
		}
		expires := signedExpiry(s.URL)
		for i := 0; i < len(s.Marks) && expires.IsZero(); i++ {
			if m := &s.Marks[i]; m.Kind == secret.JWT && !m.Reported {
				expires = readClaims(m.Value).expires
			}
		}
		if !expires.IsZero() {
			s.report("", "%s, at %s.", describeExpiry(expires, s.Now()), inUTC(expires))
		}
	},
}

// paramFold returns the first parameter that has one of the names, in any case. u may be nil.
func paramFold(u *weburl.URL, names ...string) string {
	for i := 0; u != nil && i < len(u.Params); i++ {
		for _, name := range names {
			if strings.EqualFold(u.Params[i].Name, name) {
				return u.Params[i].Value
			}
		}
	}
	return ""
}

// signedExpiry returns when a signed link expires, or the zero time.
func signedExpiry(u *weburl.URL) time.Time {
	if signed, err := time.Parse("20060102T150405Z", paramFold(u, "X-Amz-Date", "X-Goog-Date")); err == nil {
		if seconds, err := strconv.ParseInt(paramFold(u, "X-Amz-Expires", "X-Goog-Expires"), 10, 32); err == nil {
			return signed.Add(time.Duration(seconds) * time.Second)
		}
	}
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly} {
		if t, err := time.Parse(layout, strings.ReplaceAll(paramFold(u, "se", "temp_url_expires"), " ", "+")); err == nil {
			return t
		}
	}
	written, base := paramFold(u, "Expires", "temp_url_expires", "exp", "se"), 10
	if paramFold(u, "hm") != "" { // Discord
		written, base = paramFold(u, "ex"), 16
	}
	if seconds, err := strconv.ParseInt(written, base, 36); err == nil && seconds > 1e9 {
		return time.Unix(seconds, 0)
	}
	return time.Time{}
}

// signedScope says what a signed link allows, where the link tells.
func (s *Subject) signedScope() own {
	u := s.Shown
	if scope := strings.Split(paramFold(u, "X-Amz-Credential", "X-Goog-Credential"), "/"); len(scope) == 5 {
		return phrase("%s in %s", s.quote(scope[3]), s.quote(scope[2]))
	}
	granted := paramFold(u, "sp") // Azure
	if paramFold(u, "sv") == "" || strings.Contains(granted, "/") {
		return ""
	}
	var rights []string
	for _, right := range [...]string{"read", "add", "create", "write", "delete", "list", "update", "process"} {
		if strings.Contains(granted, right[:1]) {
			rights = append(rights, right)
		}
	}
	return own(strings.Join(rights, ", "))
}

func inUTC(t time.Time) own { return own(t.UTC().Format("2006-01-02 15:04:05 UTC")) }

func describeExpiry(expires, now time.Time) own {
	if expires.Before(now) {
		return "Expired " + own(roughly(now.Sub(expires))) + " ago"
	}
	return "Expires in " + own(roughly(expires.Sub(now)))
}

func roughly(d time.Duration) string {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%d s", d/time.Second)
	case d < time.Hour:
		return fmt.Sprintf("%d min", d/time.Minute)
	case d < 2*day:
		return fmt.Sprintf("%d h", d/time.Hour)
	case d < 2*year:
		return fmt.Sprintf("%d days", d/day)
	default:
		return fmt.Sprintf("%d years", d/year)
	}
}
