package core

import (
	"example.com/urlbot/internal/core/dsn"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// A Verdict sums up findings. There is no "safe": an address cannot show that.
type Verdict string

// The verdicts, mildest first.
const (
	None    Verdict = "none"
	Caution         = Verdict(rules.Caution)
	Danger          = Verdict(rules.Danger)
)

// Rank orders verdicts: the worse, the higher.
func (v Verdict) Rank() int { return rules.Severity(v).Rank() }

// Worse returns the worse of v and other.
func (v Verdict) Worse(other Verdict) Verdict {
	if other.Rank() > v.Rank() {
		return other
	}
	return v
}

// A Report is the answer for one message. It holds no secret, but its text is the user's: it is
// neither printable nor defanged yet.
type Report struct {
	Line    int     `json:"line,omitempty"` // set by whoever reads a file
	Verdict Verdict `json:"verdict"`
	Error   string  `json:"error,omitempty"` // why Links may not be all of them
	Links   []Link  `json:"links"`
}

// A Link is all that is known of one address.
type Link struct {
	Input       string          `json:"input"`
	Verdict     Verdict         `json:"verdict"`
	Repairs     []string        `json:"repairs,omitempty"` // such as "assumed https"
	URL         *weburl.URL     `json:"url,omitempty"`     // nil if it does not parse
	Error       string          `json:"error,omitempty"`
	Connection  *dsn.Connection `json:"connection,omitempty"`
	Hops        []Hop           `json:"hops"`
	Embedded    []Embedded      `json:"embedded,omitempty"`
	Destination string          `json:"destination,omitempty"`
	StopsAt     string          `json:"stops_at,omitempty"` // the service that hides what lies past Destination
	Findings    []rules.Finding `json:"findings"`           // worst first
}

// A Hop is what one wrapper holds.
type Hop struct {
	Via       string      `json:"via"`
	Confirmed bool        `json:"confirmed"` // false if any site could have made this wrapper
	URL       *weburl.URL `json:"url"`
}

// Embedded is a URL inside a parameter, the path or the fragment of a hop, or of another embedded URL.
type Embedded struct {
	Param string      `json:"param"` // "/" for the path, "?" or "#" for a whole query or fragment
	Hop   int         `json:"hop"`
	Via   string      `json:"via,omitempty"` // set if it is what the entry before it wraps
	URL   *weburl.URL `json:"url"`
}

// Last returns the URL of the last hop, or nil if the link does not parse.
func (l *Link) Last() *weburl.URL {
	if n := len(l.Hops); n > 0 {
		return l.Hops[n-1].URL
	}
	return l.URL
}

// LastConfirmed returns the furthest URL that a browser is known to open.
func (l *Link) LastConfirmed() *weburl.URL {
	u := l.URL
	for _, hop := range l.Hops {
		if !hop.Confirmed {
			break
		}
		u = hop.URL
	}
	return u
}
