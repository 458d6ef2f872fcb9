package pdf

import (
	"bytes"
	"compress/zlib"
	"io"
	"maps"
	"slices"

	"github.com/klippa-app/go-pdfium/requests"
)

// maxCopy bounds the copy of the document in which actions are sought.
const maxCopy = 40 << 20

// actions finds the scripts and links for which PDFium has no call: those of the
// open action, of forms, of events and of chains of actions. It has PDFium write
// the document out again, repaired, decrypted and unpacked, and looks through that.
func (r *reader) actions() {
	var saved boundedBuffer
	saved.Grow(min(len(r.data), maxCopy))
	if _, err := r.lib.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{Document: r.doc, Flags: requests.SaveFlagRemoveSecurity, FileWriter: &saved}); err != nil {
		r.fail(errDamaged) // what was written may still tell something
	}
	r.close()
	all := parse(saved.Bytes())
	for _, number := range slices.Sorted(maps.Keys(all)) {
		all.object(number, func(d dict) { r.action(all, d) })
	}
}

func (r *reader) action(all objects, d dict) {
	if err := r.ctx.Err(); err != nil {
		panic(failure{err})
	}
	var href string
	switch all.resolve(d["S"]) {
	case name("JavaScript"):
		r.script(text(all.resolve(d["JS"])))
	case name("URI"):
		href = text(all.resolve(d["URI"]))
	case name("Launch"), name("GoToR"), name("GoToE"), name("SubmitForm"), name("ImportData"):
		href = all.path(d)
	}
	if href != "" && !r.seen[href] {
		r.extras.Links = append(r.extras.Links, r.link(href, ""))
	}
}

// path returns the file or URL that an action names, directly or in a dictionary.
func (all objects) path(action dict) string {
	for _, key := range []name{"F", "Win"} {
		v := all.resolve(action[key])
		if spec, ok := v.(dict); ok {
			if v = all.resolve(spec["F"]); v == nil {
				v = all.resolve(spec["UF"])
			}
		}
		if path := text(v); path != "" {
			return path
		}
	}
	return ""
}

// text returns the content of a string or a stream.
func text(v any) string {
	switch v := v.(type) {
	case string:
		return decode(v)
	case stream:
		if z, err := zlib.NewReader(bytes.NewReader(v)); err == nil {
			v, _ = io.ReadAll(io.LimitReader(z, maxText+1)) // a viewer, too, runs what it gets
			return decode(string(v))
		}
		return decode(string(v))
	}
	return ""
}

type boundedBuffer struct{ bytes.Buffer }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > maxCopy {
		return 0, io.ErrShortBuffer
	}
	return b.Buffer.Write(p)
}
