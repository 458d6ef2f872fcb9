package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// plain undoes PDFium's line ends, and its two marks for a hyphen that ended a line.
var plain = strings.NewReplacer("\r\n", "\n", "\x02", "-", "\ufffe", "-")

func (r *reader) countPages() int {
	return must(r.lib.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: r.doc})).PageCount
}

// page fills in p, the picture last: it is the likeliest to fail.
func (r *reader) page(p *Page) {
	page := requests.Page{ByIndex: &requests.PageByIndex{Document: r.doc, Index: p.Number - 1}}
	text := must(r.lib.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})).TextPage
	r.links(p, page, text)
	if n := must(r.lib.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})).Count; n > 0 {
		all := must(r.lib.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: text, Count: n})).Text
		p.Text = unwrap(plain.Replace(r.keep(all)))
	}
	must(r.lib.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text}))
	if r.annotations(page) || r.hasGraphics(page) {
		p.Picture = r.render(page)
	}
}

func (r *reader) links(p *Page, page requests.Page, text references.FPDF_TEXTPAGE) {
	for at := 0; ; {
		next := must(r.lib.FPDFLink_Enumerate(&requests.FPDFLink_Enumerate{Page: page, StartPos: at}))
		if next.Link == nil {
			return
		}
		at = *next.NextStartPos
		action := must(r.lib.FPDFLink_GetAction(&requests.FPDFLink_GetAction{Link: *next.Link})).Action
		if href := r.target(action); href != "" {
			p.Links = append(p.Links, r.link(href, r.label(*next.Link, text)))
		}
	}
}

func (r *reader) link(href, label string) Link {
	link := Link{r.keep(href), r.keep(label)}
	r.seen[href] = true
	return link
}

// label returns the text under a link.
func (r *reader) label(link references.FPDF_LINK, text references.FPDF_TEXTPAGE) string {
	box := must(r.lib.FPDFLink_GetAnnotRect(&requests.FPDFLink_GetAnnotRect{Link: link})).Rect
	if box == nil {
		return ""
	}
	under := must(r.lib.FPDFText_GetBoundedText(&requests.FPDFText_GetBoundedText{
		TextPage: text,
		Left:     float64(box.Left), Top: float64(box.Top), Right: float64(box.Right), Bottom: float64(box.Bottom),
	})).Text
	return strings.TrimSpace(unwrap(plain.Replace(under)))
}

// target returns where an action leads, if that is out of the document.
func (r *reader) target(action *references.FPDF_ACTION) string {
	if action == nil {
		return ""
	}
	var href *string
	switch must(r.lib.FPDFAction_GetType(&requests.FPDFAction_GetType{Action: *action})).Type {
	case enums.FPDF_ACTION_ACTION_URI:
		href = must(r.lib.FPDFAction_GetURIPath(&requests.FPDFAction_GetURIPath{Document: r.doc, Action: *action})).URIPath
	case enums.FPDF_ACTION_ACTION_LAUNCH, enums.FPDF_ACTION_ACTION_REMOTEGOTO:
		href = must(r.lib.FPDFAction_GetFilePath(&requests.FPDFAction_GetFilePath{Action: *action})).FilePath
	}
	if href == nil {
		return ""
	}
	return decode(*href)
}

// annotations takes the files pinned to a page, and reports whether any annotation may draw on it.
func (r *reader) annotations(page requests.Page) (draws bool) {
	for i := range must(r.lib.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})).Count {
		got, err := r.lib.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil {
			continue // a null in the list
		}
		kind := must(r.lib.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: got.Annotation})).Subtype
		draws = draws || kind != enums.FPDF_ANNOT_SUBTYPE_LINK
		if kind == enums.FPDF_ANNOT_SUBTYPE_FILEATTACHMENT {
			r.file(must(r.lib.FPDFAnnot_GetFileAttachment(&requests.FPDFAnnot_GetFileAttachment{Document: r.doc, Annotation: got.Annotation})).Attachment)
		}
		must(r.lib.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: got.Annotation}))
	}
	return draws
}
