package input

import (
	"bytes"
	"slices"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

// A LineChecker decides what a line of a log, a list or a CSV file holds.
type LineChecker struct {
	Checker *core.Checker
	Base    string
	Table   Table
}

// Check checks one line, and reports whether there is anything to say.
func (c *LineChecker) Check(line Line) (report core.Report, found bool) {
	if line.absorbed {
		return report, false
	}
	if line.joined != nil {
		line.Text = line.joined
	}
	var pieces []extract.Piece
	// A log is full of paths, so only one that hides something is reported.
	if path := extract.RequestPath(line.Text); len(path) > 0 && (bytes.IndexByte(path, '%') >= 0 || bytes.Contains(path, []byte(".."))) {
		if piece := (extract.Piece{Text: string(path), Argument: true}); c.check(piece).Verdict != core.None {
			pieces = append(pieces, piece)
		}
	}
	if line.joined != nil || extract.MayHoldLink(line.Text) {
		report = c.search(pieces, line.Text)
	} else if len(pieces) > 0 {
		report = c.check(pieces...)
	}
	if len(report.Links) == 0 && report.Error == "" && line.IsURL(c.Base != "") {
		report = c.check(extract.Piece{Text: string(line.Text), Argument: true})
	}
	report.Line = line.Number
	return report, len(report.Links) > 0 || report.Error != ""
}

func (c *LineChecker) check(pieces ...extract.Piece) core.Report {
	return c.Checker.Check(core.Message{Pieces: pieces, Base: c.Base})
}

// search checks pieces and then the line. A row is read column by column, unless that could cut a
// secret in two or change a site: a comma may also be part of a password or a user name.
func (c *LineChecker) search(pieces []extract.Piece, line []byte) core.Report {
	checkWith := func(texts ...string) core.Report {
		all := slices.Clip(pieces)
		for _, text := range texts {
			all = append(all, extract.Piece{Text: text})
		}
		return c.check(all...)
	}
	text, fields := string(line), c.Table.fields(line)
	if fields == nil {
		return checkWith(text)
	}
	split := checkWith(fields...)
	// "https://a.example:8443,bob@corp.example" is two columns; "postgres://pat:12,34@db.example" may be one.
	if !slices.ContainsFunc(split.Links, mayBeUserinfo) {
		text = c.Table.withoutAddresses(text)
	}
	whole := checkWith(text)
	for _, link := range whole.Links {
		host := hostOf(link)
		sameHost := func(other core.Link) bool { return hostOf(other) == host }
		if strings.Contains(link.Input, redact.Placeholder) || host != "" && !slices.ContainsFunc(split.Links, sameHost) {
			return whole
		}
	}
	return split
}

// mayBeUserinfo reports whether a link is broken, or its host and port are more like a name and a password.
func mayBeUserinfo(link core.Link) bool {
	return link.URL == nil || !link.URL.Host.IsReal() && weburl.Split(link.Input).HasPort
}

func hostOf(link core.Link) string {
	if link.URL == nil || link.URL.Host == nil {
		return ""
	}
	return link.URL.Host.Name()
}
