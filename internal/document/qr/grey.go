package qr

import (
	"image"
	"image/draw"
	"iter"
)

// A grey is a picture's brightness, a byte a pixel.
type grey struct {
	pix                   []uint8
	width, height, stride int
}

func newGrey(width, height int) grey {
	return grey{make([]uint8, width*height), width, height, width}
}

func (g grey) row(y int) []uint8 { return g.pix[y*g.stride:][:g.width] }

// greys yields img on white and, if any of it is transparent, on black: the modules may be either.
func greys(img image.Image) iter.Seq[grey] {
	return func(yield func(grey) bool) {
		width, height := img.Bounds().Dx(), img.Bounds().Dy()
		switch img := img.(type) {
		case *image.Gray:
			yield(grey{img.Pix, width, height, img.Stride})
		case *image.YCbCr:
			yield(grey{img.Y, width, height, img.YStride})
		default:
			g := newGrey(width, height)
			opaque := g.paint(img, 0xff)
			if yield(g) && !opaque {
				g.paint(img, 0)
				yield(g)
			}
		}
	}
}

// paint fills g with img laid over a backdrop, which is 0 or 0xff.
func (g grey) paint(img image.Image, backdrop uint8) (opaque bool) {
	line := image.NewRGBA(image.Rect(0, 0, g.width, 1))
	alpha := uint8(0xff)
	for y := range g.height {
		draw.Draw(line, line.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		row := g.row(y)
		for x := range row {
			p := line.Pix[4*x : 4*x+4 : 4*x+4]
			row[x] = uint8((77*uint(p[0])+150*uint(p[1])+29*uint(p[2]))>>8) + backdrop&^p[3]
			alpha &= p[3]
		}
	}
	return alpha == 0xff
}

// pyramid returns g and its halvings, down to a single row or column. Halving evens out noise,
// halftones and fancy modules.
func (g grey) pyramid() []grey {
	sizes := []grey{g}
	for min(g.width, g.height) > 1 {
		g = g.halved()
		sizes = append(sizes, g)
	}
	return sizes
}

func (g grey) halved() grey {
	half := newGrey(g.width/2, g.height/2)
	for y := range half.height {
		row, above, below := half.row(y), g.row(2*y), g.row(2*y+1)
		for x := range row {
			row[x] = uint8((uint(above[2*x]) + uint(above[2*x+1]) + uint(below[2*x]) + uint(below[2*x+1]) + 2) / 4)
		}
	}
	return half
}

// mean returns the mean of the pixels up to reach away from (x, y).
func (g grey) mean(x, y, reach int) int {
	left, right := max(x-reach, 0), min(x+reach+1, g.width)
	top, bottom := max(y-reach, 0), min(y+reach+1, g.height)
	sum := 0
	for y := top; y < bottom; y++ {
		for _, v := range g.row(y)[left:right] {
			sum += int(v)
		}
	}
	return sum / ((right - left) * (bottom - top))
}

func (g grey) contains(p point) bool {
	return p.x >= 0 && p.y >= 0 && p.x < float64(g.width) && p.y < float64(g.height)
}

// at returns the brightness at p, interpolated between pixels, and mid-grey outside the picture.
func (g grey) at(p point) float64 {
	if !g.contains(p) {
		return 0x80
	}
	// Truncation towards zero and min repeat the outermost pixels.
	x, y := int(p.x-0.5), int(p.y-0.5)
	right := min(x+1, g.width-1)
	dx, dy := max(p.x-0.5-float64(x), 0), max(p.y-0.5-float64(y), 0)
	above, below := g.row(y), g.row(min(y+1, g.height-1))
	return mix(mix(float64(above[x]), float64(above[right]), dx), mix(float64(below[x]), float64(below[right]), dx), dy)
}

func mix(a, b, share float64) float64 { return a + (b-a)*share }
