package main

import (
	"bytes"
	"iter"
	"os"

	"github.com/segmentio/encoding/json"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/document"
	"example.com/urlbot/internal/format"
	"example.com/urlbot/internal/lines"
)

const maxBatchLine = 1 << 20

type batchCmd struct {
	clockFlag
}

func (*batchCmd) Help() string {
	return `Reads requests from standard input and prints one report a line, in order. {"text":…} searches text. {"url":…,"base":…} reads one string as a browser's new URL(url, base) does; base is optional. A bad line gives {"error":…}, and the run goes on.

Example:

	echo '{"url":"../cart","base":"https://shop.example/a/"}' | urlbot batch`
}

type request struct {
	Text *string `json:"text"`
	URL  *string `json:"url"`
	Base string  `json:"base"`
}

// A refusal answers a bad line. It never quotes it.
type refusal struct {
	Error string `json:"error"`
	Line  int    `json:"line"`
}

func (c *batchCmd) Run(cli *root) error {
	checker, err := cli.checker(c.Now)
	if err != nil {
		return err
	}
	return lines.Map(lines.NewText(os.Stdin, maxBatchLine), func(run iter.Seq[lines.Line], output *[]byte) {
		var report core.Report
		for line := range run {
			if !line.Starts || line.Ends && len(bytes.TrimSpace(line.Text)) == 0 {
				continue
			}
			var problem string
			if report, problem = answerRequest(checker, line); problem != "" {
				*output = format.AppendJSON(*output, refusal{Error: problem, Line: line.Number})
				continue
			}
			*output = format.AppendJSON(*output, &report)
		}
	}, func(output *[]byte) error {
		defer func() { *output = (*output)[:0] }()
		return write(*output)
	})
}

func answerRequest(checker *core.Checker, line lines.Line) (report core.Report, problem string) {
	if !line.Ends || len(line.Text) > maxBatchLine {
		return report, "the line is longer than the limit of 1 MiB"
	}
	var req request
	err := json.Unmarshal(line.Text, &req)
	switch options := (core.Options{Base: req.Base, View: secret.Exact}); {
	case err != nil:
		return report, `the line is not a JSON object of strings, such as {"url":"…"} or {"text":"…"}`
	case (req.URL == nil) == (req.Text == nil):
		return report, `a request needs either "url" or "text"`
	case req.URL != nil:
		return checker.CheckURL(*req.URL, options), ""
	default:
		return checker.Check(document.Message(req.Base, document.Piece{Text: *req.Text, Argument: true}), options), ""
	}
}
