// Package lookalike tells whether a host name imitates another site, and how.
package lookalike

import "example.com/urlbot/internal/core/weburl"

// Options are a team's own lists.
type Options struct {
	Protected []string
	Trusted   []string
}

// Evidence is one way in which a host deceives.
type Evidence struct {
	Imitated string
}

// A Detector examines hosts. It is safe for concurrent use.
type Detector struct{ options Options }

// New returns a Detector.
func New(options Options) *Detector { return &Detector{options} }

// Examine returns what is deceptive about h, which may be nil.
func (d *Detector) Examine(h *weburl.Host) []Evidence { return nil }
