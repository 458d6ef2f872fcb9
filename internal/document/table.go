package document

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
)

// A Table is the shape of a CSV file. The zero value is that of any other text.
type Table struct {
	comma   byte
	columns int
}

// TableOf returns the shape that a file's title row gives it. A file that is named as CSV needs no titles
// if its first two rows agree.
func TableOf(head []byte, named bool) Table {
	first, rest, _ := bytes.Cut(bytes.TrimLeft(head, "\r\n"), []byte("\n"))
	second, _, _ := bytes.Cut(rest, []byte("\n"))
	for _, comma := range []byte(",;") {
		titles := splitRow(first, comma)
		table := Table{comma: comma, columns: len(titles)}
		if len(titles) > 1 && (!slices.ContainsFunc(titles, isNoTitle) || named && table.commaOf(second) != 0) {
			return table
		}
	}
	return Table{}
}

func isNoTitle(field string) bool {
	return field == "" || !ascii.IsLetter(field[0]) || strings.ContainsAny(field, ".:/=") || strings.Count(field, " ") > 3
}

// commaOf returns the separator of a line, or 0 unless it has a field for each column.
func (t Table) commaOf(line []byte) byte {
	if t.columns > 0 && len(splitRow(line, t.comma)) == t.columns {
		return t.comma
	}
	return 0
}

func splitRow(line []byte, comma byte) []string {
	if bytes.IndexByte(line, '"') < 0 { // a csv.Reader costs 4 KiB
		return strings.Split(string(line), string(comma))
	}
	r := csv.NewReader(bytes.NewReader(line))
	r.Comma = rune(comma)
	fields, err := r.Read()
	if err != nil {
		return nil
	}
	return fields
}
