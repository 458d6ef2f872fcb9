package office

import (
	"cmp"
	"strconv"
	"strings"
)

type formula struct {
	source string
	at     position
	shift  position // from the cell that it was written for
}

// A value is as much of an expression's text as could be worked out.
type value struct {
	text    string
	partial bool
}

type joiner struct {
	text    []byte
	partial bool
}

func (j *joiner) add(v value) {
	j.text = append(j.text, v.text...)
	if v.partial {
		j.text, j.partial = append(j.text, ' '), true // closing the gap could make up a host
	}
}

func (j *joiner) value() value { return value{string(j.text), j.partial} }

// An evaluator works out what it takes to spell an address: strings, cells of the same sheet,
// and the ways of joining them.
type evaluator struct {
	*walker
	formula
	rest string
}

// addFormula passes over arithmetic, which is most of them.
func (w *walker) addFormula(source string) {
	upper := strings.ToUpper(source)
	links := strings.Contains(upper, "HYPERLINK") || strings.Contains(upper, "WEBSERVICE") || strings.Contains(upper, "IMAGE")
	if !links && !strings.ContainsAny(source, `"|&`) {
		return
	}
	f := formula{source: source, at: w.cell.at}
	w.formulas = append(w.formulas, f)
	if links && w.cell.fill != "" {
		w.filled[w.cell.fill] = f
	}
}

func (w *walker) evaluateFormulas() {
	for _, f := range w.formulas {
		e := evaluator{walker: w, formula: f, rest: f.source}
		for e.rest != "" {
			results := e.arguments(0)
			if saved := w.cells[f.at]; saved.partial || saved.text != results[0].text {
				e.discard(results)
			}
			if f.at != (position{}) && !results[0].partial { // a saved result may be missing, or lie
				w.cells[f.at] = results[0]
			}
		}
	}
}

// arguments reads expressions up to and including a closing bracket.
func (e *evaluator) arguments(depth int) (args []value) {
	var sum joiner
	for {
		c := byte(')')
		if e.rest != "" {
			c = e.rest[0]
		}
		switch c {
		case ',', ';', ')':
			e.rest = e.rest[min(1, len(e.rest)):]
			args = append(args, sum.value())
			if c == ')' {
				return args
			}
			sum = joiner{}
		case '&', ' ', '\t', '\r', '\n':
			e.rest = e.rest[1:]
		default:
			sum.add(e.operand(depth))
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
	return e.lookUp(word)
}

func (e *evaluator) lookUp(ref string) value {
	at := positionOf(ref)
	if at == (position{}) {
		return value{partial: true}
	}
	if ref[0] != '$' {
		at.column += e.shift.column
	}
	if !strings.Contains(ref[1:], "$") {
		at.row += e.shift.row
	}
	if v := e.cells[at]; e.afford(len(v.text)) {
		return v
	}
	return value{partial: true}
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
		var sum joiner
		for _, arg := range args {
			sum.add(arg)
		}
		return sum.value()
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
			break
		}
		if function != "HYPERLINK" {
			last = value{}
		} else if last.partial {
			last.text = cmp.Or(e.cells[e.at].text, last.text)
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
