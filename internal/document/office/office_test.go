package office

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/urlbot/internal/fixture"
)

const lure = "https://lure.example/"

func part(name, data string) Part { return Part{name, []byte(data)} }

// rels takes a kind and a target for each relation, and numbers them from r1.
func rels(name string, pairs ...string) Part {
	var list string
	for i := 0; i < len(pairs); i += 2 {
		mode := "Internal"
		if strings.Contains(pairs[i+1], ":") {
			mode = "External"
		}
		list += fmt.Sprintf(`<Relationship Id="r%d" Type="http://schemas.example/%s" Target="%s" TargetMode="%s"/>`, i/2+1, pairs[i], pairs[i+1], mode)
	}
	return part(name, "<Relationships>"+list+"</Relationships>")
}

func word(body string, more ...string) []Part {
	return []Part{
		part("word/document.xml", `<w:document xmlns:w="http://schemas.example/main">`+body+`</w:document>`),
		rels("word/_rels/document.xml.rels", more...),
	}
}

func excel(cells string, more ...string) []Part {
	return []Part{
		part("xl/s.xml", "<worksheet>"+cells+"</worksheet>"),
		rels("xl/_rels/s.xml.rels", more...),
		part("xl/workbook.xml", `<workbook><sheet/><sheet name="Secret" r:id="r1"/></workbook>`),
		rels("xl/_rels/workbook.xml.rels", "worksheet", "/xl/S.xml"),
	}
}

func run(text string) string  { return "<w:r><w:t>" + text + "</w:t></w:r>" }
func code(text string) string { return "<w:r><w:instrText>" + text + "</w:instrText></w:r>" }
func mark(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }

func utf16(text string) string {
	text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return text
}

var cases = []struct {
	name  string
	parts []Part
	want  []Item
	err   error
}{
	{
		name:  "anchor",
		parts: word(`<w:p>`+run("Go ")+`<w:hyperlink r:id="r1" w:anchor="x">`+run("he")+run("re")+`</w:hyperlink></w:p>`, "hyperlink", lure),
		want:  []Item{{"", "here", lure + "#x"}, {"", "Go here", ""}},
	}, {
		name: "field over runs, around another",
		parts: word(`<w:p>` + mark("begin") + code(`HYPER`) + code(`LINK "https://`) + mark("begin") + code("REF x") + mark("separate") +
			code("lure") + mark("end") + code(`.example/"`) + mark("separate") + run("pay") + mark("end") + `</w:p>`),
		want: []Item{{"", "pay", lure}, {"", "pay", ""}},
	}, {
		name:  "simple fields",
		parts: word(`<w:p><w:fldSimple w:instr="HYPERLINK ` + lure + `">` + run("pay") + `</w:fldSimple><w:fldSimple w:instr="INCLUDEPICTURE ` + lure + `"/></w:p>`),
		want:  []Item{{"", "pay", lure}, {"remote picture", "", lure}, {"", "pay", ""}},
	}, {
		name:  "DDE field left open",
		parts: word(mark("begin") + code("DDE app topic")),
		want:  []Item{{"DDE field", "", "app"}, {"DDE field", "DDE app topic", ""}},
	}, {
		name:  "text box and deletion within an address",
		parts: word(`<w:p>` + run("https://lu") + `<w:p>` + run("box") + `</w:p><w:delText>old</w:delText>` + run("re.example/") + `</w:p>`),
		want:  []Item{{"", "box", ""}, {"", "old", ""}, {"", lure, ""}},
	}, {
		name:  "header under any name, in UTF-16, and a template",
		parts: append(word("", "header", "../a.png", "attachedTemplate", lure), part("a.png", utf16(`<?xml version="1.0" encoding="UTF-16"?><p><t>é</t></p>`))),
		want:  []Item{{"header", "é", ""}, {"remote template", "", lure}},
	}, {
		name: "cell as label",
		parts: append(excel(`<c r="B2" t="s"><v>1</v></c><c r="B3"><v>7</v></c><hyperlink ref="B2:B3" r:id="r1"/><oddFooter>&amp;C&amp;"Arial,Bold"&amp;12&amp;KFF0000`+lure+`</oddFooter>`, "hyperlink", lure),
			part("xl/sharedStrings.xml", `<sst><si><t>spare</t></si><si><r><t>p</t></r><r><t>_x0061_y</t></r></si></sst>`)),
		want: []Item{{"sheet 2", "pay", ""}, {"sheet 2", "pay", lure}, {"sheet 2", lure, ""}, {"", "spare", ""}},
	}, {
		name:  "formulas",
		parts: excel(`<c r="A1"><f>"lu"&amp;"re"</f></c><c r="A2"><f>IF(1,HYPERLINK("https:"&amp;CONCATENATE("//",$A$1,CHAR(46))&amp;"example/","a ""b"""))</f></c><c><f>_xlfn.WEBSERVICE("` + lure + `")</f></c>`),
		want:  []Item{{"sheet 2", `a "b"`, lure}, {"sheet 2", "", lure}},
	}, {
		name:  "formula filled down",
		parts: excel(`<c r="A1"><v>1</v></c><c r="B1"><f t="shared" si="0">HYPERLINK("` + lure + `"&amp;A1&amp;A$1,"go")</f></c><c r="A2"><v>2</v></c><c r="B2"><f t="shared" si="0"/></c>`),
		want:  []Item{{"sheet 2", "go", lure + "11"}, {"sheet 2", "go", lure + "21"}},
	}, {
		name:  "formula beyond reach",
		parts: excel(`<c><f>HYPERLINK("` + lure + `"&amp;Other!A1&amp;"x")</f></c>`),
		want:  []Item{{"sheet 2", lure + " x", ""}},
		err:   errFormula,
	}, {
		name: "slide",
		parts: []Part{
			part("ppt/s.xml", `<p:sld><p:sp><p:cNvPr><a:hlinkClick r:id="r2"/></p:cNvPr><a:p><a:r><a:rPr><a:hlinkClick r:id="r1"/></a:rPr><a:t>pa</a:t></a:r>`+
				`<a:r><a:rPr><a:hlinkClick r:id="r1"/></a:rPr><a:t>y</a:t></a:r><a:r><a:t> now</a:t></a:r></a:p></p:sp></p:sld>`),
			rels("ppt/_rels/s.xml.rels", "hyperlink", lure, "hyperlink", lure+"shape"),
			part("ppt/presentation.xml", `<p:presentation><p:sldId id="256" r:id="r1"/></p:presentation>`),
			rels("ppt/_rels/presentation.xml.rels", "slide", "s.xml"),
		},
		want: []Item{{"slide 1", "pay", lure}, {"slide 1", "pay now", ""}, {"slide 1", "pay now", lure + "shape"}},
	}, {
		name:  "OpenDocument",
		parts: []Part{part("content.xml", `<office:document-content><text:p>Go<text:s/><text:a xlink:href="`+lure+`">he<text:span>re</text:span></text:a></text:p></office:document-content>`)},
		want:  []Item{{"", "here", lure}, {"", "Go here", ""}},
	}, {
		name:  "cut short",
		parts: []Part{part("a.xml", "<p><t>kept</t><t")},
		want:  []Item{{"", "kept", ""}},
		err:   errDamaged,
	}, {
		name:  "deep",
		parts: word(strings.Repeat("<p>", 50) + run("kept") + strings.Repeat("</p>", 50)),
		want:  []Item{{"", "kept", ""}},
		err:   errDeep,
	},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			items, files, err := Read(c.parts)
			if diff := cmp.Diff(c.want, items); diff != "" || files != nil || !errors.Is(err, c.err) {
				t.Errorf("files %q, error %v, items:\n%s", files, err, diff)
			}
		})
	}
}

