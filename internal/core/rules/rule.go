// Package rules holds the checks: one file each, listed in all.go.
//
// A rule sees a URL only after its secrets were hidden, and of each secret only what its mark may
// tell, so no message can quote one.
package rules

import (
	"fmt"
	"time"
	"unicode/utf8"

	"example.com/urlbot/internal/core/blocklist"
	"example.com/urlbot/internal/core/lookalike"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

// A Rule is one check.
type Rule struct {
	ID       string
	Severity Severity // the usual one
	Doc      string   // what it finds, for the manual
	Example  string   // a message that it fires on
	Needs    Need
	Run      func(*Subject)
}

// A Need says what a rule may take for granted.
type Need uint8

// The needs, greatest first.
const (
	NeedsHost Need = iota // URL and URL.Host are not nil
	NeedsURL              // URL is not nil
	NeedsText             // it runs on anything, also on text that is only being decoded
)

// A Subject is one URL, and what the core has learnt about it.
type Subject struct {
	URL     *weburl.URL  // nil if it does not parse
	Written weburl.Parts // the text before it was normalised
	Err     *weburl.Error

	Now        func() time.Time
	Lookalikes *lookalike.Detector

	Marks      []redact.Mark // what was hidden; their spans are in the text before it was
	Wrapper    *Wrapper      // set if the URL is a wrapper's
	Embedded   []Embedded
	Imitations []lookalike.Evidence
	Blocked    *blocklist.Hit
	Label      *Labelled

	ApparentHost string // what the host seemed to be before the untouched text was parsed
	PosesAs      string // the wrapper whose host this one only starts with
	CutOff       bool   // the text ends inside an escape, perhaps in a hidden part
	Stripped     bool   // it held a raw tab or line break

	oddities oddities
	rule     *Rule
	findings []Finding
}

// A Wrapper is a service that stands between a link and its destination.
type Wrapper struct {
	Via       string
	Confirmed bool
	Next      *weburl.URL    // nil if it stays shut or is damaged
	Problem   string         // why it could not be opened
	Hint      *weburl.Host   // printed beside the payload
	Rivals    []*weburl.Host // of other destinations that it names
}

// Embedded is a URL that a parameter holds.
type Embedded struct {
	Param string
	URL   *weburl.URL
}

// Labelled is a link whose label names another site than it opens.
type Labelled struct {
	Claims  *weburl.Host // where the label says that it goes
	Opens   *weburl.Host // where it is known to go; nil for a script or the like
	Through string       // the gateway or tracker that Opens is, if it keeps the destination to itself
	Mention bool         // the name may be only a product's
}

// Run applies every rule that can run on s, and appends the findings.
func Run(s *Subject, findings []Finding) []Finding {
	has := NeedsHost
	if s.URL == nil {
		has = NeedsText
	} else if s.URL.Host == nil {
		has = NeedsURL
	}
	s.findings, s.oddities = findings, findOddities(s)
	for _, rule := range All {
		if rule.Needs >= has {
			s.rule = rule
			rule.Run(s)
		}
	}
	return s.findings
}

// Reportf adds a finding of the running rule, with its usual severity. The result may be changed
// until the next call.
func (s *Subject) Reportf(part Part, format string, args ...any) *Finding {
	message := format
	if len(args) > 0 {
		message = fmt.Sprintf(format, args...)
	}
	s.findings = append(s.findings, Finding{ID: s.rule.ID, Severity: s.rule.Severity, Message: message, Part: part})
	return &s.findings[len(s.findings)-1]
}

// reportAt is Reportf for the byte of Written.Text at the given position.
func (s *Subject) reportAt(position int, format string, args ...any) *Finding {
	f := s.Reportf(partAt(&s.Written, position), format, args...)
	f.Offset = s.characterAt(position) - 1
	return f
}

// characterAt counts as people do: in characters, from 1.
func (s *Subject) characterAt(position int) int {
	return utf8.RuneCountInString(s.Written.Text[:position]) + 1
}

func partAt(p *weburl.Parts, position int) Part {
	switch {
	case p.HasFragment && position >= p.Fragment.Start:
		return Fragment
	case p.HasQuery && position >= p.Query.Start:
		return Query
	case position >= p.Path.Start:
		return Path
	case p.HasPort && position >= p.Port.Start:
		return Port
	case p.HasAuthority && position >= p.Host.Start:
		return Host
	case p.HasUserinfo && position >= p.User.Start:
		return Userinfo
	default:
		return Scheme
	}
}

// clip shortens user text for a message. It keeps more of the end, where a host's site is.
func clip(text string) string {
	const head, tail = 20, 44
	if len(text) <= head+tail {
		return text
	}
	runes := []rune(text)
	if len(runes) <= head+tail {
		return text
	}
	return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
}
