package adapters

import (
	"context"
	"runtime/debug"
	"time"
)

const (
	maxJobs     = 4096            // most of them wait for a platform
	jobDeadline = 2 * time.Minute // room for a Retry-After of a minute
)

// Go runs job in the background, where a panic costs only that job and shutdown waits for it. It
// never blocks: if too many jobs run, or the bot is shutting down, it returns false.
func (b *Bot) Go(platform string, job func(context.Context)) (started bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.draining || b.running == maxJobs {
		return false
	}
	b.running++
	b.jobs.Go(func() {
		ctx, cancel := context.WithTimeout(b.jobCtx, jobDeadline)
		defer func() {
			cancel()
			b.mu.Lock()
			b.running--
			b.mu.Unlock()
		}()
		defer b.Recover(platform)
		job(ctx)
	})
	return true
}

// Drain refuses new jobs and waits for those in flight. When ctx ends, it cancels them.
func (b *Bot) Drain(ctx context.Context) {
	b.mu.Lock()
	b.draining = true
	b.mu.Unlock()
	defer context.AfterFunc(ctx, b.abortJobs)()
	b.jobs.Wait()
}

// Recover stops a panic, when deferred. It logs the stack but not the value, which may quote
// what a user wrote.
func (b *Bot) Recover(where string) {
	if recover() != nil {
		b.metrics.panics.WithLabelValues(where).Inc()
		b.log.Error("recovered from a panic", "where", where, "stack", string(debug.Stack()))
	}
}
