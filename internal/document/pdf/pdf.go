// Package pdf reads the text, links, pictures and attachments of a PDF.
//
// The work is done by PDFium, compiled to WebAssembly. Each file gets a sandbox
// of its own, with bounded memory and no files, network or output.
package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
)

const (
	maxPages  = 200
	maxMemory = 128 << 20 // of the sandbox
	maxFiles  = 25 << 20  // all embedded files together
	maxText   = 16 << 20  // all text, links and scripts together
)

var (
	errLocked  = errors.New("it is locked with a password")
	errDamaged = errors.New("it is damaged")
	errStart   = errors.New("the reader of PDFs could not start")
	errPages   = fmt.Errorf("it has more than the limit of %d pages", maxPages)
	errMemory  = fmt.Errorf("it needs more than the limit of %d MiB of memory", maxMemory>>20)
	errFiles   = fmt.Errorf("it has more than the limit of %d MiB of embedded files", maxFiles>>20)
	errText    = fmt.Errorf("it has more than the limit of %d MiB of text", maxText>>20)
)

// A Link is where an action leads, with the text that a reader sees for it.
type Link struct{ Href, Label string }

// A File is embedded in a PDF.
type File struct {
	Name string
	Data []byte
}

// A Page is what one page shows.
type Page struct {
	Number  int         // from 1
	Text    string      // with wrapped URLs made whole, where that can be told
	Links   []Link      // of its link annotations
	Picture image.Image // valid only during the call; nil if the page has nothing but text
}

// Extras is what a PDF holds beside its pages.
type Extras struct {
	Files   []File
	Scripts []string
	Links   []Link // of bookmarks, forms, the open action and any other action
}

// Read calls each for the pages of a PDF, in order. It reads on past a part that
// fails, so there may be pages and extras beside an error. Errors are phrases
// for users, and quote none of the input.
//
// Calls take turns, which bounds the memory of the process, so each must not call Read.
func Read(ctx context.Context, data []byte, each func(Page)) (Extras, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return Extras{}, ctx.Err()
	}
	last := 0 // the file may be read twice, and its pages are given once
	once := func(p Page) {
		if p.Number > last {
			last = p.Number
			each(p)
		}
	}
	if mayInterpret() {
		if extras, err := interpret(ctx, data, once); !errors.Is(err, errTooSlow) {
			return extras, err
		}
	}
	return compiler().read(ctx, data, once)
}

func (e *engine) read(ctx context.Context, data []byte, each func(Page)) (Extras, error) {
	r := reader{sandbox: sandbox{ctx: ctx, engine: e, data: data}, seen: map[string]bool{}}
	defer r.close()

	var pages int
	if !r.try(func() { pages = r.countPages() }) {
		return Extras{}, cmp.Or(ctx.Err(), r.err)
	}
	for i := range min(pages, maxPages) {
		page := Page{Number: i + 1}
		whole := r.try(func() { r.page(&page) })
		if ctx.Err() == nil && (whole || page.Text != "" || page.Links != nil) {
			each(page)
		}
	}
	if pages > maxPages {
		r.fail(errPages)
	}
	r.try(r.files)
	r.try(r.scripts)
	r.try(r.bookmarks)
	r.try(r.actions)
	return r.extras, cmp.Or(ctx.Err(), r.err)
}

// A reader gathers what one PDF holds.
type reader struct {
	sandbox
	extras               Extras
	seen                 map[string]bool // the targets of the links so far
	pixels               []byte          // of the latest picture
	textBytes, fileBytes int
}

// keep counts text that leaves the sandbox: a small file can use one long string many times.
func (r *reader) keep(text string) string {
	const overhead = 64 // so that empty strings run out too
	if r.textBytes += len(text) + overhead; r.textBytes > maxText {
		panic(failure{errText})
	}
	return text
}
