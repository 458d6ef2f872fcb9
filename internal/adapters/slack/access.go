package slack

import "slices"

// An asker says where a request comes from.
type asker struct {
	team       string // the asker's own workspace; Slack may leave it out if it is home
	home       string // the workspace in which the app is installed
	enterprise string // home's Enterprise Grid organisation, if any
}

func (a asker) isStranger() bool {
	return a.team != "" && a.team != a.home && a.team != a.enterprise
}

// access decides who may ask.
type access struct {
	teams    []string
	homeOnly bool // answers would let a stranger probe the team's lists
}

func (r access) allows(a asker) bool {
	switch {
	case len(r.teams) == 0:
		return !r.homeOnly || !a.isStranger()
	case a.isStranger():
		return slices.Contains(r.teams, a.team)
	default:
		return slices.Contains(r.teams, a.home) || slices.Contains(r.teams, a.enterprise)
	}
}
