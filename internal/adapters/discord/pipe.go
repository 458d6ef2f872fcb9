package discord

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// pipeFrom makes the client dial an in-memory pipe, and returns the other end.
func pipeFrom(client *discordgo.Session) net.Conn {
	near, far := net.Pipe()
	client.Client = &http.Client{Transport: relayAddress{}}
	client.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return near, nil }}
	return far
}

// accept is the server's half of a WebSocket handshake.
func accept(conn net.Conn) (*websocket.Conn, error) {
	stream := bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))
	request, err := http.ReadRequest(stream.Reader)
	if err != nil {
		return nil, err
	}
	upgrader := websocket.Upgrader{Error: func(http.ResponseWriter, *http.Request, int, error) {}}
	return upgrader.Upgrade(hijacked{conn: conn, stream: stream}, request, nil)
}

// hijacked is as much of a ResponseWriter as an upgrade uses.
type hijacked struct {
	http.ResponseWriter
	conn   net.Conn
	stream *bufio.ReadWriter
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.conn, h.stream, nil }

// relayAddress answers the one REST call that Open makes, to ask where the gateway is.
type relayAddress struct{}

func (relayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}
