package pdf

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// A sandbox holds one PDF open in an instance of PDFium.
type sandbox struct {
	ctx    context.Context
	engine *engine
	data   []byte
	err    error // the first failure

	lib pdfium.Pdfium // nil while closed
	mem *memory
	doc references.FPDF_DOCUMENT
}

// A failure is the panic that ends a step. Any call to PDFium can trap, and all
// that can be done about it is the same, so that is done once, in try.
type failure struct{ err error }

func must[T any](v T, err error) T {
	switch {
	case err == nil:
		return v
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		panic(failure{errLocked})
	case errors.Is(err, errStart):
		panic(failure{errStart})
	default:
		panic(failure{errDamaged})
	}
}

// try reports whether step ran to its end. If not, PDFium may be in any state,
// and the next step gets a new one.
func (s *sandbox) try(step func()) (ok bool) {
	if s.ctx.Err() != nil {
		return false
	}
	defer func() {
		if s.mem.refused { // even without a trap: PDFium skips an image that does not fit
			s.fail(errMemory)
		}
		switch p := recover().(type) {
		case nil:
		case failure:
			s.fail(p.err)
			s.close()
		default:
			panic(p)
		}
	}()
	if s.lib == nil {
		s.open()
	}
	step()
	return true
}

func (s *sandbox) fail(err error) { s.err = cmp.Or(s.err, err) }

func (s *sandbox) open() {
	s.mem = new(memory)
	s.lib = must(s.engine.instance(s.ctx, s.mem))
	s.doc = must(s.lib.OpenDocument(&requests.OpenDocument{File: &s.data})).Document
}

func (s *sandbox) close() {
	if s.lib == nil {
		return
	}
	_ = s.lib.Kill() // Close would run more of a PDFium that may be broken
	grew := cap(s.mem.bytes) > usualMemory
	s.lib, s.mem.bytes = nil, nil
	if grew {
		debug.FreeOSMemory()
	}
}
