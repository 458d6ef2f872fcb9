package office

import (
	"cmp"
	"strconv"
	"strings"
)

type formula struct{ source, ref string }

// A value is as much of an expression's text as could be worked out.
type value struct {
	text    string
	partial bool
}

// An evaluator works out what it takes to spell an address: strings, cells of the same sheet,
// and the ways of joining them.
type evaluator struct {
	*walker
	rest  string
	shown string // the result that was saved with the formula
}

func (w *walker) evaluateFormulas() {
	for _, f := range w.formulas {
		e := evaluator{walker: w, rest: f.source, shown: w.cells[f.ref]}
		for e.rest != "" {
			e.discard(e.arguments(0))
		}
	}
}

// arguments reads expressions up to and including a closing bracket.
func (e *evaluator) arguments(depth int) (args []value) {
	var text strings.Builder
	var partial bool
	for {
		c := byte(')')
		if e.rest != "" {
			c = e.rest[0]
		}
		switch c {
		case ',', ';', ')':
			e.rest = e.rest[min(1, len(e.rest)):]
			args = append(args, value{text.String(), partial})
			if c == ')' {
				return args
			}
			text.Reset()
			partial = false
		case '&', ' ', '\t', '\r', '\n':
			e.rest = e.rest[1:]
		default:
			v := e.operand(depth)
			text.WriteString(v.text)
			partial = partial || v.partial
		}
	}
}

func (e *evaluator) operand(depth int) value {
	switch e.rest[0] {
	case '"':
		return value{text: e.quoted(`"`)}
	case '\'': // a sheet's name, or a command for DDE
		e.aside(e.quoted("'"))
		return value{partial: true}
	}
	end := strings.IndexAny(e.rest, "\"'(),;& \t\r\n+-*/^=<>")
	if end < 0 {
		end = len(e.rest)
	}
	word := strings.ToUpper(e.rest[:end])
	rest, isCall := strings.CutPrefix(e.rest[end:], "(")
	e.rest = rest
	switch {
	case isCall && depth < maxDepth:
		return e.call(strings.TrimPrefix(word, "_XLFN."), e.arguments(depth+1))
	case isCall:
		e.fail(errDeep)
		return value{partial: true}
	case word == "": // an operator
		e.rest = e.rest[1:]
		return value{partial: true}
	case strings.Trim(word, "0123456789") == "":
		return value{text: word}
	}
	text, ok := e.cells[strings.ReplaceAll(word, "$", "")]
	if !ok || !e.afford(len(text)) {
		return value{partial: true}
	}
	return value{text: text}
}

// quoted reads a string, in which a doubled quote stands for one.
func (e *evaluator) quoted(quote string) string {
	var text strings.Builder
	for {
		piece, rest, _ := strings.Cut(e.rest[1:], quote)
		text.WriteString(piece)
		if e.rest = rest; !strings.HasPrefix(rest, quote) {
			return text.String()
		}
		text.WriteString(quote)
	}
}

func (e *evaluator) call(function string, args []value) value {
	first, last := args[0], args[len(args)-1]
	switch function {
	case "", "CONCAT", "CONCATENATE":
		var text strings.Builder
		var partial bool
		for _, arg := range args {
			text.WriteString(arg.text)
			partial = partial || arg.partial
		}
		return value{text.String(), partial}
	case "CHAR", "UNICHAR":
		if n, err := strconv.ParseInt(first.text, 10, 32); err == nil && !first.partial {
			return value{text: string(rune(n))}
		}
	case "HYPERLINK", "WEBSERVICE", "IMAGE":
		if strings.HasPrefix(first.text, "#") { // a place in the workbook
			break
		}
		if first.partial {
			e.fail(errFormula)
		}
		if function != "HYPERLINK" {
			last = value{}
		} else if last.partial {
			last.text = cmp.Or(e.shown, last.text)
		}
		e.link(first.text, last.text)
		return value{partial: true}
	}
	e.discard(args)
	return value{partial: true}
}

// discard reports any address among values that go no further.
func (e *evaluator) discard(values []value) {
	for _, v := range values {
		e.aside(v.text)
	}
}
