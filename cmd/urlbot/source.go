package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
	"example.com/urlbot/internal/lines"
)

// maxPart is where a long line is cut: an eighth of it is twice the longest URL.
const maxPart = 16 * weburl.MaxLength

const uncuttable = "A line has no place in 1 MiB at which it can be cut without cutting a link or a secret, so the rest of it was not read."

// source is where check and iocs get their text.
type source struct {
	Text   []string `arg:"" optional:"" help:"A URL, or text to search for links."`
	File   string   `short:"f" placeholder:"FILE" help:"Read a text file of any size, a mail (.eml) or a page (.html). - is standard input."`
	Base   string   `placeholder:"URL" help:"Resolve relative URLs against this one."`
	FailOn string   `enum:",danger,caution" default:"" placeholder:"danger|caution" help:"Exit with status 1 at this verdict or a worse one."`
	Reveal bool     `help:"Print secrets and e-mail addresses too."`
	clockFlag
}

// A reporter does one run of check or iocs. Reports become output of type []E in two steps.
type reporter[E any] struct {
	checker *core.Checker
	options core.Options
	collect func([]E, core.Report) []E // on any core
	emit    func([]E) error            // in the order of the input
	total   tally
}

// readReports checks all that s holds.
func readReports[E any](s *source, cli *root, view secret.View, collect func([]E, core.Report) []E, emit func([]E) error) error {
	if len(s.Text) > 0 && s.File != "" {
		return errors.New("give text or --file, not both")
	}
	if s.Base != "" {
		if _, err := weburl.Parse(s.Base, ""); err != nil {
			return errors.New("--base must be a whole URL, such as https://shop.example/a/")
		}
	}
	checker, err := cli.checker(s.Now)
	if err != nil {
		return err
	}
	r := reporter[E]{checker: checker, options: core.Options{Base: s.Base, View: view}, collect: collect, emit: emit}
	switch {
	case len(s.Text) > 0:
		err = r.arguments(s.Text...)
	case s.File != "" && s.File != "-":
		err = r.open(s.File)
	case isTerminal(os.Stdin):
		err = r.prompt()
	default:
		err = r.file(os.Stdin)
	}
	if err == nil && s.FailOn != "" && (r.total.unread || r.total.worst.Rank() >= core.Verdict(s.FailOn).Rank()) {
		return errFailOn
	}
	return err
}

func (r *reporter[E]) answer(doc document.Document) error {
	report := r.checker.Check(doc, r.options)
	r.total.count(report)
	return r.emit(r.collect(nil, report))
}

func (r *reporter[E]) arguments(args ...string) error {
	var doc document.Document
	for _, arg := range args {
		doc.Add(document.Message(r.options.Base, document.Piece{Text: arg, Argument: true}))
	}
	return r.answer(doc)
}

func (r *reporter[E]) prompt() error {
	fmt.Fprintln(os.Stderr, "Paste a link and press Enter. Ctrl-D ends.")
	typed := bufio.NewScanner(os.Stdin)
	typed.Buffer(nil, maxPart)
	for fmt.Fprint(os.Stderr, "url> "); typed.Scan(); fmt.Fprint(os.Stderr, "\nurl> ") {
		if line := strings.TrimSpace(typed.Text()); line != "" {
			if err := r.arguments(line); err != nil {
				return err
			}
		}
	}
	fmt.Fprintln(os.Stderr)
	return typed.Err()
}

func (r *reporter[E]) open(name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(r.file(f), f.Close())
}

func (r *reporter[E]) file(f *os.File) error {
	bar := newProgress(f)
	defer bar.clear()
	text := lines.NewText(bar, maxPart)
	kind := document.FormatNamed(f.Name())
	head := text.Peek(func(head []byte, isAll bool) bool {
		if kind == document.Undecided && (isAll || bytes.IndexByte(head, '\n') >= 0) {
			kind = document.Sniff(head, isAll)
		}
		return kind != document.Undecided
	})
	if err := document.CheckIsText(head); err != nil {
		return err
	}
	if kind == document.Mail || kind == document.Page {
		data, err := text.ReadAll()
		if err != nil {
			return err
		}
		return r.answer(document.Read(data, kind, r.options.Base))
	}
	text.CanCut = r.checker.CanCut
	return r.log(text, &document.Log{Base: r.options.Base, Table: document.TableOf(head, strings.EqualFold(filepath.Ext(f.Name()), ".csv"))}, bar)
}

// log answers each line that holds a link.
func (r *reporter[E]) log(text *lines.Text, log *document.Log, bar *progress) error {
	type batch struct {
		output []E
		tally  tally
	}
	err := lines.Map(text, func(run iter.Seq[lines.Line], b *batch) {
		for line := range run {
			b.tally.lines = line.Number
			doc := document.Document{Pieces: log.Line(line.Unwrapped(), line.Starts && line.Ends)}
			if line.Skipped {
				doc.Unread = []string{uncuttable}
			} else if doc.Pieces == nil {
				continue
			}
			if report := r.checker.Check(doc, r.options); len(report.Links) > 0 || report.Verdict != core.None {
				report.Line = line.Number
				b.tally.count(report)
				b.output = r.collect(b.output, report)
			}
		}
	}, func(b *batch) error {
		output := b.output
		r.total.add(b.tally)
		*b = batch{output: output[:0]}
		if len(output) == 0 {
			bar.draw()
			return nil
		}
		return bar.around(func() error { return r.emit(output) })
	})
	if err != nil {
		return err
	}
	bar.clear()
	fmt.Fprintln(os.Stderr, r.total)
	return r.emit(nil) // a CSV file has its header even with no rows
}
