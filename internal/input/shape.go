package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// head returns the first input that arrives. It consumes nothing.
func (t *Text) head() []byte {
	if len(t.pending) == 0 {
		t.pending = t.fill(t.pending)
	}
	return t.pending
}

const unpack = "unpack it first"

var notText = []struct{ magic, what, fix string }{
	{"\x1f\x8b", "compressed with gzip", "pipe it through zcat"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd", unpack},
	{"\xfd7zXZ", "compressed with xz", unpack},
	{"BZh91AY", "compressed with bzip2", unpack},
	{"7z\xbc\xaf", "a 7z archive", unpack},
	{"Rar!\x1a", "a RAR archive", unpack},
	{"PK\x03\x04", "a zip archive or an office file", "unpack it, or save it as text"},
	{"\xd0\xcf\x11\xe0", "an Outlook .msg or an office file", "save it as .eml or as text"},
	{"%PDF-", "a PDF", "convert it to text, for example with pdftotext"},
	{"\x89PNG", "an image", "give the link as text"},
	{"\xff\xd8\xff", "an image", "give the link as text"},
}

// CheckIsText fails for input in which a search would find nothing, whatever links it holds.
func (t *Text) CheckIsText() error {
	head := string(t.head()[:min(len(t.pending), 512)])
	for _, kind := range notText {
		if strings.HasPrefix(head, kind.magic) {
			return fmt.Errorf("the input is %s, not text: %s", kind.what, kind.fix)
		}
	}
	// A log may have a stray NUL, or a run of them after a crash. UTF-16 has one in each letter.
	if runs := len(strings.FieldsFunc(head, func(r rune) bool { return r == 0 })); runs > 3 && runs > len(head)/4 {
		return errors.New("the input is binary, or UTF-16 with no byte order mark: save it as UTF-8 text")
	}
	return nil
}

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
		if len(titles) > 1 && (!slices.ContainsFunc(titles, isNoTitle) || named && table.Fields(second) != nil) {
			return table
		}
	}
	return Table{}
}

func isNoTitle(field string) bool {
	return field == "" || !isLetter(rune(field[0])) || strings.ContainsAny(field, ".:/=") || strings.Count(field, " ") > 3
}

// Fields returns the fields of a line, or nil unless it has one for each column.
func (t Table) Fields(line []byte) []string {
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
