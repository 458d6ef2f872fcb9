package discord

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/config"
)

// An api calls Discord's REST API at the configured address. It tries once: [adapters.Bot.Post]
// decides whether to try again.
type api struct {
	session *discordgo.Session // has no token, as an interaction's URL is its own credential
	base    string
	token   config.Secret
}

func newAPI(settings config.Discord, creds config.Credentials) *api {
	session, _ := discordgo.New("") // never fails
	session.Client = adapters.NewClient()
	session.Client.Transport = refusals{session.Client.Transport}
	return &api{
		session: session,
		base:    settings.APIURL + "v" + discordgo.APIVersion + "/",
		token:   creds.DiscordBotToken,
	}
}

func (a *api) authorization() string { return "Bot " + strings.TrimPrefix(a.token.Reveal(), "Bot ") }

func (a *api) asBot() discordgo.RequestOption {
	return discordgo.WithHeader("Authorization", a.authorization())
}

// get reads a resource with the bot's token.
func (a *api) get(ctx context.Context, path string, into any) error {
	data, err := a.do(ctx, http.MethodGet, path, "", nil, a.asBot())
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// send writes body as JSON, in a form if there are files.
func (a *api) send(ctx context.Context, method, path string, body any, files []attachment, options ...discordgo.RequestOption) error {
	contentType, data, err := encode(body, files)
	if err == nil {
		_, err = a.do(ctx, method, path, contentType, data, options...)
	}
	return err
}

func encode(body any, attachments []attachment) (contentType string, data []byte, err error) {
	if len(attachments) == 0 {
		data, err = json.Marshal(body)
		return "application/json", data, err
	}
	var files []*discordgo.File
	for _, a := range attachments {
		files = append(files, &discordgo.File{Name: a.Filename, ContentType: "text/plain; charset=utf-8", Reader: strings.NewReader(a.text)})
	}
	return discordgo.MultipartBodyWithJSON(body, files)
}

func (a *api) do(ctx context.Context, method, path, contentType string, body []byte, options ...discordgo.RequestOption) ([]byte, error) {
	// Each call has a bucket to itself. The session's are never freed, let one call through at a
	// time, and sleep past the end of ctx.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	data, err := a.session.RequestWithLockedBucket(method, a.base+path, contentType, body, bucket, 0, append(options, discordgo.WithContext(ctx))...)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // the URL may hold an interaction's token
	}
	return data, err
}

// pathOf joins segments that came from an event.
func pathOf(segments ...string) string {
	for i := range segments {
		segments[i] = url.PathEscape(segments[i])
	}
	return strings.Join(segments, "/")
}

// refusals turns every status but success into an [adapters.StatusError], before discordgo can
// retry it out of our control or quote its body.
type refusals struct{ http.RoundTripper }

func (t refusals) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := t.RoundTripper.RoundTrip(r)
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return response, err
	}
	defer response.Body.Close()
	var body struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
	}
	// A proxy's refusal is not JSON, and has only the header.
	body.RetryAfter, _ = strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	_ = json.NewDecoder(io.LimitReader(response.Body, adapters.MaxBody)).Decode(&body)

	refusal := &adapters.StatusError{Code: response.StatusCode, RetryAfter: time.Duration(body.RetryAfter * float64(time.Second))}
	if body.Code != 0 {
		refusal.Detail = codeDetail(body.Code)
	}
	return nil, refusal
}

func codeDetail(code int) string { return "Discord error " + strconv.Itoa(code) }

// hasCode reports whether Discord refused with one of its JSON error codes.
func hasCode(err error, code int) bool {
	refusal, ok := errors.AsType[*adapters.StatusError](err)
	return ok && refusal.Detail == codeDetail(code)
}

func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*adapters.StatusError](err)
	return ok && refusal.Code == status
}
