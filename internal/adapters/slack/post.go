package slack

import (
	"context"
	"errors"
	"net/url"
	"strings"

	slackapi "github.com/slack-go/slack"

	"example.com/urlbot/internal/format"
)

// postMessage posts in a channel, or in one of its threads.
func (a *adapter) postMessage(ctx context.Context, channel, thread string, m format.SlackMessage) {
	options := []slackapi.MsgOption{
		slackapi.MsgOptionText(m.Text, false),
		slackapi.MsgOptionBlocks(blocks(m)...),
		slackapi.MsgOptionDisableLinkUnfurl(),
		slackapi.MsgOptionDisableMediaUnfurl(),
		slackapi.MsgOptionParse(false),
	}
	if thread != "" {
		options = append(options, slackapi.MsgOptionTS(thread))
	}
	_ = a.bot.Post(ctx, platform, func(ctx context.Context) error { // Post logs a failure
		_, _, err := a.api.PostMessageContext(ctx, channel, options...)
		return classify(err, botTokenFix)
	})
}

// respond posts to a response_url. slack-go's MsgOptionResponseURL would drop the options that
// keep previews off.
func (a *adapter) respond(ctx context.Context, responseURL string, m format.SlackMessage) (posted bool) {
	body := &slackapi.WebhookMessage{DeleteOriginal: true}
	if !m.DeleteOriginal {
		body = &slackapi.WebhookMessage{
			Text: m.Text, Blocks: &slackapi.Blocks{BlockSet: blocks(m)}, ResponseType: m.ResponseType,
			Parse: m.Parse, UnfurlLinks: &m.UnfurlLinks, UnfurlMedia: &m.UnfurlMedia,
		}
	}
	return a.bot.Post(ctx, platform, func(ctx context.Context) error {
		if !isResponseURL(responseURL, a.apiURL) {
			return errors.New("the response_url is neither Slack's nor on the host of slack.api_url")
		}
		return classify(slackapi.PostWebhookCustomHTTPContext(ctx, responseURL, a.client, body), botTokenFix)
	}) == nil
}

// isResponseURL keeps a payload from sending the bot anywhere but to Slack.
func isResponseURL(text string, api *url.URL) bool {
	u, err := url.Parse(text)
	if err != nil || u.User != nil {
		return false
	}
	if u.Scheme == api.Scheme && strings.EqualFold(u.Host, api.Host) {
		return true
	}
	host := "." + strings.ToLower(strings.TrimSuffix(u.Host, ":443"))
	return u.Scheme == "https" && (strings.HasSuffix(host, ".slack.com") || strings.HasSuffix(host, ".slack-gov.com"))
}

// A block lets slack-go send what format drew, as it is.
type block struct{ format.SlackBlock }

func (b block) BlockType() slackapi.MessageBlockType { return slackapi.MessageBlockType(b.Type) }
func (b block) ID() string                           { return b.BlockID }

func blocks(m format.SlackMessage) []slackapi.Block {
	list := make([]slackapi.Block, len(m.Blocks))
	for i, b := range m.Blocks {
		list[i] = block{b}
	}
	return list
}
