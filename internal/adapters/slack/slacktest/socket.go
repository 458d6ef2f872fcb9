package slacktest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"example.com/urlbot/internal/fixture"
)

const (
	maxAck       = 20480
	pingInterval = 100 * time.Millisecond
)

func (s *Slack) serveSocket(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return r.Header.Get("Origin") == "https://api.slack.com" }}
	s.mu.Lock() // once the bot is connected, nothing may go to its old socket
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		s.mu.Unlock()
		return
	}
	done := make(chan struct{})
	s.conn, s.silent = conn, false
	_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"type":"hello","num_connections":1}`))
	s.mu.Unlock()
	go s.ping(conn, done)
	for {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			break
		}
		s.onAck(frame)
	}
	close(done)
	_ = conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn == conn {
		s.conn = nil
	}
}

func (s *Slack) ping(conn *websocket.Conn, done <-chan struct{}) {
	for {
		s.mu.Lock()
		silent := s.silent
		s.mu.Unlock()
		if !silent {
			_ = conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(fixture.Patience))
		}
		select {
		case <-done:
			return
		case <-time.After(pingInterval):
		}
	}
}

func (s *Slack) onAck(frame []byte) {
	var ack struct {
		EnvelopeID string          `json:"envelope_id"`
		Payload    json.RawMessage `json:"payload"`
	}
	if err := json.Unmarshal(frame, &ack); err != nil || ack.EnvelopeID == "" || len(frame) >= maxAck {
		s.tb.Errorf("slacktest: Slack would drop this acknowledgement: %s", frame)
		return
	}
	if ack.Payload != nil {
		s.accept(Reply{Via: Ack, To: ack.EnvelopeID}, ack.Payload)
	}
	s.Acks.Add(1)
}

// Send delivers a request over the socket, once the bot is connected.
func (s *Slack) Send(r Request) {
	s.tb.Helper()
	s.Frame(fmt.Sprintf(`{"type":%q,"envelope_id":%q,"accepts_response_payload":%t,"payload":%s}`,
		r.kind, r.ID, r.kind == slashCommand, r.Payload))
}

// Frame writes anything to the socket, once the bot is connected.
func (s *Slack) Frame(text string) { s.tb.Helper(); s.write(text, false) }

// Flood writes a frame of the given size, once: the bot may hang up before its end, and a second
// try would cut the next socket too.
func (s *Slack) Flood(size int) {
	s.tb.Helper()
	s.Await("a socket", s.Connected)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn != nil {
		_ = s.conn.WriteMessage(websocket.TextMessage, []byte(`"`+strings.Repeat("x", size-2)+`"`))
	}
}

// Refresh asks the bot to connect again, as Slack does every few hours.
func (s *Slack) Refresh() {
	s.tb.Helper()
	s.write(`{"type":"disconnect","reason":"refresh_requested"}`, true)
}

func (s *Slack) write(text string, last bool) {
	s.tb.Helper()
	s.Await("a socket", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		written := s.conn != nil && s.conn.WriteMessage(websocket.TextMessage, []byte(text)) == nil
		if last {
			s.conn = nil
		}
		return written
	})
}

// Connected reports whether the bot holds a socket.
func (s *Slack) Connected() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.conn != nil
}

// Drop cuts the socket with no goodbye.
func (s *Slack) Drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn != nil {
		_ = s.conn.Close()
		s.conn = nil
	}
}

// FallSilent leaves the socket open, but sends nothing more on it.
func (s *Slack) FallSilent() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conn, s.silent = nil, true
}
