package qr

import (
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode/decoder"
)

// decode returns the text of a code given at a pixel a module: as it is, or else sharpened, which
// undoes the bleeding of small or blurred modules into their neighbours.
func decode(modules grey) (string, bool) {
	for _, sharpen := range [...]int{0, 2} {
		bits, _ := gozxing.NewSquareBitMatrix(modules.width)
		for y := range modules.height {
			for x, v := range modules.row(y) {
				if int(v)+sharpen*(int(v)-modules.mean(x, y, 1)) < modules.mean(x, y, 4) {
					bits.Set(x, y)
				}
			}
		}
		if result, _ := decoder.NewDecoder().Decode(bits, nil); result != nil && result.GetText() != "" {
			return result.GetText(), true
		}
	}
	return "", false
}
