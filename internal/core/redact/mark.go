// Package redact finds secrets and personal data in any text, parseable or not, and hides them.
//
// Secrets are marked by position and never replaced by value: the password may be "443".
package redact

import (
	"cmp"
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

// Placeholder stands wherever something was hidden.
const Placeholder = "[hidden]"

// Kind says what a mark covers.
type Kind uint8

// The kinds of mark.
const (
	Password    Kind = iota
	RawPassword      // holds a raw / ? # or \, so parsers cut it in two
	Token            // an API key, a session or an access token
	Webhook
	Signature
	OAuthCode
	JWT
	OneTimeLink // reset, invite or magic link
	Passcode    // of a meeting
	Email       // the local part only
	Payload     // the encoded copy of a URL that has marks, or text too deeply encoded to examine
)

// A Mark is a span to hide, and what may be said about it. No field holds the secret.
type Mark struct {
	weburl.Span
	Kind    Kind
	Detail  string  // a token's or webhook's issuer, or an address's domain
	Param   string  // the parameter that holds it
	Claims  *Claims // of a JWT
	Encoded bool    // it shows only after decoding

	HasPlus       bool // it holds a raw "+"
	NeedsEscaping bool // a password holds a character that must be percent-encoded
	ReadsAsSite   bool // a password looks like a host name
}

// IsSecret tells credentials from personal data and from copies.
func (m *Mark) IsSecret() bool { return m.Kind != Email && m.Kind != Payload }

// Sort puts marks in order of position, each before those that it contains.
func Sort(marks []Mark) {
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
}

// Hide puts the placeholder in place of the sorted marks, once for those that overlap or touch.
func Hide(text string, marks []Mark) string {
	if len(marks) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for i, m := range marks {
		if i == 0 || m.Start > done {
			out.WriteString(text[done:m.Start])
			out.WriteString(Placeholder)
		}
		done = max(done, m.End)
	}
	out.WriteString(text[done:])
	return out.String()
}

// Over moves marks on the decoded form of span onto all of span.
func Over(span weburl.Span, marks []Mark) []Mark {
	if span.Len() == 0 {
		return nil
	}
	moved := slices.Clone(marks)
	for i := range moved {
		moved[i].Span, moved[i].Encoded, moved[i].HasPlus = span, true, false
	}
	return moved
}

// ThroughEscapes moves marks on the percent-decoded form of text[within] onto text itself.
func ThroughEscapes(text string, within weburl.Span, marks []Mark) []Mark {
	if len(marks) == 0 {
		return nil
	}
	encoded := within.Of(text)
	source := make([]int, 0, len(encoded)+1)
	for i := 0; i < len(encoded); i++ {
		source = append(source, within.Start+i)
		if _, ok := weburl.EscapeAt(encoded, i); ok {
			i += 2
		}
	}
	source = append(source, within.End)

	moved := slices.Clone(marks)
	for i := range moved {
		m := &moved[i]
		m.Start, m.End, m.Encoded = source[m.Start], source[m.End], true
		m.HasPlus = strings.Contains(m.Of(text), "+")
	}
	return moved
}
