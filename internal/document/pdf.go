package document

import (
	"cmp"
	"strconv"

	"example.com/urlbot/internal/document/pdf"
	"example.com/urlbot/internal/document/qr"
)

func (r *reader) pdf(at place, data []byte) error {
	before, hasPictures := len(r.Pieces), false
	links := func(at place, links []pdf.Link) (labels []string) {
		for _, l := range links {
			r.link(at, l.Href, l.Label)
			labels = append(labels, l.Label)
		}
		return labels
	}
	extras, err := pdf.Read(r.ctx, data, func(page pdf.Page) {
		at := at.in("page " + strconv.Itoa(page.Number))
		r.prose(at, withoutLabels(page.Text, links(at, page.Links)))
		if page.Picture != nil {
			hasPictures = true
			codes, err := qr.Find(r.ctx, page.Picture)
			r.codes(at, codes)
			r.skip(at, err)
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
