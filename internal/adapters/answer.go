package adapters

import (
	"runtime"
	"time"

	"example.com/urlbot/internal/format"
)

// answerDeadline leaves a second of the three that both platforms allow for an acknowledgement.
const answerDeadline = 2 * time.Second

// Answer says what the bot replies to r, within two seconds unless it has files. There always is a reply: past the
// user's rate limit, the deadline or a panic, it is a short notice. The answer to a mention or
// direct message is already worded for a public place.
func (b *Bot) Answer(r Request) format.Answer {
	if !b.withinRate(r) {
		return b.notice(r, limited)
	}
	began := time.Now()
	answer, result := b.inPool(r, func() format.Answer { return b.interpret(r) })
	if len(r.Files) == 0 { // the metric is held against the platforms' three seconds
		b.metrics.latency.WithLabelValues(r.Platform).Observe(time.Since(began).Seconds())
	}
	if result != answered {
		return b.notice(r, result)
	}
	b.metrics.countRequest(r, answered)
	if r.Way == Mention || r.Way == DirectMessage {
		return answer.InPublic()
	}
	return answer
}

// Refuse is the reply to someone whom the settings do not allow to ask.
func (b *Bot) Refuse(r Request) format.Answer { return b.notice(r, refused) }

// Busy is the reply when [Bot.Go] has no room.
func (b *Bot) Busy(r Request) format.Answer { return b.notice(r, busy) }

var notices = map[outcome]string{
	refused: "This urlbot is not set up to answer you here, so nothing was checked. Ask its admin.",
	limited: "You are asking too fast, so nothing was checked. Slow down and try again in a moment.",
	busy:    "urlbot is busy, so nothing was checked. Try again in a moment.",
	failed:  "urlbot failed on this request, so nothing was checked. Please tell its admin.",
}

func (b *Bot) notice(r Request, why outcome) format.Answer {
	b.metrics.countRequest(r, why)
	return format.Notice(notices[why])
}

// inPool runs work once there is room for it. Work that misses the deadline keeps its place
// until it ends, so slow requests cannot pile up.
func (b *Bot) inPool(r Request, work func() format.Answer) (format.Answer, outcome) {
	pool, limit := b.pool, b.deadline
	if len(r.Files) > 0 {
		pool, limit = b.filePool, queueDeadline
	}
	deadline := time.NewTimer(limit)
	defer deadline.Stop()
	select {
	case pool <- struct{}{}:
	case <-deadline.C:
		return format.Answer{}, busy
	}
	done := make(chan format.Answer, 1)
	go func() {
		defer func() { <-pool; close(done) }()
		defer b.Recover(r.Platform)
		growStack()
		done <- work()
	}()
	select {
	case answer, ok := <-done:
		if !ok {
			return answer, failed
		}
		return answer, answered
	case <-deadline.C:
		return format.Answer{}, busy
	}
}

// growStack makes room for a check while the stack is still empty. Growing it several times from
// deep inside the core, with every frame to move, costs a tenth of a whole request.
//
//go:noinline
func growStack() {
	var room [12 << 10]byte
	runtime.KeepAlive(&room)
}