func TestFiles(t *testing.T) {
	want := []Part{part("word/chunk.xml", "<html>"), part("word/media/a.png", "PNG"), part("word/vbaProject.bin", "macro")}
	_, files, _ := Read(slices.Concat(word("", "aFChunk", "chunk.xml", "font", "f.bin", "font", "media/a.png", "image", "media/a.png"),
		want, []Part{part("word/f.bin", "font"), part("docProps/thumbnail.jpeg", "JPEG"), part("word/", "")}))
	if diff := cmp.Diff(want, files); diff != "" {
		t.Error(diff)
	}
}

func TestRepetitionIsBounded(t *testing.T) {
	long := strings.Repeat("a", 1<<16)
	for _, parts := range [][]Part{
		word(strings.Repeat(`<w:hyperlink r:id="r1"/>`, 1000), "hyperlink", lure+long),
		excel(`<c r="A1"><v>` + long + `</v></c><c><f>` + strings.Repeat("A1&amp;", 1000) + `</f></c>`),
	} {
		if _, _, err := Read(parts); !errors.Is(err, errRepeats) {
			t.Errorf("error %v", err)
		}
	}
}

func TestSamples(t *testing.T) {
	for name, want := range map[string][]string{
		"plain.docx": nil,
		"link.docx":  {"https://lure.example/p"},
		"link.xlsx":  {"https://micros0ft-login.com/verify?id=7"},
	} {
		data := fixture.Shared(t, "cases/files/"+name)
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		var parts []Part
		var names, hrefs []string
		for _, f := range archive.File {
			data, _ := fs.ReadFile(archive, f.Name)
			parts, names = append(parts, Part{f.Name, data}), append(names, f.Name)
		}
		items, files, err := Read(parts)
		for _, item := range items {
			if item.Href != "" {
				hrefs = append(hrefs, item.Href)
			}
		}
		if !Is(names) || !slices.Equal(hrefs, want) || files != nil || err != nil {
			t.Errorf("%s: %q, %d files, error %v", name, items, len(files), err)
		}
	}
}

func TestIs(t *testing.T) {
	if Is([]string{"content.xml", "word/document.xml"}) || !Is([]string{"mimetype", "content.xml"}) {
		t.Error("it takes both a manifest and content")
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(c.parts[0].Data, c.parts[min(1, len(c.parts)-1)].Data)
	}
	f.Fuzz(func(t *testing.T, markup, relations []byte) {
		items, _, _ := Read([]Part{{"a/b.xml", markup}, {"a/_rels/b.xml.rels", relations}, {"xl/sharedStrings.xml", markup}})
		if slices.ContainsFunc(items, func(item Item) bool { return item.Text == "" && item.Href == "" }) {
			t.Errorf("an empty item: %q", items)
		}
	})
}

func FuzzFormula(f *testing.F) {
	f.Add(`IF('a b'!A1>1,HYPERLINK("x"&CONCAT($A$1;CHAR(46)),"""")))`)
	f.Fuzz(func(_ *testing.T, source string) {
		w := walker{reader: &reader{budget: 1 << 20}, sheet: sheet{cells: map[position]value{{1, 1}: {text: "a"}}}}
		w.addFormula(source)
		w.evaluateFormulas()
	})
}
