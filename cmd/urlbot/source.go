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

// A reading is one run of check or iocs. Reports become output of type []E in two steps.
type reading[E any] struct {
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
	checker, err := s.checker(cli)
	if err != nil {
		return err
	}
	r := reading[E]{checker: checker, base: s.Base, collect: collect, emit: emit}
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

func (r *reading[E]) check(pieces ...extract.Piece) core.Report {
	return r.checker.Check(core.Message{Pieces: pieces, Base: r.base})
}

func (r *reading[E]) answer(report core.Report) error {
	r.total.count(report)
	return r.emit(r.collect(nil, report))
}

func (r *reading[E]) arguments(args ...string) error {
	pieces := make([]extract.Piece, len(args))
	for i, arg := range args {
		pieces[i] = extract.Piece{Text: arg, Argument: true}
	}
	return r.answer(r.check(pieces...))
}

func (r *reading[E]) prompt() error {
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

func (r *reading[E]) open(name string) error {
	f, err := os.Open(name) //nolint:gosec // reading the file that the user names is the job
	if err != nil {
		return err
	}
	return errors.Join(r.file(f), f.Close())
}

func (r *reading[E]) file(f *os.File) error {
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
	table := text.Table(ext == ".csv")

	type batch struct {
		output []E
		tally  tally
	}
	err := input.Map(text, func(lines iter.Seq[input.Line], b *batch) {
		for line := range lines {
			b.tally.lines = line.Number
			if report, ok := r.line(line, table); ok {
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

// line checks one line of a file, and reports whether there is anything to say.
func (r *reading[E]) line(line input.Line, table input.Table) (report core.Report, found bool) {
	var pieces []extract.Piece
	// A log is full of paths, so only one that hides something is reported.
	if path := extract.RequestPath(line.Text); len(path) > 0 && (bytes.IndexByte(path, '%') >= 0 || bytes.Contains(path, []byte(".."))) {
		if piece := (extract.Piece{Text: string(path), Argument: true}); r.check(piece).Verdict != core.None {
			pieces = append(pieces, piece)
		}
	}
	if extract.MayHoldLink(line.Text) {
		fields := table.Fields(line.Text)
		if fields == nil {
			pieces = append(pieces, extract.Piece{Text: string(line.Text)})
		}
		for _, field := range fields {
			pieces = append(pieces, extract.Piece{Text: field})
		}
	}
	if len(pieces) > 0 {
		report = r.check(pieces...)
	}
	if len(report.Links) == 0 && report.Error == "" && line.IsURL(r.base != "") {
		report = r.check(extract.Piece{Text: string(line.Text), Argument: true})
	}
	report.Line = line.Number
	return report, len(report.Links) > 0 || report.Error != ""
}

func (r *reading[E]) page(text *input.Text) error {
	pieces, err := text.ReadHTML(r.base)
	if err != nil {
		return err
	}
	return r.answer(r.check(pieces...))
}

func (r *reading[E]) mail(text *input.Text) error {
	mail, err := text.ReadMail()
	if err != nil {
		return err
	}
	report := r.check(mail.Pieces...)
	incomplete := func(why string, details []string) {
		if len(details) == 0 {
			return
		}
		report.Error = strings.TrimSpace(report.Error + " " + why + ": " + strings.Join(details, "; ") + ".")
		if report.Verdict == core.None {
			report.Verdict = core.Caution
		}
	}
	incomplete("The mail is damaged, and links may be missing", mail.Damage)
	incomplete("These attachments were not read, and may hold links", mail.Unread)
	return r.answer(report)
}
