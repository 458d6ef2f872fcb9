package discord

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"example.com/urlbot/internal/adapters"
)

// The gateway's opcodes that the relay looks at.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

var (
	errReconnect   = errors.New("asked by Discord to reconnect")
	errSessionLost = errors.New("the session cannot be resumed")
)

// A relay stands between Discord's socket and discordgo, which logs in, resumes and sends
// heartbeats through an in-memory pipe.
//
// On a socket of its own, discordgo v0.28.1 waits without a deadline, deadlocks on op 7 or 11
// before READY, dials the wrong address to resume, forfeits the session when it closes, hides
// close codes, and panics on a null frame in a goroutine that nobody can recover. It has a hook
// for none of this, except its dialler.
type relay struct {
	socket    *websocket.Conn
	near, far net.Conn // discordgo's end of the pipe, and ours
	pumps     sync.WaitGroup

	silence  time.Duration // a live socket is never quiet for this long; known from Hello
	loggedIn bool          // an event has come, so Open has let go of the session's lock
}

type frame struct {
	Op       *int            `json:"op"`
	Sequence int64           `json:"s,omitempty"`
	Type     string          `json:"t,omitempty"`
	Data     json.RawMessage `json:"d"`
}

// startRelay calls stop, with the reason, when either side is lost.
func startRelay(ctx context.Context, stop func(error), socket *websocket.Conn, loginTimeout time.Duration) *relay {
	r := &relay{socket: socket}
	r.near, r.far = net.Pipe()
	context.AfterFunc(ctx, func() { _ = r.far.Close() }) // frees Open without taking its lock
	_ = socket.SetReadDeadline(time.Now().Add(loginTimeout))
	socket.SetCloseHandler(func(int, string) error { return nil }) // the default would echo a 1000
	r.pumps.Go(func() {
		library, err := accept(r.far)
		if err != nil {
			stop(err)
			return
		}
		r.pumps.Go(func() { stop(r.pumpOut(library)) })
		stop(r.pumpIn(library))
	})
	return r
}

// carry makes the session's next Open reach the relay, and nothing else.
func (r *relay) carry(session *discordgo.Session) {
	session.Client = &http.Client{Transport: relayAddress{}}
	session.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return r.near, nil }}
}

// close says goodbye to Discord, and waits for the relay's goroutines.
func (r *relay) close(code int) {
	_ = r.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	_ = r.socket.Close()
	r.pumps.Wait()
}

func (r *relay) pumpOut(library *websocket.Conn) error {
	for {
		kind, data, err := library.ReadMessage()
		if err == nil {
			err = r.socket.WriteMessage(kind, data)
		}
		if err != nil {
			return err
		}
	}
}

func (r *relay) pumpIn(library *websocket.Conn) error {
	for {
		if r.loggedIn {
			_ = r.socket.SetReadDeadline(time.Now().Add(r.silence))
		}
		_, reader, err := r.socket.NextReader()
		if err != nil {
			return err
		}
		// A frame that is malformed or too large is skipped. Hanging up would only have it replayed.
		var f frame
		if json.NewDecoder(io.LimitReader(reader, adapters.MaxBody)).Decode(&f) != nil || f.Op == nil {
			continue
		}
		pass, err := r.screen(&f)
		if pass {
			err = library.WriteJSON(f)
		}
		if err != nil {
			return err
		}
	}
}

// screen reports whether discordgo may see a frame, which it may have rewritten. An error ends the socket.
func (r *relay) screen(f *frame) (pass bool, err error) {
	switch *f.Op {
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		if string(f.Data) == "true" {
			return false, errReconnect
		}
		return false, errSessionLost
	case opHello:
		interval := heartbeatInterval(f.Data)
		if interval > 0 {
			r.silence = interval + min(interval, 10*time.Second) // each heartbeat is acknowledged
		}
		return interval > 0, nil
	case opHeartbeat, opHeartbeatAck:
		return r.loggedIn, nil
	case opDispatch:
		pass = f.Sequence > 0 && disarm(f)
		r.loggedIn = r.loggedIn || pass
		return pass, nil
	default:
		return false, nil
	}
}

// heartbeatInterval returns 0 for a malformed Hello.
func heartbeatInterval(data []byte) time.Duration {
	var hello struct {
		Milliseconds int32 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil {
		return 0
	}
	return time.Duration(hello.Milliseconds) * time.Millisecond
}

// disarm keeps an event from discordgo's typed decoders, whose results it uses unchecked. It knows
// no name in lower case, and of READY it needs only the session's ID.
func disarm(event *frame) (ok bool) {
	if event.Type != eventReady {
		event.Type = strings.ToLower(event.Type)
		return true
	}
	var r ready
	if json.Unmarshal(event.Data, &r) != nil || r.SessionID == "" {
		return false
	}
	event.Data, _ = json.Marshal(r) // strings cannot fail
	return true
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
