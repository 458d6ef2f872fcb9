// Package core turns text into redacted results. It knows neither the network nor any platform.
//
// Text flows one way: extract finds the links, a reading follows each through its wrappers and
// marks its secrets, and only the redacted form goes on to the rules and into a result.
package core

import (
	"sync/atomic"
	"time"

	"example.com/urlbot/internal/core/blocklist"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/lookalike"
	"example.com/urlbot/internal/core/redact"
)

// Config is what a team can set. The zero value is a working default.
type Config struct {
	ProtectedDomains []string
	TrustedDomains   []string
	SecretParams     []string
	Now              func() time.Time // for expiry; time.Now if nil
}

// A Checker answers questions about URLs. It is safe for concurrent use.
type Checker struct {
	secrets    *redact.Finder
	lookalikes *lookalike.Detector
	blocklist  atomic.Pointer[blocklist.List]
	now        func() time.Time
}

// New returns a Checker with no blocklist.
func New(config Config) *Checker {
	c := &Checker{
		secrets:    redact.NewFinder(config.SecretParams),
		lookalikes: lookalike.New(lookalike.Options{Protected: config.ProtectedDomains, Trusted: config.TrustedDomains}),
		now:        config.Now,
	}
	if c.now == nil {
		c.now = time.Now
	}
	return c
}

// SetBlocklist replaces the blocklist, also while checks are running.
func (c *Checker) SetBlocklist(list *blocklist.List) { c.blocklist.Store(list) }

// A Message is text to search for links.
type Message struct {
	Pieces []extract.Piece
	Base   string // what relative links are resolved against, if anything

	// Incomplete says why Pieces may not be all of the message, such as a damaged mail.
	Incomplete string
}

// Typed returns the message for text that someone typed as an argument.
func Typed(text string) Message {
	return Message{Pieces: []extract.Piece{{Text: text, Argument: true}}}
}
