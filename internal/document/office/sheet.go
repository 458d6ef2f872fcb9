package office

import (
	"cmp"
	"strconv"
	"strings"
)

// A sheet is kept until its end, since links and formulas refer to its cells.
type sheet struct {
	cell     cell
	cells    map[string]string // by reference, such as "A1"
	formulas []formula
}

type cell struct{ ref, kind, value string }

// A sharedString is reported once, at the first cell that shows it.
type sharedString struct {
	text string
	used bool
}

func (w *walker) endCell(inline string) {
	text, fresh := cmp.Or(inline, w.cell.value), inline != "" || w.cell.kind == "str" || hasAddress(w.cell.value)
	if w.cell.kind == "s" && w.cell.value != "" {
		i, err := strconv.Atoi(strings.TrimSpace(w.cell.value))
		if err == nil && 0 <= i && i < len(w.shared) {
			s := &w.shared[i]
			text, fresh, s.used = s.text, !s.used, true
		} else {
			w.fail(errDamaged)
		}
	}
	if text != "" {
		w.cells[w.cell.ref] = text
	}
	if fresh {
		w.add(Item{Where: w.where, Text: text})
	}
	w.cell = cell{}
}

// headerText removes codes such as &C, for centred, which would stick to an address.
func headerText(header string) string {
	var text strings.Builder
	for {
		before, code, _ := strings.Cut(header, "&")
		text.WriteString(before)
		if code == "" {
			return text.String()
		}
		header = code[1:]
		if code[0] == '&' {
			text.WriteByte('&')
		} else {
			text.WriteByte(' ')
		}
	}
}
