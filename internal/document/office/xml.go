package office

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// tokens yields raw tokens, for which the decoder keeps no stack. Names go by their local part
// alone, which is the same in the strict and the transitional format.
func (r *reader) tokens(data []byte) iter.Seq[xml.Token] {
	return func(yield func(xml.Token) bool) {
		decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
		decoder.Strict = false
		declared := false // each further declaration would stack another reader
		decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
			if declared || strings.HasPrefix(strings.ToLower(label), "utf-16") {
				return input, nil
			}
			declared = true
			return charset.NewReaderLabel(label, input)
		}
		for depth := 0; ; {
			token, err := decoder.RawToken()
			if err != nil {
				if !errors.Is(err, io.EOF) || depth > 0 {
					r.fail(errDamaged)
				}
				return
			}
			switch e := token.(type) {
			case xml.StartElement:
				if e.Name.Local != "br" { // Excel's VML leaves it open
					depth++
				}
			case xml.EndElement:
				if e.Name.Local != "br" {
					depth--
				}
			}
			if !yield(token) {
				return
			}
		}
	}
}

func attr(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name && a.Name.Space != "xmlns" {
			return a.Value
		}
	}
	return ""
}
