package pdf

import (
	"context"
	"io"
	"runtime/debug"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// An engine is PDFium made ready to run, from which instances are made.
type engine struct {
	final bool // never to be replaced
	ready chan struct{}
	pool  pdfium.Pool // nil if it could not start
	// The pool takes one context for life, and derives that of each instance
	// from it. Swapping what is inside gives an instance that of its caller.
	parent struct{ context.Context }
}

// start replaces old, which may be nil. It works in the background, so that a
// caller who gives up does not waste what was done.
func start(config wazero.RuntimeConfig, old *engine) *engine {
	e := &engine{ready: make(chan struct{})}
	e.parent.Context = experimental.WithCompilationWorkers(context.Background(), 2)
	go func() {
		defer close(e.ready)
		if old != nil {
			if old.wait(context.Background()) == nil {
				_ = old.pool.Close()
			}
			old = nil
			debug.FreeOSMemory()
			// Compiling is the peak of the process's memory, so its garbage is collected early.
			defer debug.FreeOSMemory()
			defer debug.SetGCPercent(debug.SetGCPercent(25))
		}
		e.pool, _ = webassembly.Init(webassembly.Config{
			Context:  &e.parent,
			MaxTotal: 1,
			FSConfig: wazero.NewFSConfig(), // nil would mount /
			Stdout:   io.Discard,
			Stderr:   io.Discard,
			RuntimeConfig: config.
				WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
				WithCloseOnContextDone(true).
				WithDebugInfoEnabled(false),
		})
	}()
	return e
}

func (e *engine) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-e.ready:
	}
	if e.pool == nil {
		return errStart
	}
	return nil
}

// instance makes a PDFium that lives in mem, and stops when ctx ends.
func (e *engine) instance(ctx context.Context, mem *memory) (pdfium.Pdfium, error) {
	if err := e.wait(ctx); err != nil {
		return nil, err
	}
	e.parent.Context = experimental.WithMemoryAllocator(ctx, mem)
	return e.pool.GetInstanceWithContext(ctx)
}
