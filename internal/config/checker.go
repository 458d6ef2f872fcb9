package config

import (
	"time"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/blocklist"
)

// Checker builds the checker that the settings describe, with its blocklists loaded.
func (c *Config) Checker(now func() time.Time) (*core.Checker, error) {
	checker := c.BareChecker(now)
	list, err := blocklist.Load(c.Check.Blocklists...)
	if err != nil {
		return nil, err
	}
	checker.SetBlocklist(list)
	return checker, nil
}

// BareChecker is Checker for a caller that loads the blocklists itself, to report on them.
func (c *Config) BareChecker(now func() time.Time) *core.Checker {
	return core.New(core.Config{
		ProtectedDomains: c.Check.ProtectedDomains,
		TrustedDomains:   c.Check.TrustedDomains,
		SecretParams:     c.Check.SecretParams,
		Now:              now,
	})
}
