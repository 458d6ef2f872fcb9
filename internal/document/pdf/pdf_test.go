package pdf

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func read(ctx context.Context, data []byte) (pages []Page, extras Extras, err error) {
	extras, err = Read(ctx, data, func(p Page) { pages = append(pages, p) })
	return pages, extras, err
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func checkLinkSample(t *testing.T, data []byte) {
	t.Helper()
	pages, extras, err := read(t.Context(), data)
	if err != nil {
		t.Error(err)
	}
	same(t, extras, Extras{})
	same(t, pages, []Page{{
		Number: 1,
		Text:   "Statement for December\nhttps://bank.example/pay",
		Links:  []Link{{"https://lure.example/p", "https://bank.example/pay"}},
	}})
}

// compiled waits for the engine of a process that has run for a while.
func compiled(t testing.TB) {
	t.Helper()
	credit = 0
	if _, _, err := read(t.Context(), sample(t, "text.pdf")); err != nil {
		t.Fatal(err)
	}
}

// This test comes first, so that the others share the engine that it compiles.
func TestChangeOfEngine(t *testing.T) {
	if current != nil {
		t.Skip("the change happens once in a process")
	}
	credit = time.Minute
	checkLinkSample(t, sample(t, "link.pdf"))
	interpreter := current

	credit = 500 * time.Millisecond
	data := build("", []string{"", "/Contents 10 0 R", ""}, packed("", "0 0 m 595 842 l 0 842 l f\n", 20))
	pages, _, err := read(t.Context(), data)
	if err != nil || current == interpreter {
		t.Errorf("error %v, same engine %v", err, current == interpreter)
	}
	var numbers []int
	for _, p := range pages {
		numbers = append(numbers, p.Number)
	}
	same(t, numbers, []int{1, 2, 3})
}

func TestConcurrentUse(t *testing.T) {
	data := sample(t, "link.pdf")
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() { checkLinkSample(t, data) })
	}
	wg.Wait()
}

func TestPicture(t *testing.T) {
	for _, name := range []string{"picture.pdf", "drawn.pdf"} {
		dark := 0
		_, err := Read(t.Context(), sample(t, name), func(p Page) {
			same(t, p.Picture.Bounds(), image.Rect(0, 0, 1785, 2525))
			for _, grey := range p.Picture.(*image.Gray).Pix {
				dark += int(^grey >> 7)
			}
		})
		if err != nil || dark < 20_000 || dark > 500_000 {
			t.Errorf("%s: %d dark pixels, error %v", name, dark, err)
		}
	}
}

func TestOwnerPassword(t *testing.T) {
	pages, extras, err := read(t.Context(), sample(t, "owner.pdf"))
	if err != nil || len(pages) != 1 {
		t.Fatal(pages, err)
	}
	same(t, pages[0].Links, []Link{{Href: "https://lure.example/p"}})
	same(t, extras.Links, []Link{{Href: "https://open.example/"}})
}

func TestActionsAndFiles(t *testing.T) {
	pages, extras, err := read(t.Context(), build(
		`/OpenAction<</S/URI/URI(https://open.example/\(a\))/Next[<</S/JavaScript/JS 10 0 R>>]>>/Outlines<</First 11 0 R>>
		/Names<</EmbeddedFiles<</Names[(a)<</F(a.txt)/EF<</F 12 0 R>>>>]>>/JavaScript<</Names[(s)<</S/JavaScript/JS<FEFF00E9>>>]>>>>`,
		[]string{`/Annots[null
			<</Subtype/Link/A<</S/Launch/F(run.exe)>>>>
			<</Subtype/Link/A<</S/GoToR/F(other.pdf)>>>>
			<</Subtype/Widget/A<</S/SubmitForm/F<</FS/URL/F(https://form.example/)>>>>>>
			<</Subtype/FileAttachment/FS<</F(b.txt)/EF<</F 12 0 R>>>>>>]`},
		packed("", "go()", 1),
		"<</Title(Loop)/Next 11 0 R/A<</S/URI/URI(https://mark.example/)>>>>",
		packed("", "hello", 1),
	))
	if err != nil {
		t.Fatal(err)
	}
	same(t, pages[0].Links, []Link{{Href: "run.exe"}, {Href: "other.pdf"}})
	same(t, extras, Extras{
		Files:   []File{{"b.txt", []byte("hello")}, {"a.txt", []byte("hello")}},
		Scripts: []string{"é", "go()"},
		Links:   []Link{{"https://mark.example/", "Loop"}, {Href: "https://open.example/(a)"}, {Href: "https://form.example/"}},
	})
}

