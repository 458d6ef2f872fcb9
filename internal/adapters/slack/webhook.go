package slack

import (
	"bytes"
	"context"
	"net/http"
	"net/url"

	"github.com/segmentio/encoding/json"
	slackapi "github.com/slack-go/slack"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/config"
)

// A webhook takes commands, events and interactions at one path.
type webhook struct {
	*adapter
	signingSecret config.Secret
}

func (h webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, ok := adapters.ReadSigned(w, r, r.Header.Get("X-Slack-Request-Timestamp"), func(body []byte) bool {
		verifier, err := slackapi.NewSecretsVerifier(r.Header, h.signingSecret.Reveal())
		if err == nil {
			_, err = verifier.Write(body)
		}
		return err == nil && verifier.Ensure() == nil
	})
	switch {
	case !ok:
	case bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")):
		h.serveEvent(w, body)
	default:
		h.serveForm(w, body)
	}
}

func (h webhook) serveEvent(w http.ResponseWriter, body []byte) {
	var c callback
	switch {
	case adapters.Decode(body, &c) != nil:
		malformed(w)
	case c.Type == "url_verification":
		writeJSON(w, struct {
			Challenge string `json:"challenge"`
		}{c.Challenge})
	default:
		h.later(w, func(ctx context.Context) { h.onEvent(ctx, &c) })
	}
}

func (h webhook) serveForm(w http.ResponseWriter, body []byte) {
	form, err := url.ParseQuery(string(body))
	var in interaction
	switch {
	case err != nil:
		malformed(w)
	case form.Has("ssl_check"):
	case form.Has("command"):
		writeJSON(w, h.onCommand(command{
			Text: form.Get("text"), User: form.Get("user_id"), Team: form.Get("team_id"), Enterprise: form.Get("enterprise_id"),
		}))
	case adapters.Decode([]byte(form.Get("payload")), &in) != nil:
		malformed(w)
	default:
		h.later(w, func(ctx context.Context) { h.onInteraction(ctx, &in) })
	}
}

// later acknowledges with no body, as Slack would show even "{}" as text. After a 503, Slack
// sends an event again, and tells someone who clicked to try again.
func (h webhook) later(w http.ResponseWriter, job func(context.Context)) {
	if !h.bot.Go(platform, job) {
		http.Error(w, "busy", http.StatusServiceUnavailable)
	}
}

func malformed(w http.ResponseWriter) {
	w.Header().Set("X-Slack-No-Retry", "1")
	http.Error(w, "not a command, event or interaction", http.StatusBadRequest)
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if Slack has hung up
}
