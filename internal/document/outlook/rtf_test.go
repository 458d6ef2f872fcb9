package outlook

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

var conversions = []struct{ rtf, html string }{
	{`{\fonttbl{\f0 Arial;}}{\*\generator x}a<b\par \{c\}`, "a&lt;b\r\n<br>{c}"},
	{`{\field{\*\fldinst{HYPER}{LINK "https://a.example/?a&b"}{\*\datafield 00}}{\fldrslt{\ul pay}}} now`, `<a href="https://a.example/?a&amp;b">pay</a> now`},
	{`{\field{\*\fldinst HYPERLINK x\*\datafield 00}{\fldrslt y}}`, `<a href="x">y</a>`},
	{`{\*\template https://a.example/t}`, `<a href="https://a.example/t"></a>`},
	{`{\fonttbl{\f1\fcharset204 A;}}\'e9{\f1\'e9}\u233?\uc0\u-10179\u-8704`, "éйé😀"},
	{`{\*\x\bin2 }}}a`, "a"},
	{`{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt box}}}`, "<br>box"},
	{`\fromhtml1{\*\htmltag <a href="x">}\htmlrtf{\field{\*\fldinst HYPERLINK x}{\fldrslt\htmlrtf0 pay\htmlrtf}}\htmlrtf0{\*\htmltag </a>}`, `<a href="x">pay</a>`},
}

func TestConvert(t *testing.T) {
	for _, c := range conversions {
		if got := convert([]byte(`{\rtf1`+c.rtf+`}`), true); got.html.String() != c.html || got.err != nil {
			t.Errorf("%s: %q, error %v", c.rtf, got.html.String(), got.err)
		}
	}
}

func TestFileThatWrapsHTMLGivesBothReadings(t *testing.T) {
	const rtf = `{\rtf1\fromhtml1{\*\htmltag <a href="x">}\htmlrtf{\field{\*\fldinst HYPERLINK y}}}`
	if got := htmlOf([]byte(rtf)); got != `<a href="y"></a><a href="x">` {
		t.Error(got)
	}
}

func TestReadRTF(t *testing.T) {
	got, err := ReadRTF([]byte(`{\rtf1{\*\shppict{\pict\pngblip 50 4e47}}{\nonshppict{\pict 00}}{\object{\*\objdata 01}}kept`))
	want := &Message{HTML: "kept", Attachments: []Attachment{{Inline: true, Data: []byte("PNG")}, {}}}
	if diff := cmp.Diff(want, got); diff != "" || !errors.Is(err, errDamaged) {
		t.Errorf("error %v, message:\n%s", err, diff)
	}
	if got, err = ReadRTF([]byte(strings.Repeat("{", 2*maxGroups) + "kept")); got.HTML != "kept" || !errors.Is(err, errDeep) {
		t.Errorf("%q, error %v", got.HTML, err)
	}
}

// Six bytes of the primer, a literal, a reference that overlaps itself, and the end.
const compressed = "\x00\x00\x00\x00\x0a\x00\x00\x00LZFu\x00\x00\x00\x00" + "\x0d\x00\x04a\x0d\x51\x0d\x90"

func TestDecompress(t *testing.T) {
	if got, err := decompress([]byte(compressed)); string(got) != `{\rtf1aaaa` || err != nil {
		t.Errorf("%q, error %v", got, err)
	}
	if got, err := decompress([]byte(compressed[:21])); string(got) != `{\rtf1a` || !errors.Is(err, errDamaged) {
		t.Errorf("cut short: %q, error %v", got, err)
	}
}

func FuzzDecompress(f *testing.F) {
	f.Add([]byte(compressed))
	f.Fuzz(func(t *testing.T, data []byte) {
		if rtf, _ := decompress(data); len(rtf) > 8*len(data) {
			t.Errorf("%d bytes became %d", len(data), len(rtf))
		}
	})
}

func FuzzRTF(f *testing.F) {
	for _, c := range conversions {
		f.Add([]byte(c.rtf))
	}
	f.Fuzz(func(t *testing.T, rtf []byte) {
		if html := htmlOf(rtf); !utf8.ValidString(html) {
			t.Errorf("not UTF-8: %q", html)
		}
	})
}

func htmlOf(rtf []byte) string {
	m, _ := ReadRTF(rtf)
	return m.HTML
}
