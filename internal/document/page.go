package document

import (
	"errors"
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// inlinePicture matches a picture that a page carries in a "data:" URL, up to its bytes.
var inlinePicture = table.Regexp(`^data:image/[\w+.-]+(;[\w=-]+)*;base64,`)

// page reads HTML or SVG, with its pictures. One that is not known to be whole may be an excerpt.
func (r *reader) page(at place, source string, isWhole bool) {
	address := r.base
	if isWhole {
		address = "" // a mail has no address of its own
	} else {
		source = undoQuotedPrintable(source)
	}
	p := parsePage(source, isWhole || at.depth > 1)
	before := len(r.Pieces)
	r.add(at, p.resolved(address)...)
	for _, encoded := range slices.Compact(p.pictures) {
		data, _ := decodeBase64([]byte(weburl.Unescape(encoded)))
		r.file(at, content{data: data})
	}
	for _, data := range slices.Compact(p.smuggled) {
		r.file(at, content{name: "file made by a script", data: []byte(data)})
	}
	if p.asksPassword {
		r.PasswordForms = append(r.PasswordForms, at.source)
	}
	hasLink := slices.ContainsFunc(r.Pieces[before:], func(p Piece) bool { return p.Href != "" || strings.Contains(p.Text, "//") })
	switch {
	case len(p.pieces) > maxPieces:
		r.skip(at, errTooManyPieces)
	case p.hasOpaqueScript:
		r.skip(at, errors.New("a script in it decodes something that urlbot could not work out"))
	case p.hasDrawing && !hasLink && at.depth == 1 && !isWhole && !strings.Contains(source, "<body"):
		r.skip(at, errors.New("urlbot reads the links of an SVG picture, but does not draw it to look for a QR code"))
	}
}
