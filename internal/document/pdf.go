package document

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/urlbot/internal/document/pdf"
	"example.com/urlbot/internal/document/qr"
)

func (r *reader) pdf(at place, data []byte) error {
	before, hasPictures := len(r.Pieces), false
	links := func(at place, links []pdf.Link) {
		for _, l := range links {
			r.link(at, l.Href, l.Label)
		}
	}
	extras, err := pdf.Read(r.ctx, data, func(page pdf.Page) {
		at := at.in("page " + strconv.Itoa(page.Number))
		links(at, page.Links)
		r.prose(at, withoutLabels(page.Text, page.Links))
		if page.Picture != nil {
			hasPictures = true
			r.codes(at, qr.Find(r.ctx, page.Picture))
		}
	})
	links(at, extras.Links)
	for _, script := range extras.Scripts {
		r.page(at.in("script"), "<script>"+script, true)
	}
	for _, f := range extras.Files {
		r.file(at, content{name: cmp.Or(f.Name, "attachment"), data: f.Data})
	}
	if err == nil && hasPictures && len(r.Pieces) == before {
		return errNoCode
	}
	return cmp.Or(err, r.ctx.Err())
}

// withoutLabels drops what only names a link, and is not where a click leads.
func withoutLabels(text string, links []pdf.Link) string {
	var out strings.Builder
	for _, l := range links[:min(len(links), 256)] {
		if before, after, ok := strings.Cut(text, l.Label); ok && l.Label != "" && strings.TrimLeft(after[:min(len(after), 1)], " \r\n") == "" {
			out.WriteString(before)
			text = after
		}
	}
	return out.String() + text
}
