package pdf

import (
	"slices"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// maxBookmarks ends a list that loops. The targets of any beyond it are found as actions.
const maxBookmarks = 1000

func (r *reader) files() {
	for i := range must(r.lib.FPDFDoc_GetAttachmentCount(&requests.FPDFDoc_GetAttachmentCount{Document: r.doc})).AttachmentCount {
		r.file(must(r.lib.FPDFDoc_GetAttachment(&requests.FPDFDoc_GetAttachment{Document: r.doc, Index: i})).Attachment)
	}
}

func (r *reader) file(file references.FPDF_ATTACHMENT) {
	name := r.keep(must(r.lib.FPDFAttachment_GetName(&requests.FPDFAttachment_GetName{Attachment: file})).Name)
	data := must(r.lib.FPDFAttachment_GetFile(&requests.FPDFAttachment_GetFile{Attachment: file})).Contents
	if r.fileBytes+len(data) > maxFiles {
		r.fail(errFiles)
		return
	}
	r.fileBytes += len(data)
	r.extras.Files = append(r.extras.Files, File{name, data})
}

// scripts takes those that run on opening. Unlike actions, it can undo any filter.
func (r *reader) scripts() {
	for i := range must(r.lib.FPDFDoc_GetJavaScriptActionCount(&requests.FPDFDoc_GetJavaScriptActionCount{Document: r.doc})).JavaScriptActionCount {
		got, err := r.lib.FPDFDoc_GetJavaScriptAction(&requests.FPDFDoc_GetJavaScriptAction{Document: r.doc, Index: i})
		if err != nil {
			continue // not a script
		}
		r.script(must(r.lib.FPDFJavaScriptAction_GetScript(&requests.FPDFJavaScriptAction_GetScript{JavaScriptAction: got.JavaScriptAction})).Script)
	}
}

func (r *reader) script(source string) {
	if r.keep(source) != "" && !slices.Contains(r.extras.Scripts, source) {
		r.extras.Scripts = append(r.extras.Scripts, source)
	}
}

func (r *reader) bookmarks() {
	left := maxBookmarks
	var walk func(parent *references.FPDF_BOOKMARK)
	walk = func(parent *references.FPDF_BOOKMARK) {
		mark := must(r.lib.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: r.doc, Bookmark: parent})).Bookmark
		for mark != nil && left > 0 {
			left--
			action := must(r.lib.FPDFBookmark_GetAction(&requests.FPDFBookmark_GetAction{Bookmark: *mark})).Action
			if href := r.target(action); href != "" && !r.seen[href] {
				title := must(r.lib.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: *mark})).Title
				r.extras.Links = append(r.extras.Links, r.link(href, title))
			}
			walk(mark)
			mark = must(r.lib.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: r.doc, Bookmark: *mark})).Bookmark
		}
	}
	walk(nil)
}
