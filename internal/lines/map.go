package lines

import (
	"errors"
	"io"
	"iter"
	"runtime"
)

// A job is a block on its way from the reader, through a worker, to the caller.
type job[T any] struct {
	block  block
	result T
	done   chan error
}

// Map calls work on runs of t's lines, on all cores, and then emit on each result, in the order of
// the text. Results are reused: emit leaves one ready for the next run. The lines are valid only
// during work.
//
// After an error, a read from t may still be under way.
func Map[T any](t *Text, work func(iter.Seq[Line], *T), emit func(*T) error) error {
	workers := runtime.GOMAXPROCS(0)
	inFlight := 2*workers + 2
	free := make(chan *job[T], inFlight)
	todo := make(chan *job[T], inFlight)
	inOrder := make(chan *job[T], inFlight)
	for range inFlight {
		free <- &job[T]{done: make(chan error, 1)}
	}
	defer close(free)

	go func() {
		defer close(inOrder)
		defer close(todo)
		for j := range free {
			if !t.next(&j.block) {
				return
			}
			todo <- j
			inOrder <- j
		}
	}()
	for range workers {
		go func() {
			for j := range todo {
				j.done <- Guard(func() error { work(j.block.lines(), &j.result); return nil })
			}
		}()
	}

	for j := range inOrder {
		if err := <-j.done; err != nil {
			return err
		}
		if err := emit(&j.result); err != nil {
			return err
		}
		free <- j
	}
	if errors.Is(t.err, io.EOF) {
		return nil
	}
	return t.err
}
