package server

import (
	"cmp"
	"context"
	"fmt"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/config"
)

// Doctor tests all that serving depends on, given the settings file and the environment. It
// opens no port, so it can run beside the bot.
func Doctor(ctx context.Context, configPath string, getenv func(string) string) []adapters.Diagnosis {
	cfg, err := config.Load(configPath)
	if err != nil {
		return []adapters.Diagnosis{{Subject: "Settings", Detail: err.Error(), Fix: "mend the file; config.example.toml explains every key"}}
	}
	found := []adapters.Diagnosis{{Subject: "Settings", Detail: cmp.Or(configPath, "no file, so the defaults")}}
	if len(cfg.Check.Blocklists) > 0 {
		found = append(found, testBlocklists(cfg.Check))
	}

	creds, err := config.LoadCredentials(getenv)
	switch {
	case err != nil:
		return append(found, adapters.Diagnosis{Subject: "Credentials", Detail: err.Error(), Fix: "mend the variable, or its file"})
	case creds == config.Credentials{}:
		return append(found, adapters.Diagnosis{Subject: "Credentials", Detail: "none", Fix: whatToSet})
	}
	for _, p := range platforms {
		found = append(found, p.doctor(ctx, cfg, creds)...)
	}
	return found
}

func testBlocklists(check config.Check) adapters.Diagnosis {
	d := adapters.Diagnosis{Subject: "Blocklists"}
	list, err := check.LoadBlocklists(func(warning string) { d.Detail += "; " + warning })
	if err != nil {
		d.Detail, d.Fix = err.Error(), "mend check.blocklists; its names are relative to the settings file"
		return d
	}
	d.Detail = fmt.Sprintf("entries: %d%s", list.Len(), d.Detail)
	return d
}
