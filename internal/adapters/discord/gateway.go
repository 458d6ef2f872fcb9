package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"example.com/urlbot/internal/adapters"
)

var errRevoked = errors.New("the token was refused: reset it on the Bot page of Discord's developer portal, and set DISCORD_BOT_TOKEN")

// A gateway keeps one Discord session going, across as many sockets as it takes.
type gateway struct {
	*adapter
	loginTimeout time.Duration

	// One socket at a time uses these two.
	ready    ready
	sequence int64 // of the last event that was dispatched

	registered atomic.Bool
}

// ready is the event that starts a session.
type ready struct {
	SessionID   string `json:"session_id"`
	ResumeURL   string `json:"resume_gateway_url"`
	User        user   `json:"user"`
	Application struct {
		ID string `json:"id"`
	} `json:"application"`
}

func newGateway(a *adapter) *gateway { return &gateway{adapter: a, loginTimeout: 10 * time.Second} }

// forgetSession makes the next socket identify, where it would have resumed.
func (g *gateway) forgetSession() { g.ready, g.sequence = ready{}, 0 }

// resumption returns the frame that resumes the session, or nil if there is none.
func (g *gateway) resumption() *frame {
	if g.ready.SessionID == "" {
		return nil
	}
	data, _ := json.Marshal(struct { // strings and numbers cannot fail
		Token     string `json:"token"`
		SessionID string `json:"session_id"`
		Sequence  int64  `json:"seq"`
	}{g.api.authorization(), g.ready.SessionID, g.sequence})
	return &frame{Op: new(opResume), Data: data}
}

// newClient returns a discordgo session for one socket. One that has lost its socket is locked
// for a second, which is a third of the time in which a command must be answered.
func (g *gateway) newClient() *discordgo.Session {
	client, _ := discordgo.New(g.api.authorization()) // never fails
	client.Identify.Intents = discordgo.IntentGuildMessages | discordgo.IntentDirectMessages
	client.ShouldReconnectOnError = false    // it would retry a revoked token for ever
	client.LogLevel = discordgo.LogError - 1 // its lines are not JSON, and say no more than ours
	client.StateEnabled = false
	client.Compress = false
	return client
}

// connect is the transport's Connect.
func (g *gateway) connect(ctx context.Context, up func()) error {
	err := g.hold(ctx, up)
	if hasStatus(err, http.StatusUnauthorized) {
		return adapters.Fatal(errRevoked)
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		switch closed.Code {
		case 4004:
			return adapters.Fatal(fmt.Errorf("close code 4004: %w", errRevoked))
		case 4010, 4011:
			return adapters.Fatal(fmt.Errorf("close code %d: the bot is in too many servers for one gateway connection: use the interactions endpoint", closed.Code))
		case 4012, 4013, 4014:
			return adapters.Fatal(fmt.Errorf("close code %d: Discord no longer accepts this API version or these intents: upgrade urlbot", closed.Code))
		case 4007, 4009:
			g.forgetSession()
		}
	}
	if errors.Is(err, errSessionLost) {
		g.forgetSession()
	}
	return err
}

// hold runs one socket until it ends, and says why it did.
func (g *gateway) hold(parent context.Context, up func()) error {
	socket, err := g.dial(parent)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)

	relay := &relay{socket: socket, resume: g.resumption(), dispatch: func(event *frame) { g.dispatch(ctx, event, up, stop) }}
	client := g.newClient() // closes itself when the relay does
	relay.start(ctx, stop, client, g.loginTimeout)
	if err := client.Open(); err != nil {
		stop(err)
	}
	<-ctx.Done()

	// Closing with 1000 takes the bot offline at once, and forfeits the resume.
	code := websocket.CloseServiceRestart
	if parent.Err() != nil {
		code = websocket.CloseNormalClosure
	}
	relay.close(code)
	return context.Cause(ctx)
}
