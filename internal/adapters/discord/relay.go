package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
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
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

var (
	errReconnect   = errors.New("asked by Discord to reconnect")
	errSessionLost = errors.New("the session cannot be resumed")
)

// A relay stands between Discord's socket and discordgo, which logs in and sends heartbeats
// through an in-memory pipe.
//
// On a socket of its own, discordgo v0.28.1 waits without a deadline, deadlocks on op 7 or 11
// before READY, dials the wrong address to resume, forfeits the session when it closes, hides
// close codes, and panics on a null frame in a goroutine that nobody can recover. It has a hook
// for none of this, except its dialler.
type relay struct {
	socket   *websocket.Conn
	resume   *frame       // if set, it goes in place of discordgo's Identify
	dispatch func(*frame) // gets each event, in order

	pumps    sync.WaitGroup
	silence  time.Duration // a live socket is never quiet for this long; known from Hello
	loggedIn bool          // an event has come, so Open has let go of the session's lock
}

type frame struct {
	Op       *int            `json:"op"`
	Sequence int64           `json:"s,omitempty"`
	Type     string          `json:"t,omitempty"`
	Data     json.RawMessage `json:"d"`
}

// start makes the client's Open reach the relay, and nothing else. It calls stop, with the reason,
// when either side is lost.
func (r *relay) start(ctx context.Context, stop func(error), client *discordgo.Session, loginTimeout time.Duration) {
	far := pipeFrom(client)
	context.AfterFunc(ctx, func() { _ = far.Close() }) // frees Open without taking its lock
	_ = r.socket.SetReadDeadline(time.Now().Add(loginTimeout))
	r.socket.SetCloseHandler(func(int, string) error { return nil }) // the default would echo a 1000
	r.pumps.Go(func() {
		library, err := accept(far)
		if err != nil {
			stop(err)
			return
		}
		r.pumps.Go(func() { stop(r.pumpOut(library)) })
		stop(r.pumpIn(library))
	})
}

// close says goodbye to Discord, and waits for the relay's goroutines.
func (r *relay) close(code int) {
	_ = r.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	_ = r.socket.Close()
	r.pumps.Wait()
}

func (r *relay) pumpOut(library *websocket.Conn) error {
	for instead := r.resume; ; instead = nil {
		f := new(frame)
		err := library.ReadJSON(f)
		if err == nil {
			err = r.socket.WriteJSON(cmp.Or(instead, f))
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
		r.loggedIn = true
		r.dispatch(f)
		// Heartbeats need only the sequence. discordgo uses what its typed decoders give unchecked.
		f.Type, f.Data = "", nil
		return true, nil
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
