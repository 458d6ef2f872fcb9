package main

import (
	"context"
	"os"

	"example.com/urlbot/internal/adapters/discord"
	"example.com/urlbot/internal/adapters/slack"
)

type setupCmd struct {
	Slack   setupSlackCmd   `cmd:"" help:"Print the app manifest, and the steps to install it."`
	Discord setupDiscordCmd `cmd:"" help:"Print the invite link, and the steps around it."`
}

type setupSlackCmd struct {
	URL string `aliases:"public-url" placeholder:"URL" help:"Where Slack reaches the bot over HTTP. Without it, Socket Mode."`
}

func (setupSlackCmd) Help() string {
	return `Examples:

	urlbot setup slack
	urlbot setup slack --url https://urlbot.example.com`
}

func (c setupSlackCmd) Run() error { return slack.Setup(os.Stdout, c.URL) }

type setupDiscordCmd struct {
	AppID    string `placeholder:"ID" help:"The application's ID. Without it, it is looked up with DISCORD_BOT_TOKEN."`
	Register bool   `help:"Register the commands, with DISCORD_BOT_TOKEN."`
}

func (c setupDiscordCmd) Run(cli *root) error {
	cfg, creds, err := cli.botSettings()
	if err != nil {
		return err
	}
	return discord.Setup(context.Background(), os.Stdout, cfg, creds, discord.SetupOptions(c))
}
