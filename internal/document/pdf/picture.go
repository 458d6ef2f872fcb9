package pdf

import (
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	pixelsPerPoint = 3   // 128 pixels across 1.5 cm
	maxPixels      = 9e6 // A3 at that scale; larger pages are shrunk
	maxSide        = 1 << 14
)

func (r *reader) hasGraphics(page requests.Page) bool {
	for i := range must(r.lib.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})).Count {
		object := must(r.lib.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})).PageObject
		if must(r.lib.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})).Type != enums.FPDF_PAGEOBJ_TEXT {
			return true
		}
	}
	return false
}

// render draws a page in grey, which is all that a QR code needs.
func (r *reader) render(page requests.Page) image.Image {
	size := must(r.lib.GetPageSize(&requests.GetPageSize{Page: page}))
	scale := min(pixelsPerPoint, math.Sqrt(maxPixels/(size.Width*size.Height)), maxSide/max(size.Width, size.Height))
	w, h := max(1, int(size.Width*scale)), max(1, int(size.Height*scale))

	bitmap := must(r.lib.FPDFBitmap_CreateEx(&requests.FPDFBitmap_CreateEx{Width: w, Height: h, Format: enums.FPDF_BITMAP_FORMAT_GRAY, Pointer: uint64(0)})).Bitmap
	must(r.lib.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: w, Height: h, Color: 0xffffffff}))
	must(r.lib.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: page, SizeX: w, SizeY: h,
		Flags: enums.FPDF_RENDER_FLAG_ANNOT | enums.FPDF_RENDER_FLAG_RENDER_LIMITEDIMAGECACHE,
	}))
	pix := must(r.lib.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})).Buffer
	if len(pix) < w*h {
		panic(failure{errDamaged})
	}
	r.pixels = append(r.pixels[:0], pix...) // pix is the sandbox's own memory
	must(r.lib.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}))
	return &image.Gray{Pix: r.pixels, Stride: len(pix) / h, Rect: image.Rect(0, 0, w, h)}
}
