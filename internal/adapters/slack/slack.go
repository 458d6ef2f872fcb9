// Package slack carries requests from Slack to the bot, and its answers back, over Socket Mode or
// signed HTTP.
package slack

import (
	"errors"
	"net/http"
	"net/url"
	"time"

	slackapi "github.com/slack-go/slack"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/config"
)

const (
	platform = "slack"

	eventsPath   = "/slack/events"
	checkLinksID = "check_links"
)

// An adapter is what both transports share.
type adapter struct {
	bot    *adapters.Bot
	access access
	apiURL *url.URL
	client *http.Client
	api    *slackapi.Client
	files  adapters.FileHost
}

// Transports returns Socket Mode, the webhook, both or neither, as the credentials allow.
func Transports(bot *adapters.Bot, cfg *config.Config, creds config.Credentials) ([]adapters.Transport, error) {
	return transports(bot, cfg, creds, 30*time.Second)
}

// transports takes the silence after which a socket counts as lost.
func transports(bot *adapters.Bot, cfg *config.Config, creds config.Credentials, silence time.Duration) ([]adapters.Transport, error) {
	if err := checkPairs(creds); err != nil {
		return nil, err
	}
	apiURL, err := url.Parse(cfg.Slack.APIURL)
	if err != nil {
		return nil, errors.New("slack.api_url is not a URL")
	}
	client := adapters.NewClient()
	a := &adapter{
		bot:    bot,
		access: access{teams: cfg.Slack.Teams, homeOnly: cfg.Check.HasPrivateLists()},
		apiURL: apiURL,
		client: client,
		api:    newAPI(cfg, creds, client),
		files:  adapters.FileHost{Client: client, API: apiURL, Hosts: fileHosts, Token: creds.SlackBotToken.Reveal()},
	}
	var list []adapters.Transport
	if creds.SlackAppToken.IsSet() {
		list = append(list, adapters.Transport{Name: "slack-socket", Connect: newSocket(a, cfg, creds, silence).connect})
	}
	if creds.SlackSigningSecret.IsSet() {
		list = append(list, adapters.Transport{Name: "slack-http", Path: eventsPath, Handler: webhook{a, creds.SlackSigningSecret}})
	}
	return list, nil
}

// checkPairs says what is missing if only half of a transport's credentials is there.
func checkPairs(creds config.Credentials) error {
	hasTransport := creds.SlackAppToken.IsSet() || creds.SlackSigningSecret.IsSet()
	switch {
	case hasTransport && !creds.SlackBotToken.IsSet():
		return errors.New("set SLACK_BOT_TOKEN too: Slack needs it beside SLACK_APP_TOKEN or SLACK_SIGNING_SECRET")
	case !hasTransport && creds.SlackBotToken.IsSet():
		return errors.New("set SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP) too: SLACK_BOT_TOKEN alone receives nothing")
	}
	return nil
}

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

// newAPI never turns on slack-go's debugging, which logs what users wrote.
func newAPI(cfg *config.Config, creds config.Credentials, client doer) *slackapi.Client {
	return slackapi.New(creds.SlackBotToken.Reveal(),
		slackapi.OptionAppLevelToken(creds.SlackAppToken.Reveal()),
		slackapi.OptionAPIURL(cfg.Slack.APIURL),
		slackapi.OptionHTTPClient(client))
}
