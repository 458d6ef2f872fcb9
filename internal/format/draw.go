package format

import (
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/rules"
)

const (
	labelWidth = 10
	spaces     = "                "
)

// A pen draws rows. All of the user's text passes through [pen.text].
type pen struct {
	width  int  // columns to wrap at
	defang bool // make links and pings inert
	color  bool
	fenced bool // the rows go in a chat's code block, which a backtick could close

	wordLimit, resultLimit int  // bytes past which a value is cut; 0 for never
	cut                    bool // one was

	gapDue, started bool
}

// text returns what is drawn for a row's text.
func (p *pen) text(r row) string {
	limit := p.wordLimit
	if r.kind == result || r.kind == liveLink || r.kind == verbatim {
		limit = p.resultLimit
	}
	if r.kind == liveLink && p.fenced && len(r.text) <= limit && staysQuiet(r.text) {
		return r.text
	}
	s := Printable(r.text)
	if p.fenced {
		s = withoutBackticks(s)
	}
	if p.defang {
		s = defang(s)
	}
	if limit > 0 && len(s) > limit {
		short := shorten(s, max(limit/6, p.wordLimit))
		p.cut = p.cut || short != s
		s = short
	}
	return s
}

// appendRow appends the lines of one row.
func (p *pen) appendRow(dst []byte, r row) []byte {
	if r.kind == gap {
		p.gapDue = p.started
		return dst
	}
	if p.gapDue {
		dst = append(dst, '\n')
	}
	p.gapDue, p.started = false, true

	text := p.text(r)
	switch r.kind {
	case field:
		dst = append(dst, p.paint(r.label, color.Faint)...)
		dst = append(dst, spaces[:max(1, labelWidth-len(r.label))]...)
		dst = p.appendWrapped(dst, text, max(labelWidth, len(r.label)+1), labelWidth+2)
	case nested:
		dst = append(dst, spaces[:labelWidth]+"↳ "...)
		dst = p.appendWrapped(dst, text, labelWidth+2, labelWidth+4)
	case entry:
		dst = p.appendMark(dst, r.severity)
		dst = append(append(dst, r.label...), ' ')
		dst = p.appendWrapped(dst, text, len(r.label)+3, len(r.label)+3)
	case remark:
		dst = p.appendMark(dst, r.severity)
		dst = p.appendWrapped(dst, text, 2, 2)
	case result:
		if p.fenced && strings.Contains(text, " ") { // free text, which could pass for rows
			dst = p.appendWrapped(append(dst, "  "...), text, 2, 2)
			break
		}
		dst = append(dst, text...)
	default:
		dst = append(dst, text...)
	}
	return append(dst, '\n')
}

func (p *pen) appendMark(dst []byte, severity rules.Severity) []byte {
	mark := "· "
	switch severity {
	case "":
		return dst
	case rules.Danger:
		mark = "✖ "
	case rules.Caution:
		mark = "▲ "
	case rules.Note:
	}
	return append(dst, p.paint(mark, severityColor(severity))...)
}

// appendWrapped appends text from the given column on, and indents the lines that follow so that
// they cannot pass for rows. It breaks only at spaces: a host or URL stays in one piece.
func (p *pen) appendWrapped(dst []byte, text string, column, indent int) []byte {
	if column+len(text) <= p.width {
		return append(dst, text...)
	}
	first := true
	for word := range strings.SplitSeq(text, " ") {
		width := len(word)
		if !ascii.Only(word) {
			width = uniseg.StringWidth(word)
		}
		switch {
		case first:
			first = false
		case column+1+width > p.width && !strings.HasPrefix(word, "KiB") && !strings.HasPrefix(word, "MiB"): // a unit stays with its number
			dst = append(append(dst, '\n'), spaces[:indent]...)
			column = indent
		default:
			dst = append(dst, ' ')
			column++
		}
		dst = append(dst, word...)
		column += width
	}
	return dst
}

func (p *pen) paint(s string, attributes ...color.Attribute) string {
	if !p.color || s == "" {
		return s
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(s)
}

func severityColor(s rules.Severity) color.Attribute {
	switch s {
	case rules.Danger:
		return color.FgRed
	case rules.Caution:
		return color.FgYellow
	default:
		return color.Reset
	}
}
