package discord

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"example.com/urlbot/internal/adapters"
)

// Discord resets a token that overdraws its daily logins. These are left for the admin.
const spareLogins = 10

// dial prefers the address that can resume the session. If that is out of reach and the usual one
// is not, Discord decides there whether the session lives on.
func (g *gateway) dial(ctx context.Context) (*websocket.Conn, error) {
	if address := g.ready.ResumeURL; address != "" {
		if socket, err := g.dialAt(ctx, address); err == nil {
			return socket, nil
		}
	}
	info, err := g.api.gateway(ctx)
	if err != nil {
		return nil, err
	}
	if logins := info.SessionStartLimit; nearlySpent(logins) {
		return nil, &adapters.StatusError{
			Code:       http.StatusTooManyRequests,
			RetryAfter: time.Duration(logins.ResetAfter) * time.Millisecond,
			Detail:     fmt.Sprintf("only %d of today's %d logins are left", logins.Remaining, logins.Total),
		}
	}
	return g.dialAt(ctx, info.URL)
}

// gateway asks where the gateway is, and how many logins are left. A proxy for the API may offer
// only the address.
func (a *api) gateway(ctx context.Context) (info discordgo.GatewayBotResponse, err error) {
	err = a.get(ctx, "gateway/bot", &info)
	if hasStatus(err, http.StatusNotFound) || err == nil && info.URL == "" {
		err = a.get(ctx, "gateway", &info)
	}
	return info, err
}

func nearlySpent(logins discordgo.SessionInformation) bool {
	return logins.Total > spareLogins && logins.Remaining <= spareLogins
}

func (g *gateway) dialAt(ctx context.Context, address string) (*websocket.Conn, error) {
	// The dialler stops watching ctx once TCP is up, and a mute server would hold up shutdown.
	unwatch := func() bool { return false }
	defer func() { unwatch() }()
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: g.loginTimeout,
		NetDialContext: func(dialCtx context.Context, network, host string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(dialCtx, network, host)
			if err == nil {
				unwatch = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
	}
	address = strings.TrimSuffix(address, "/") + "/?v=" + discordgo.APIVersion + "&encoding=json"
	socket, _, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // The dialler has closed it.
	return socket, err
}
