package main

import (
	"bufio"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/input"
)

// maxPart is where a long line is cut: half of it still holds the longest URL.
const maxPart = 4 * weburl.MaxLength

// source is where check and iocs get their text.
type source struct {
	Text   []string `arg:"" optional:"" help:"A URL, or text to search for links."`
	File   string   `short:"f" placeholder:"FILE" help:"Read a text file of any size, a mail (.eml) or a page (.html). - is standard input."`
	Base   string   `placeholder:"URL" help:"Resolve relative URLs against this one."`
	FailOn string   `enum:",danger,caution" default:"" placeholder:"danger|caution" help:"Exit with status 1 at this verdict or a worse one."`
	clockFlag
}

// A reporter does one run of check or iocs. Reports become output of type []E in two steps.
type reporter[E any] struct {
	checker *core.Checker
	base    string
	collect func([]E, core.Report) []E // on any core
	emit    func([]E) error            // in the order of the input
	total   tally
}

// readReports checks all that s holds.
func readReports[E any](s *source, cli *root, collect func([]E, core.Report) []E, emit func([]E) error) error {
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
	r := reporter[E]{checker: checker, base: s.Base, collect: collect, emit: emit}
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
	if err == nil && s.FailOn != "" && r.total.worst.Rank() >= core.Verdict(s.FailOn).Rank() {
		return errFailOn
	}
	return err
}

func (r *reporter[E]) answer(m core.Message) error {
	m.Base = r.base
	report := r.checker.Check(m)
	r.total.count(report)
	return r.emit(r.collect(nil, report))
}

func (r *reporter[E]) arguments(args ...string) error {
	pieces := make([]extract.Piece, len(args))
	for i, arg := range args {
		pieces[i] = extract.Piece{Text: arg, Argument: true}
	}
	return r.answer(core.Message{Pieces: pieces})
}

func (r *reporter[E]) prompt() error {
	fmt.Fprintln(os.Stderr, "Paste a link and press Enter. Ctrl-D ends.")
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, maxPart)
	for fmt.Fprint(os.Stderr, "url> "); lines.Scan(); fmt.Fprint(os.Stderr, "\nurl> ") {
		if line := strings.TrimSpace(lines.Text()); line != "" {
			if err := r.arguments(line); err != nil {
				return err
			}
		}
	}
	fmt.Fprintln(os.Stderr)
	return lines.Err()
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
	text := input.NewText(bar, maxPart)
	if err := text.CheckIsText(); err != nil {
		return err
	}
	ext := strings.ToLower(filepath.Ext(f.Name()))
	switch {
	case ext == ".eml" || text.StartsLikeMail():
		return r.mail(text)
	case ext == ".html" || ext == ".htm":
		return r.page(text)
	}
	checker := input.LineChecker{Checker: r.checker, Base: r.base, Table: text.Table(ext == ".csv")}

	type batch struct {
		output []E
		tally  tally
	}
	err := input.Map(text, func(lines iter.Seq[input.Line], b *batch) {
		for line := range lines {
			b.tally.lines = line.Number
			if report, ok := checker.Check(line); ok {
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

func (r *reporter[E]) page(text *input.Text) error {
	pieces, err := text.ReadHTML(r.base)
	if err != nil {
		return err
	}
	return r.answer(core.Message{Pieces: pieces})
}

func (r *reporter[E]) mail(text *input.Text) error {
	mail, err := text.ReadMail()
	if err != nil {
		return err
	}
	return r.answer(core.Message{Pieces: mail.Pieces, Incomplete: mail.Incomplete()})
}
