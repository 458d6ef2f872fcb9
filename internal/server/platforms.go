package server

import (
	"context"
	"errors"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/adapters/discord"
	"example.com/urlbot/internal/adapters/slack"
	"example.com/urlbot/internal/config"
)

// A new platform is a folder under adapters, and a row here.
var platforms = []struct {
	transports func(*adapters.Bot, *config.Config, config.Credentials) ([]adapters.Transport, error)
	doctor     func(context.Context, *config.Config, config.Credentials) []adapters.Diagnosis
}{
	{slack.Transports, slack.Doctor},
	{discord.Transports, discord.Doctor},
}

const whatToSet = `set at least one of these, or the same name with _FILE added:
  SLACK_BOT_TOKEN and SLACK_APP_TOKEN        Slack Socket Mode
  SLACK_BOT_TOKEN and SLACK_SIGNING_SECRET   Slack over HTTP
  DISCORD_BOT_TOKEN                          the Discord gateway
  DISCORD_PUBLIC_KEY                         Discord over HTTP
"urlbot setup slack" and "urlbot setup discord" say where to get them`

func transports(bot *adapters.Bot, cfg *config.Config, creds config.Credentials) ([]adapters.Transport, error) {
	var all []adapters.Transport
	for _, p := range platforms {
		some, err := p.transports(bot, cfg, creds)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	if len(all) == 0 {
		return nil, errors.New("no credentials; " + whatToSet)
	}
	return all, nil
}
