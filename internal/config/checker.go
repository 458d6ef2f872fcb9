package config

import (
	"time"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/blocklist"
)

// Checker builds the checker that the settings describe. Give it what [Check.LoadBlocklists] returns.
func (c Check) Checker(now func() time.Time) *core.Checker {
	return core.New(core.Config{
		ProtectedDomains: c.ProtectedDomains,
		TrustedDomains:   c.TrustedDomains,
		SecretParams:     c.SecretParams,
		Now:              now,
	})
}

// LoadBlocklists reads the lists, and calls warn for each that has lines it cannot use.
func (c Check) LoadBlocklists(warn func(string)) (*blocklist.List, error) {
	list, err := blocklist.Load(c.Blocklists...)
	if err != nil {
		return nil, err
	}
	for _, skipped := range list.Skipped() {
		warn(skipped.String())
	}
	return list, nil
}
