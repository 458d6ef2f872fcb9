package pdf

import (
	"context"
	"errors"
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
)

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
	}
	return extras, err
}

// compiler returns the engine for the rest of the process's life. Where the
// system forbids new machine code, wazero makes that an interpreter too.
func compiler() *engine {
	if current == nil || !current.final {
		current = start(wazero.NewRuntimeConfig(), current)
		current.final = true
	}
	return current
}