func TestActionInObjectStream(t *testing.T) {
	data := []byte("%PDF-1.7\n")
	index := []byte{0, 0, 0}
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R/OpenAction 5 0 R>>",
		"<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R>>",
		packed("/Type/ObjStm/N 1/First 4", "5 0 <</S/#55RI/URI(https://open.example/)>>", 1),
	} {
		index = binary.BigEndian.AppendUint16(append(index, 1), uint16(len(data)))
		data = fmt.Appendf(data, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	index = append(index, 2, 0, 4) // object 5 is inside object 4
	data = fmt.Appendf(data, "6 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF\n",
		packed("/Type/XRef/Size 6/W[1 2 0]/Root 1 0 R", string(index), 1), len(data))

	_, extras, err := read(t.Context(), data)
	if err != nil {
		t.Error(err)
	}
	same(t, extras.Links, []Link{{Href: "https://open.example/"}})
}

func TestWrappedURLs(t *testing.T) {
	for _, c := range []struct{ first, second, between string }{
		{"Pay at https://bank.example/log-", "in today", ""},
		{"Pay at https://bank.example/ver", "ify?id=7", ""},
		{"Pay at https://bank.example/?to=", "https://lure.example", "\n"},
		{"Pay at https://bank.", "example/pay", ""},
		{"Pay at https://bank.example", ".lure.example/pay", ""},
		{"Pay at https://bank.example/pay", "today", "\n"},
		{"Pay at https://bank.example", "and/or call", "\n"},
		{"Pay at https://bank.example/", "https://other.example/", "\n"},
		{"Pay this", "and/or that", "\n"},
	} {
		pages, _, err := read(t.Context(), build("", []string{"/Contents 10 0 R"}, lines(c.first, c.second)))
		if err != nil {
			t.Fatal(err)
		}
		same(t, pages[0].Text, c.first+c.between+c.second)
	}
}

func TestLimits(t *testing.T) {
	const draws = "/Contents 10 0 R/Resources<</XObject<</I 11 0 R>>>>"
	zeros := strings.Repeat("\x00", 1<<20)
	for _, c := range []struct {
		name  string
		data  func() []byte
		pages int
		err   error
	}{
		{"locked", func() []byte { return sample(t, "locked.pdf") }, 0, errLocked},
		{"empty", func() []byte { return nil }, 0, errDamaged},
		{"cut short", func() []byte { return sample(t, "link.pdf")[:200] }, 0, errDamaged},
		{"many pages", func() []byte { return build("", slices.Repeat([]string{""}, maxPages+1)) }, maxPages, errPages},
		{"giant page", func() []byte {
			return build("", []string{"/MediaBox[0 0 9999999 9999999]/Contents 10 0 R"}, packed("", "0 0 99999 99999 re f", 1))
		}, 1, nil},
		{"giant image", func() []byte {
			return build("", []string{draws, ""}, packed("", "500 0 0 500 0 0 cm /I Do", 1),
				packed("/Subtype/Image/Width 100000/Height 100000/BitsPerComponent 1/ColorSpace/DeviceGray", zeros, 1))
		}, 2, errMemory},
		{"flate bomb", func() []byte { return build("", []string{"/Contents 10 0 R", ""}, packed("", zeros, 200)) }, 1, errMemory},
		{"script bomb", func() []byte {
			return build("/OpenAction<</S/JavaScript/JS 10 0 R>>", []string{""}, packed("", zeros, 17))
		}, 1, errText},
		{"large file", func() []byte {
			return build("/Names<</EmbeddedFiles<</Names[(a)<</F(a)/EF<</F 10 0 R>>>>]>>>>", []string{""}, packed("", zeros, 26))
		}, 1, errFiles},
	} {
		t.Run(c.name, func(t *testing.T) {
			pages, _, err := read(t.Context(), c.data())
			if len(pages) != c.pages || !errors.Is(err, c.err) {
				t.Errorf("got %d pages and %v, want %d and %v", len(pages), err, c.pages, c.err)
			}
			checkLinkSample(t, sample(t, "link.pdf"))
		})
	}
}

func TestDeadlineStopsPDFium(t *testing.T) {
	compiled(t) // so that starting is not what is stopped
	slow := build("", []string{"/Contents 10 0 R"}, packed("", "0 0 m 595 842 l 0 842 l f\n", 20_000))
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	start := time.Now()
	if _, _, err := read(ctx, slow); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) > 3*time.Second {
		t.Errorf("got %v after %v", err, time.Since(start))
	}
	checkLinkSample(t, sample(t, "link.pdf"))
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("1 0 obj\r\n<</A[(a\\))<41> 2 0 R]/Length 1>>stream\r\nx"))
	f.Fuzz(func(_ *testing.T, data []byte) { parse(data) })
}

func BenchmarkRead(b *testing.B) {
	prose := lines(slices.Repeat([]string{"The statement for December is ready, and can be paid at any of our branches."}, 45)...)
	const page = "/Contents[10 0 R 11 0 R]"
	for _, c := range []struct {
		name string
		data []byte
	}{
		{"link", sample(b, "link.pdf")},
		{"picture", sample(b, "picture.pdf")},
		{"two full pages", build("", []string{page, page}, prose, packed("", "50 750 99 9 re f", 1))},
		{"scan", build("", []string{"/Contents 10 0 R/Resources<</XObject<</I 11 0 R>>>>"}, packed("", "595 0 0 842 0 0 cm /I Do", 1),
			packed("/Subtype/Image/Width 1240/Height 1754/BitsPerComponent 8/ColorSpace/DeviceRGB", strings.Repeat("abcdef", 620), 1754))},
	} {
		b.Run(c.name, func(b *testing.B) {
			compiled(b)
			for b.Loop() {
				if _, _, err := read(b.Context(), c.data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestCompilingEarlyHoldsUpNoFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles PDFium once more")
	}
	CompileEarly()
	defer compileEarly.Store(false)
	current, credit = nil, time.Minute
	checkLinkSample(t, sample(t, "link.pdf"))
	interpreter, upcoming := current, next
	if upcoming == nil || upcoming.wait(t.Context()) != nil {
		t.Fatal("nothing was compiled")
	}
	checkLinkSample(t, sample(t, "link.pdf"))
	if current == interpreter || current != upcoming {
		t.Error("the compiled engine was not taken")
	}
}
