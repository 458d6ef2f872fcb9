package pdf

import (
	"context"
	"errors"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/tetratelabs/wazero"
)

// Compiling PDFium takes seconds. The interpreter starts ten times sooner and
// runs ten times slower, so a process begins with it, and compiles only once it
// has spent a second interpreting. A command given one small PDF never does.
var (
	turn    = make(chan struct{}, 1) // a lock on the rest, for which a wait can be given up
	credit  = time.Second            // what is left of that second
	current *engine
	next    *engine // is being compiled while current interprets

	compileEarly atomic.Bool
)

// CompileEarly suits a process that lives long: compiling starts in the background after the
// first PDF, so that no later one waits for it. Until it ends, both engines are in memory.
func CompileEarly() { compileEarly.Store(true) }

// mayInterpret reports whether the next file is for the interpreter.
func mayInterpret() bool {
	if next != nil && credit > 0 {
		select {
		case <-next.ready:
			credit = 0
		default:
			credit = time.Second
		}
	}
	return credit > 0
}

var errTooSlow = errors.New("the interpreter has had its time")

// interpret reads a file on credit. Time spent starting, or in each, is free.
func interpret(ctx context.Context, data []byte, each func(Page)) (Extras, error) {
	if current == nil {
		current = start(wazero.NewRuntimeConfigInterpreter(), nil)
	}
	if err := current.wait(ctx); err != nil {
		return Extras{}, err
	}
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	since, timer := time.Now(), time.AfterFunc(credit, cancel)
	charge := func() {
		timer.Stop()
		credit -= time.Since(since)
	}
	defer charge()
	extras, err := current.read(limited, data, func(p Page) {
		charge()
		each(p)
		since = time.Now()
		timer.Reset(credit)
	})
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		err = errTooSlow
	} else if compileEarly.Load() && next == nil {
		next = start(wazero.NewRuntimeConfig(), nil)
	}
	return extras, err
}

// compiler returns the engine for the rest of the process's life. Where the
// system forbids new machine code, wazero makes that an interpreter too.
func compiler() *engine {
	switch {
	case next != nil:
		_ = current.pool.Close()
		current, next = next, nil
		go debug.FreeOSMemory()
	case current == nil || !current.final:
		current = start(wazero.NewRuntimeConfig(), current)
	}
	current.final, credit = true, 0
	return current
}
