package pdf

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"os"
	"strings"
	"testing"
)

// build makes a PDF with more entries in its catalog, a page for each of pages,
// and objects numbered from 10. It leaves PDFium to work out where they are.
func build(catalog string, pages []string, objects ...string) []byte {
	var body, kids strings.Builder
	for i, object := range objects {
		fmt.Fprintf(&body, "%d 0 obj\n%s\nendobj\n", 10+i, object)
	}
	for i, page := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", 100+i)
		fmt.Fprintf(&body, "%d 0 obj\n<</Type/Page/Parent 2 0 R%s>>\nendobj\n", 100+i, page)
	}
	return fmt.Appendf(nil, `%%PDF-1.7
1 0 obj <</Type/Catalog/Pages 2 0 R%s>> endobj
2 0 obj <</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 595 842]
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
%strailer <</Root 1 0 R>>
`, catalog, len(pages), &kids, &body)
}

// packed makes a stream of content, repeated.
func packed(entries, content string, times int) string {
	var data bytes.Buffer
	z, _ := zlib.NewWriterLevel(&data, zlib.BestSpeed)
	chunk := []byte(content)
	for range times {
		_, _ = z.Write(chunk)
	}
	_ = z.Close()
	return fmt.Sprintf("<<%s/Filter/FlateDecode/Length %d>>stream\n%s\nendstream", entries, data.Len(), &data)
}

func lines(text ...string) string {
	return packed("", "BT /F 12 Tf 14 TL 50 700 Td ("+strings.Join(text, ")' (")+")' ET", 1)
}

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
