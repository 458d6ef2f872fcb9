package discord

import (
	"context"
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

	session    *discordgo.Session    // knows the ID and the sequence to resume with
	ready      atomic.Pointer[ready] // of that session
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

func newGateway(a *adapter) *gateway {
	g := &gateway{adapter: a, loginTimeout: 10 * time.Second}
	g.forgetSession()
	return g
}

// forgetSession makes the next socket identify, where it would have resumed.
func (g *gateway) forgetSession() {
	g.ready.Store(new(ready))
	g.session, _ = discordgo.New(g.api.authorization()) // never fails
	g.session.Identify.Intents = discordgo.IntentGuildMessages | discordgo.IntentDirectMessages
	g.session.ShouldReconnectOnError = false // it would retry a revoked token for ever
	g.session.SyncEvents = true              // or it starts goroutines without bound
	g.session.StateEnabled = false
	g.session.Compress = false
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
	defer g.session.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { g.dispatch(ctx, e, up, stop) })()

	relay := startRelay(ctx, stop, socket, g.loginTimeout)
	relay.carry(g.session)
	if err := g.session.Open(); err != nil {
		stop(err)
	}
	<-ctx.Done()

	// Closing with 1000 takes the bot offline at once, and forfeits the resume.
	code := websocket.CloseServiceRestart
	if parent.Err() != nil {
		code = websocket.CloseNormalClosure
	}
	relay.close(code)
	_ = g.session.Close() // its socket is gone already; this ends its goroutines
	return context.Cause(ctx)
}
