package main

import (
	"fmt"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/format"
)

// A tally counts what a run has found.
type tally struct {
	lines, links, danger, caution int
	worst                         core.Verdict
	unread                        bool
}

func (t *tally) count(r core.Report) {
	found := tally{links: len(r.Links), worst: r.Verdict, unread: r.Has(rules.Unread)}
	for i := range r.Links {
		switch r.Links[i].Verdict {
		case core.Danger:
			found.danger++
		case core.Caution:
			found.caution++
		case core.None:
		}
	}
	t.add(found)
}

func (t *tally) add(other tally) {
	t.lines = max(t.lines, other.lines)
	t.links += other.links
	t.danger += other.danger
	t.caution += other.caution
	t.worst = t.worst.Worse(other.worst)
	t.unread = t.unread || other.unread
}

func (t tally) String() string {
	return fmt.Sprintf("%s in %s: %d danger, %d caution",
		format.Count(t.links, "link"), format.Count(t.lines, "line"), t.danger, t.caution)
}
