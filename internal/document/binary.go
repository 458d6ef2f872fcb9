package document

import (
	"errors"
	"fmt"
	"strings"
)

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

// CheckIsText fails for the start of input in which a search would find nothing, whatever links it holds.
func CheckIsText(start []byte) error {
	head := string(start[:min(len(start), 512)])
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
