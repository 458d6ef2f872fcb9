package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"example.com/urlbot/internal/config"
	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/format"
)

// clockFlag is the flag of every command that checks.
type clockFlag struct {
	Now moment `placeholder:"2030-01-02T15:04:05Z" help:"Judge expiry dates as at this time."`
}

// checker loads the settings, and the blocklists that they name.
func (f *clockFlag) checker(cli *root) (*core.Checker, error) {
	settings, err := config.Load(cli.Config)
	if err != nil {
		return nil, err
	}
	now := time.Now
	if !f.Now.at.IsZero() {
		now = func() time.Time { return f.Now.at }
	}
	list, err := settings.Check.LoadBlocklists(func(warning string) {
		fmt.Fprintln(os.Stderr, "urlbot:", format.PrintableLines(warning))
	})
	if err != nil {
		return nil, err
	}
	checker := settings.Check.Checker(now)
	checker.SetBlocklist(list)
	return checker, nil
}

// A moment is an RFC 3339 time, or a date.
type moment struct{ at time.Time }

func (m *moment) UnmarshalText(text []byte) (err error) {
	layout := time.RFC3339
	if len(text) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	m.at, err = time.Parse(layout, string(text))
	return err
}

// outputFlags choose how answers are printed.
type outputFlags struct {
	JSON   bool    `xor:"format" help:"Print JSON, one value a line."`
	As     *string `xor:"format" enum:"slack,discord" placeholder:"slack|discord" help:"Print the exact chat payload."`
	Defang bool    `help:"Write links so that they cannot be clicked."`
}

// terminal suits the drawing to f: colour and its own width only if it is a terminal.
func (o *outputFlags) terminal(f *os.File) format.Terminal {
	const narrowest, widest = 30, 120
	t := format.Terminal{Defang: o.Defang}
	if isTerminal(f) {
		t.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			t.Width = min(max(width, narrowest), widest)
		}
	}
	return t
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (o *outputFlags) forPeople() bool { return !o.JSON && o.As == nil }

// appendResult appends a result of the core in the chosen format.
func appendResult[T any](dst []byte, o *outputFlags, t format.Terminal, result T, layout func(T) format.Answer) []byte {
	switch {
	case o.JSON:
		return format.AppendJSON(dst, &result)
	case o.As == nil:
		return t.Append(dst, layout(result))
	case *o.As == "slack":
		return format.AppendJSON(dst, format.Slack(layout(result), true))
	default:
		return format.AppendJSON(dst, format.Discord(layout(result), true))
	}
}

// printForPipe prints what decode or clean made to standard output, and the notes on it to standard
// error. A failure, in the core's words, means that nothing was made.
func printForPipe[T any](o *outputFlags, result T, layout func(T) format.Answer, failure string) error {
	var output, notes []byte
	if !o.forPeople() {
		output = appendResult(nil, o, format.Terminal{}, result, layout)
	} else if failure == "" {
		output, notes = o.terminal(os.Stderr).Split(layout(result))
	}
	if err := write(output); err != nil {
		return err
	}
	if failure != "" {
		return errors.New(failure)
	}
	_, err := os.Stderr.Write(notes)
	return err
}

func write(output []byte) error {
	if len(output) == 0 {
		return nil
	}
	_, err := os.Stdout.Write(output)
	return err
}
