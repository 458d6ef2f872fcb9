package pdf

import (
	"context"
	"io"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// An engine is PDFium compiled, from which instances are made.
type engine struct {
	pool pdfium.Pool // nil if it could not start
	// The pool takes one context for life, and derives that of each instance
	// from it. Swapping what is inside gives an instance that of its caller.
	parent struct{ context.Context }
}

var (
	idle    = make(chan *engine, 1) // holds the only engine between calls
	started sync.Once
	// newConfig compiles to machine code, or interprets where the system forbids that.
	newConfig = wazero.NewRuntimeConfig
)

// acquire waits for the engine, which the first call starts.
func acquire(ctx context.Context) (*engine, error) {
	started.Do(func() { go func() { idle <- start() }() })
	select {
	case e := <-idle:
		return e, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (e *engine) release() { idle <- e }

func start() *engine {
	defer debug.FreeOSMemory() // the compiler's garbage

	e := new(engine)
	e.parent.Context = experimental.WithCompilationWorkers(context.Background(), min(runtime.GOMAXPROCS(0), 2))
	e.pool, _ = webassembly.Init(webassembly.Config{
		Context:  &e.parent,
		MaxTotal: 1,
		FSConfig: wazero.NewFSConfig(), // nil would mount /
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: newConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).
			WithDebugInfoEnabled(false),
	})
	return e
}

// instance makes a PDFium that lives in mem, and stops when ctx ends.
func (e *engine) instance(ctx context.Context, mem *memory) (pdfium.Pdfium, error) {
	if e.pool == nil {
		return nil, errStart
	}
	e.parent.Context = experimental.WithMemoryAllocator(ctx, mem)
	return e.pool.GetInstanceWithContext(ctx)
}
