package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/config"
)

const checkNetwork = "Check discord.api_url, and that this machine can reach it."

// A doctor runs the tests that need the bot token.
type doctor struct {
	api      *api
	app      application
	settings config.Discord
	creds    config.Credentials
}

// Doctor tests the settings, the credentials, the commands and the bot's permissions. It changes nothing.
func Doctor(ctx context.Context, cfg *config.Config, creds config.Credentials) []adapters.Diagnosis {
	if !hasCredentials(creds) {
		return nil
	}
	var results []adapters.Diagnosis
	add := func(subject, detail, fix string) {
		results = append(results, adapters.Diagnosis{Subject: "Discord " + subject, Detail: detail, Fix: fix})
	}
	if err := checkGuilds(cfg); err != nil {
		add("settings", err.Error(), "With Developer Mode on, right-click a server and choose Copy Server ID.")
	}
	if creds.DiscordPublicKey.IsSet() {
		if _, err := publicKey(creds); err != nil {
			add("public key", err.Error(), "Copy the Public Key from that page again.")
		} else if !creds.DiscordBotToken.IsSet() {
			add("public key", "well formed; set DISCORD_BOT_TOKEN too to test it against the application", "")
		}
	}
	if !creds.DiscordBotToken.IsSet() {
		return results
	}

	d := doctor{api: newAPI(cfg.Discord, creds), settings: cfg.Discord, creds: creds}
	var err error
	switch d.app, err = d.api.application(ctx); {
	case errors.Is(err, errRevoked):
		add("bot token", "refused by Discord", "Reset it on the developer portal's Bot page, and set DISCORD_BOT_TOKEN.")
		return results
	case err != nil:
		add("bot token", adapters.Scrub(err), checkNetwork)
		return results
	}
	add("bot token", fmt.Sprintf("belongs to %q (%s)", d.app.Name, d.app.ID), "")
	for _, test := range []struct {
		subject string
		run     func(context.Context) (detail, fix string)
	}{{"gateway", d.logins}, {"interactions", d.delivery}, {"commands", d.commands}, {"servers", d.servers}} {
		detail, fix := test.run(ctx)
		add(test.subject, detail, fix)
	}
	return results
}

func (d doctor) logins(ctx context.Context) (detail, fix string) {
	info, err := d.api.gateway(ctx)
	if err != nil {
		return adapters.Scrub(err), checkNetwork
	}
	logins := info.SessionStartLimit
	if logins.Total == 0 {
		return "found, but not how many logins are left", ""
	}
	if nearlySpent(logins) {
		fix = fmt.Sprintf("Find what keeps restarting with this token. urlbot logs in again in %d minutes.", logins.ResetAfter/60_000+1)
	}
	return fmt.Sprintf("%d of today's %d logins are left", logins.Remaining, logins.Total), fix
}

func (d doctor) delivery(context.Context) (detail, fix string) {
	key := d.creds.DiscordPublicKey
	switch {
	case key.IsSet() && !strings.EqualFold(key.Reveal(), d.app.PublicKey):
		return "DISCORD_PUBLIC_KEY is not this application's", "Copy the Public Key from its General Information page."
	case d.app.EndpointURL == "":
		return "arrive over the gateway, as no Interactions Endpoint URL is set", ""
	case !key.IsSet():
		return "go to the Interactions Endpoint URL and not to the gateway, but DISCORD_PUBLIC_KEY is not set",
			"Set it, or clear that URL on the General Information page. If other replicas serve the URL, run doctor with their key."
	default:
		return "arrive over HTTP, signed with DISCORD_PUBLIC_KEY", ""
	}
}

func (d doctor) commands(ctx context.Context) (detail, fix string) {
	const register = `Run "urlbot setup discord --register", or start "urlbot serve" with the token.`
	if d.settings.UserInstall && d.app.Installs.User == nil {
		return "user_install is set, but the application does not allow it", "Turn on User Install on its Installation page. " + register
	}
	var registered []command
	if err := d.api.get(ctx, commandsPath(d.app.ID), &registered); err != nil {
		return adapters.Scrub(err), checkNetwork
	}
	for _, want := range commands(d.settings) {
		i := slices.IndexFunc(registered, func(c command) bool { return c.Name == want.Name })
		if i < 0 {
			return fmt.Sprintf("%q is not registered", want.Name), register
		}
		if slices.Contains(registered[i].Installs, installedByUser) != d.settings.UserInstall {
			return fmt.Sprintf("%q was registered with another user_install", want.Name), register
		}
	}
	return "/" + slashCommand + " and " + messageCommand + " are registered", ""
}

func (d doctor) servers(ctx context.Context) (detail, fix string) {
	const page = 200 // the most that Discord lists at once
	var joined []discordgo.UserGuild
	if err := d.api.get(ctx, "users/@me/guilds", &joined); err != nil {
		return "not tested: " + adapters.Scrub(err), ""
	}
	invite := "Open " + inviteLink(d.app.ID)
	// With user installs, the commands work in a server that the bot has not joined.
	if !d.settings.UserInstall && len(joined) < page {
		if len(joined) == 0 {
			return "the bot is in no server", invite
		}
		for _, id := range d.settings.Guilds {
			if !slices.ContainsFunc(joined, func(g discordgo.UserGuild) bool { return g.ID == id }) {
				return "the bot is not in server " + id + " of discord.guilds", invite + " or correct the ID."
			}
		}
	}
	for _, guild := range joined {
		if missing := missingPermissions(guild.Permissions); missing != nil && serves(d.settings, guild.ID) {
			return fmt.Sprintf("in %q the bot lacks %s", guild.Name, strings.Join(missing, ", ")), invite + " again, or edit the bot's role."
		}
	}
	return fmt.Sprintf("the bot is in %d, with the permissions it needs", len(joined)), ""
}

func missingPermissions(granted int64) (names []string) {
	for _, p := range permissions {
		if granted&(p.bit|discordgo.PermissionAdministrator) == 0 {
			names = append(names, p.name)
		}
	}
	return names
}
