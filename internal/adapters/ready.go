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

// Expect keeps the bot from being ready before [Bot.Run] has tried this transport too.
func (b *Bot) Expect(t Transport) {
	b.setState(t.Name, stateStarting)
	b.metrics.reconnects.WithLabelValues(t.Name) // shown as 0 from now on
}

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
	starting := false
	for _, name := range slices.Sorted(maps.Keys(b.states)) {
		ready = ready || b.states[name] == stateUp
		starting = starting || b.states[name] == stateStarting
		lines = append(lines, name+": "+string(b.states[name]))
	}
	return ready && !starting, lines
}
