package document

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"example.com/urlbot/internal/fixture"
)

func zipped(header zip.FileHeader, data string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	create := w.CreateHeader
	if header.UncompressedSize64 > 0 {
		create = w.CreateRaw
	}
	entry, _ := create(&header)
	_, _ = entry.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

func TestFormatsNest(t *testing.T) {
	code := base64.StdEncoding.EncodeToString(fixture.File(t, "files/code.png"))
	invitation := "BEGIN:VCALENDAR\nATTACH;ENCODING=BASE64;X-FILENAME=c.png:" + code
	for source, data := range map[string]string{
		"a, b.html, QR code":        zipped(zip.FileHeader{Name: "b.html"}, `<img src="data:image/png;base64,`+code+`">`),
		"a, b.ics, c.png, QR code":  "From: a@a.example\nContent-Type: text/plain; name=b.ics\n\n" + invitation,
		"a, QR code":                `<svg><image href="data:image/png;base64,` + code + `"/></svg>`,
		"a, b.pdf, page 1, QR code": zipped(zip.FileHeader{Name: "b.pdf"}, string(fixture.File(t, "files/drawn.pdf"))),
		"a, b.url":                  zipped(zip.FileHeader{Name: "b.url"}, "[InternetShortcut]\r\nURL=file://micros0ft-login.com@80/a\r\n"),
	} {
		if fixture.IsSlow(fixture.Case{File: source}) {
			continue
		}
		doc := open("a", data)
		if len(doc.Unread) > 0 || !slices.ContainsFunc(doc.Pieces, func(p Piece) bool { return p.Source == source && strings.Contains(p.Text+p.Href, "micros0ft") }) {
			t.Errorf("%s: got %.300v, %q", source, doc.Pieces, doc.Unread)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	deep := "hello"
	for range maxDepth + 1 {
		deep = zipped(zip.FileHeader{Name: "z"}, deep)
	}
	for want, data := range map[string]string{
		"limit of 200 MiB":                           zipped(zip.FileHeader{Name: "b", UncompressedSize64: 1 << 40}, "x"),
		"limit of 25 MiB":                            zipped(zip.FileHeader{Name: "b"}, strings.Repeat("a", maxUnpackedText+1)),
		"limit of 20 levels":                         deep,
		`"a, b" was not read in full: it is locked`:  zipped(zip.FileHeader{Name: "b", Flags: 1}, "x"),
		`"a, b" was not read in full: it is damaged`: zipped(zip.FileHeader{Name: "b", UncompressedSize64: 2, CompressedSize64: 5}, "longer"),
		"application/x-7z-compressed":                "7z\xbc\xaf\x27\x1c\x00",
		"not the text in pictures":                   string(fixture.File(t, "files/no-code.png")),
		"does not draw it":                           `<svg><path d="M0 0h1v1z"/></svg>`,
	} {
		if doc := open("a", data); !strings.Contains(strings.Join(doc.Unread, ""), want) {
			t.Errorf("no %q in %q", want, doc.Unread)
		}
	}
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if doc := Open(late, "a", []byte("hello"), ""); !strings.Contains(strings.Join(doc.Unread, ""), "limit of 20 s") {
		t.Errorf("got %q", doc.Unread)
	}
}
