package lines

import (
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/document"
)

func TestSoftBreaksAreJoined(t *testing.T) {
	long := strings.Repeat("x", 48)
	checker, log := core.New(core.Config{}), document.Log{}
	check := func(lines iter.Seq[Line], found *[]part) {
		for line := range lines {
			report := checker.Check(document.Document{Pieces: log.Line(line.Unwrapped(), true)}, core.Options{})
			for _, link := range report.Links {
				*found = append(*found, part{line.Number, link.Destination})
			}
		}
	}
	for text, want := range map[string][]part{
		"hi\n" + long + " and see https://mail-so=\nurce.example/?a=3D1&token=3DFAKE=\nsecret.com\nb.example": {
			{2, "https://mail-source.example/?a=1&token=[hidden]"}, {5, "https://b.example/"},
		},
		long + " and then see example.c=\nom":                       {{1, "https://example.com/"}},
		"1 https://a.example/?q=\n2 https://b.example/?q=\n":        {{1, "https://a.example/?q="}, {2, "https://b.example/?q="}},
		"https://a.example/" + long + "?query=\nhttps://b.example/": {{1, "https://a.example/" + long + "?query="}, {2, "https://b.example/"}},
	} {
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(crlf))} {
			var got []part
			err := Map(NewText(r, blockSize), check, func(found *[]part) error {
				got, *found = append(got, *found...), nil
				return nil
			})
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%q: error %v\n%s", text, err, diff)
			}
		}
	}
}
