package adapters

import (
	"maps"
	"slices"
)

// A state is how a transport is doing.
type state string

const (
	stateStarting state = "starting" // on its first attempt
	stateUp       state = "up"
	stateDown     state = "reconnecting"
	stateFailed   state = "failed"
)

func (b *Bot) setState(transport string, now state) (before state) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before, b.states[transport] = b.states[transport], now
	up := 0.0
	if now == stateUp {
		up = 1
	}
	b.metrics.up.WithLabelValues(transport).Set(up)
	return before
}

// Ready reports whether the bot can answer, with a line for each transport. Once all have had
// their first try, one that is up is enough: otherwise an outage at one platform would take the
// replica away from the other.
func (b *Bot) Ready() (ready bool, lines []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.draining {
		return false, []string{"shutting down"}
	}
	starting := false
	for _, name := range slices.Sorted(maps.Keys(b.states)) {
		ready = ready || b.states[name] == stateUp
		starting = starting || b.states[name] == stateStarting
		lines = append(lines, name+": "+string(b.states[name]))
	}
	return ready && !starting, lines
}
