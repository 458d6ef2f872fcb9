package input

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
)

// A Table is the shape of a CSV file. The zero value is that of any other text.
type Table struct {
	comma   rune
	columns int
}

// Table returns the shape that t's title row gives it. A file that is named as CSV needs no titles
// if its first two rows agree. It consumes nothing.
func (t *Text) Table(named bool) Table {
	first, rest, _ := bytes.Cut(bytes.TrimLeft(t.head(), "\r\n"), []byte("\n"))
	second, _, _ := bytes.Cut(rest, []byte("\n"))
	for _, comma := range ",;" {
		titles := splitRow(first, comma)
		table := Table{comma: comma, columns: len(titles)}
		if len(titles) > 1 && (!slices.ContainsFunc(titles, isNoTitle) || named && table.fields(second) != nil) {
			return table
		}
	}
	return Table{}
}

func isNoTitle(field string) bool {
	return field == "" || !isLetter(rune(field[0])) || strings.ContainsAny(field, ".:/=") || strings.Count(field, " ") > 3
}

// fields returns the fields of a line, or nil unless it has one for each column.
func (t Table) fields(line []byte) []string {
	if t.columns > 0 {
		if fields := splitRow(line, t.comma); len(fields) == t.columns {
			return fields
		}
	}
	return nil
}

func splitRow(line []byte, comma rune) []string {
	if bytes.IndexByte(line, '"') < 0 { // a csv.Reader costs 4 KiB
		return strings.Split(string(line), string(comma))
	}
	r := csv.NewReader(bytes.NewReader(line))
	r.Comma = comma
	fields, err := r.Read()
	if err != nil {
		return nil
	}
	return fields
}

// withoutAddresses empties the columns of a line that are plain e-mail addresses.
func (t Table) withoutAddresses(line string) string {
	columns := strings.Split(line, string(t.comma))
	for i, column := range columns {
		if strings.Count(column, "@") == 1 && !strings.ContainsAny(column, `/\?#:"`) {
			columns[i] = ""
		}
	}
	return strings.Join(columns, string(t.comma))
}
