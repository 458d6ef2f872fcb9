package server

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/urlbot/internal/adapters/discord/discordtest"
	"example.com/urlbot/internal/adapters/slack/slacktest"
)

var soakSize = flag.Int("soak", 2000, "how many requests TestSoak sends; the full size is 200000")

const (
	soakRound   = 500    // requests between two faults of a socket
	soakCutOff  = 10     // requests that are in flight when Slack's socket goes
	soakWarmUp  = 50_000 // requests that fill the memory of repeated events
	soakMessage = "see https://paypal.com:FAKEsoak%d@host%[1]d.example/a%%20b?token=FAKEsoak and example.org"
)

// A ledger has the requests that still wait for their answer, and no others, so that the test's
// own memory stays flat.
type ledger struct {
	t *testing.T

	mu       sync.Mutex
	waiting  map[string]bool // true if the platform may have lost it
	answered int
}

func (l *ledger) expect(id string, mayBeLost bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting[id] = mayBeLost
}

func (l *ledger) answer(id, reply string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, ok := l.waiting[id]; !ok || !strings.Contains(reply, "[.]example") || strings.Contains(reply, "FAKE") {
		l.t.Errorf("the answer to %s is a second one, no report, or holds a secret: %s", id, reply)
	}
	delete(l.waiting, id)
	l.answered++
}

func (l *ledger) settled() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, mayBeLost := range l.waiting {
		if !mayBeLost {
			return false
		}
	}
	return true
}

type soak struct {
	*rig
	*ledger
	random *rand.Rand
	sent   int
}

// TestSoak sends requests of every kind over all four transports, with faults between and among
// them. Only a command that was in flight on a socket that Slack closed may go unanswered.
func TestSoak(t *testing.T) {
	r := newRig(t)
	r.cfg.Limits.RequestsPerMinute = 0
	s := &soak{rig: r.start(), ledger: &ledger{t: t, waiting: map[string]bool{}}, random: rand.New(rand.NewPCG(1, 2))}
	done := make(chan struct{})
	var collector sync.WaitGroup
	collector.Go(func() { s.collect(done) })

	var heaps []uint64
	for round := 0; s.sent < *soakSize && !t.Failed(); round++ {
		r.await("/readyz", "discord-gateway: up", "slack-socket: up")
		s.spoilPosts()
		for range soakRound {
			s.sendOne()
		}
		r.slack.Await("every answer", s.settled)
		if round%max(1, *soakSize/soakRound/20) == 0 {
			s.spoilSockets(len(heaps))
			heaps = append(heaps, liveHeap())
		}
	}
	r.slack.Await("every answer", s.settled)
	if err := r.stop(); err != nil {
		t.Error(err)
	}
	close(done)
	collector.Wait()

	t.Logf("%d requests: %d answered once, %d lost with a socket; live heap in KiB: %v", s.sent, s.answered, len(s.waiting), kib(heaps))
	growth := uint64(2 << 20)
	if s.sent/2 < soakWarmUp {
		growth = 8 << 20
	}
	if halfway, last := heaps[len(heaps)/2], heaps[len(heaps)-1]; last > halfway+growth {
		t.Errorf("the heap grew from %d bytes halfway to %d", halfway, last)
	}
}

func (s *soak) collect(done <-chan struct{}) {
	for stopping := false; !stopping || len(s.slack.Replies)+len(s.discord.Calls()) > 0; {
		select {
		case reply := <-s.slack.Replies:
			s.answer(reply.To, reply.Raw)
		case call := <-s.discord.Calls():
			s.answer(call.For, string(call.JSON))
		case <-done:
			stopping = true
		}
	}
}

func (s *soak) text() string {
	s.sent++
	return fmt.Sprintf(soakMessage, s.sent)
}

func (s *soak) sendOne() {
	text := s.text()
	switch kind := s.random.IntN(8); kind {
	case 0:
		s.toSlack(s.slack.Command(text), 1)
	case 1:
		s.toSlack(s.slack.CheckLinks(slacktest.Text(text)), 1)
	case 2:
		s.toSlack(s.slack.Mention(text), 1+s.random.IntN(2))
	case 3:
		s.toSlack(s.slack.DM(slacktest.Text(text)), 1)
	case 4:
		s.interact(discordtest.Command(text))
	case 5:
		s.interact(discordtest.CheckLinks(`{"content":` + discordtest.Quote(text) + `}`))
	default:
		m := discordtest.Mention(text)
		if kind == 6 {
			m = discordtest.DM(text)
		}
		s.expect(m.ID, false)
		for range 1 + s.random.IntN(2) {
			s.discord.Send(m)
		}
	}
}

func (s *soak) toSlack(request slacktest.Request, deliveries int) {
	s.expect(request.ID, false)
	for range deliveries {
		if s.random.IntN(2) == 0 {
			s.slack.Send(request)
		} else {
			s.slack.Post(s.webhooks.url("/slack/events"), request)
		}
	}
}

func (s *soak) interact(in discordtest.Interaction) {
	s.expect(in.ID, false)
	if s.random.IntN(2) == 0 {
		s.discord.Send(in)
		return
	}
	call, err := s.discord.Post(s.webhooks.url("/discord/interactions"), in)
	if err != nil {
		s.rig.t.Fatal(err)
	}
	s.answer(in.ID, string(call.JSON))
}

func (s *soak) spoilPosts() {
	s.slack.Frame(`{"type":"from_the_future"`)
	s.discord.SendRaw(`{"op":0,"t":"FROM_THE_FUTURE","d":{}}`)
	s.slack.Fail(slacktest.Respond, slacktest.Fault{Status: 502}, slacktest.Fault{Delay: 100 * time.Millisecond})
	s.slack.Fail(slacktest.PostMessage, slacktest.Fault{Status: 429, Header: http.Header{"Retry-After": {"0"}}})
	s.discord.Fail(discordtest.RateLimit("/channels/", 50*time.Millisecond), discordtest.Fault{Path: "/channels/", Status: 503})
}

// spoilSockets ends both sockets with requests in flight. Slack sends an event again until it is
// acknowledged, and Discord replays what a resumed session missed.
func (s *soak) spoilSockets(turn int) {
	var events []slacktest.Request
	for range soakCutOff {
		command, event, mention := s.slack.Command(s.text()), s.slack.Mention(s.text()), discordtest.Mention(s.text())
		s.expect(command.ID, true)
		s.expect(event.ID, false)
		s.expect(mention.ID, false)
		s.slack.Send(command)
		s.slack.Send(event)
		s.discord.Send(mention)
		events = append(events, event)
	}
	before := s.discord.Stats().Dials
	if turn%2 == 0 {
		s.slack.Refresh()
		s.discord.AskToReconnect()
	} else {
		s.slack.Drop()
		s.discord.Drop()
	}
	for _, event := range events {
		s.slack.Send(event)
	}
	s.slack.Await("Discord's socket", func() bool { stats := s.discord.Stats(); return stats.Dials > before && stats.Connected })
}

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func kib(sizes []uint64) (rounded []uint64) {
	for _, size := range sizes {
		rounded = append(rounded, size>>10)
	}
	return rounded
}
