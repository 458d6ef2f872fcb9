package adapters

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"example.com/urlbot/internal/core"
)

const (
	// Slack sends at most 5,000 events in the ten minutes within which it repeats one.
	rememberedEvents = 1 << 15
	rememberedUsers  = 1 << 13
	burstMinutes     = 5
)

// Options set up a Bot. The zero value has no rate limit and logs nothing.
type Options struct {
	RequestsPerMinute int           // for each user
	Deadline          time.Duration // for an answer; two seconds if 0
	Log               *slog.Logger
}

// A Bot answers requests from any platform. It is safe for concurrent use.
type Bot struct {
	checker   *core.Checker
	log       *slog.Logger
	metrics   *metrics
	perMinute int
	deadline  time.Duration
	users     *lru.Cache[id, *rate.Limiter]
	events    *lru.Cache[id, struct{}]
	pool      chan struct{} // holds a token for each answer being worked out
	filePool  chan struct{} // the same for those with files, so that they delay no other

	fatalPosts sync.Map // the platforms for which one was logged

	jobCtx    context.Context
	abortJobs context.CancelFunc
	jobs      sync.WaitGroup

	mu       sync.Mutex
	running  int // jobs
	draining bool
	states   map[string]state // by transport
}

// An id is unique only within its platform.
type id struct{ platform, value string }

// New returns a Bot. It starts no goroutine.
func New(checker *core.Checker, opts Options) *Bot {
	b := &Bot{
		checker:   checker,
		log:       opts.Log,
		metrics:   newMetrics(),
		perMinute: opts.RequestsPerMinute,
		deadline:  cmp.Or(opts.Deadline, answerDeadline),
		pool:      make(chan struct{}, 4*runtime.GOMAXPROCS(0)),
		filePool:  make(chan struct{}, 2),
		states:    map[string]state{},
	}
	if b.log == nil {
		b.log = slog.New(slog.DiscardHandler)
	}
	b.users, _ = lru.New[id, *rate.Limiter](rememberedUsers) // fails only for a size below 1
	b.events, _ = lru.New[id, struct{}](rememberedEvents)
	b.jobCtx, b.abortJobs = context.WithCancel(context.Background())
	return b
}

// Log returns the bot's logger. Give it no user text, and errors only through [Scrub].
func (b *Bot) Log() *slog.Logger { return b.log }

// Seen records an event, and reports whether it has come before.
func (b *Bot) Seen(platform, eventID string) bool {
	if eventID == "" {
		return false
	}
	seen, _ := b.events.ContainsOrAdd(id{platform, eventID}, struct{}{})
	if seen {
		b.metrics.repeats.WithLabelValues(platform).Inc()
	}
	return seen
}

func (b *Bot) withinRate(r Request) bool {
	if b.perMinute == 0 {
		return true
	}
	limiter, ok := b.users.Get(id{r.Platform, r.User})
	if !ok {
		limiter = rate.NewLimiter(rate.Limit(b.perMinute)/60, burstMinutes*b.perMinute)
		// The ID may be a slice of the whole request, which must not stay in memory.
		b.users.Add(id{r.Platform, strings.Clone(r.User)}, limiter)
	}
	return limiter.Allow()
}
