package lines

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/urlbot/internal/core"
)

type part struct {
	Number int
	Text   string
}

func collect(lines iter.Seq[Line], parts *[]part) {
	for line := range lines {
		*parts = append(*parts, part{line.Number, string(line.Text)})
	}
}

func readParts(r io.Reader, maxLine int) (all []part, err error) {
	text := NewText(r, maxLine)
	text.CanCut = core.New(core.Config{}).CanCut
	err = Map(text, collect, func(parts *[]part) error {
		all, *parts = append(all, *parts...), nil
		return nil
	})
	return all, err
}

func TestTextAsWindowsSavesIt(t *testing.T) {
	const crlf = "café\r\n\r\nlast"
	want := []part{{1, "café"}, {2, ""}, {3, "last"}}
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{"café\n\nlast\n", crlf, "\ufeff" + crlf, little, big} {
		got, err := readParts(iotest.OneByteReader(strings.NewReader(text)), 100)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: error %v\n%s", text, err, diff)
		}
	}
}

func TestMapKeepsOrderAndNumbers(t *testing.T) {
	var text strings.Builder
	const n = 200_000
	for i := range n {
		fmt.Fprintln(&text, i+1)
	}
	got, err := readParts(strings.NewReader(text.String()), 100)
	if err != nil || len(got) != n {
		t.Fatalf("got %d lines, error %v", len(got), err)
	}
	for i, p := range got {
		if p != (part{i + 1, fmt.Sprint(i + 1)}) {
			t.Fatalf("line %d is %v", i+1, p)
		}
	}
}

func TestLongLinesAreCutBetweenLinks(t *testing.T) {
	const link, n = "https://pat:FAKEpassword@a.example/path", 40_000
	for _, separator := range []string{" ", `","`, ","} {
		got, err := readParts(strings.NewReader(strings.Repeat(link+separator, n)+"\nnext"), blockSize)
		if err != nil {
			t.Fatal(err)
		}
		whole := 0
		for _, p := range got[:len(got)-1] {
			whole += strings.Count(p.Text, link)
			if p.Number != 1 || len(p.Text) > 3*blockSize {
				t.Errorf("separator %q: a part of line %d has %d bytes", separator, p.Number, len(p.Text))
			}
		}
		if last := got[len(got)-1]; whole != n || last != (part{2, "next"}) {
			t.Errorf("separator %q: %d of %d links are whole, then %v", separator, whole, n, last)
		}
	}
}

func TestMapAnswersBeforeInputEnds(t *testing.T) {
	r, w := io.Pipe()
	go fmt.Fprint(w, "first\nsec")
	stop := errors.New("seen")
	err := Map(NewText(r, 100), collect, func(parts *[]part) error {
		if diff := cmp.Diff([]part{{1, "first"}}, *parts); diff != "" {
			t.Error(diff)
		}
		return stop
	})
	if !errors.Is(errors.Join(err, w.Close()), stop) {
		t.Errorf("got %v", err)
	}
}

func TestMapReportsAReadErrorAfterTheLinesBeforeIt(t *testing.T) {
	broken := errors.New("disk")
	got, err := readParts(io.MultiReader(strings.NewReader("first\n"), iotest.ErrReader(broken)), 100)
	if len(got) != 1 || !errors.Is(err, broken) {
		t.Errorf("got %v, error %v", got, err)
	}
}

func TestAPanicDoesNotQuoteTheInput(t *testing.T) {
	err := Map(NewText(strings.NewReader("FAKEsecret\n"), 100), func(lines iter.Seq[Line], _ *int) {
		for line := range lines {
			panic(string(line.Text))
		}
	}, func(*int) error { return nil })
	crash, ok := errors.AsType[PanicError](err)
	if !ok || strings.Contains(crash.Error()+string(crash.Stack), "FAKEsecret") {
		t.Errorf("got %v\n%s", err, crash.Stack)
	}
}

func FuzzTextLosesNothing(f *testing.F) {
	f.Add("one\ntwo three four five\n\nhttps://a.example/", uint8(4))
	f.Fuzz(func(t *testing.T, text string, maxLine uint8) {
		text = "text" + strings.ReplaceAll(text, "\r", "")
		var got []part
		err := Map(NewText(iotest.OneByteReader(strings.NewReader(text)), 2+int(maxLine)), collect, func(parts *[]part) error {
			got, *parts = append(got, *parts...), nil
			return nil
		})
		lines := make([]string, got[len(got)-1].Number)
		for _, p := range got {
			lines[p.Number-1] += p.Text
		}
		if joined := strings.Join(lines, "\n"); err != nil || joined != strings.TrimSuffix(text, "\n") {
			t.Errorf("got %q, error %v", joined, err)
		}
	})
}
