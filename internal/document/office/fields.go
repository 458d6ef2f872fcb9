package office

import (
	"slices"

	"example.com/urlbot/internal/document/office/field"
)

// An openField is one of Word's fields: a code, then the result that is shown. Marks between
// runs bound them, so they need not nest with the elements.
type openField struct {
	code, result []byte
	inResult     bool
}

func (w *walker) fieldChar(mark string) {
	switch n := len(w.fields); {
	case mark == "begin" && n == maxDepth:
		w.fail(errDeep)
	case mark == "begin":
		w.fields = append(w.fields, openField{})
	case mark == "separate" && n > 0:
		w.fields[n-1].inResult = true
	case mark == "end" && n > 0:
		w.endField()
	}
}

// writeCode adds to the innermost unfinished code, of which the result of a field inside it is a part.
func (w *walker) writeCode(text string) (ok bool) {
	for i := range slices.Backward(w.fields) {
		if f := &w.fields[i]; !f.inResult {
			f.code = append(f.code, text...)
			return true
		}
	}
	return false
}

func (w *walker) writeResult(text string) {
	w.writeCode(text)
	for i := range w.fields {
		if f := &w.fields[i]; f.inResult {
			f.result = w.extend(f.result, text)
		}
	}
}

func (w *walker) endField() {
	f := w.fields[len(w.fields)-1]
	w.fields = w.fields[:len(w.fields)-1]
	w.link(w.fieldLink(string(f.code)), string(f.result))
}

// fieldLink returns the target of a hyperlink, which awaits its label, and reports any other field.
func (w *walker) fieldLink(code string) (href string) {
	switch kind, target := field.Target(code); kind {
	case field.Hyperlink:
		return outside(target)
	case field.DDE:
		w.add(Item{Where: string(kind), Href: target})
		w.add(Item{Where: string(kind), Text: code})
	case "":
		w.aside(code)
	default:
		w.add(Item{Where: string(kind), Href: target})
	}
	return ""
}
