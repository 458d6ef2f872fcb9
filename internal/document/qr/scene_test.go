package qr

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/makiuchi-d/gozxing/qrcode/decoder"
	"github.com/makiuchi-d/gozxing/qrcode/encoder"
)

const link = "https://a.example/verify?id=7"

// A scene is a code as a camera or a screen would give it. The zero value is a plain one.
type scene struct {
	text                   string
	module                 float64 // in pixels
	angle                  float64 // in radians
	lean                   float64 // how much further away one edge is than the middle
	bend                   float64 // by how many modules the middle bulges
	blur                   float64 // in modules
	noise, shade           float64 // in grey levels, and as a share of the light
	ink, paper, surround   color.Color
	mirrored, logo, dotted bool
	tight                  bool // no quiet zone
}

func (s scene) draw(tb testing.TB) *image.RGBA {
	tb.Helper()
	symbol, err := encoder.Encoder_encode(cmp.Or(s.text, link), decoder.ErrorCorrectionLevel_Q, nil)
	if err != nil {
		tb.Fatal(err)
	}
	modules := symbol.GetMatrix()
	side, module := float64(modules.GetWidth()), cmp.Or(s.module, 4)
	ink, paper := cmp.Or[color.Color](s.ink, color.Black), cmp.Or[color.Color](s.paper, color.White)
	sin, cos := math.Sincos(s.angle)
	frame := side * (math.Abs(sin) + math.Abs(cos)) / (1 - s.lean)
	if !s.tight {
		frame += 8
	}
	size := int(math.Ceil(frame * module))
	colourAt := func(x, y float64) color.Color {
		x, y = (x-float64(size)/2)/module, (y-float64(size)/2)/module
		depth := 1 + 2*s.lean*x/frame
		x, y = (x*cos+y*sin)/depth+side/2, (y*cos-x*sin)/depth+side/2
		y += s.bend * math.Sin(math.Pi*x/side)
		if s.mirrored {
			x, y = y, x
		}
		inFinder := min(x, y) < 7 && (max(x, y) < 7 || max(x, y) > side-7)
		switch {
		case min(x, y) < 0 || max(x, y) >= side:
			return cmp.Or(s.surround, paper)
		case s.logo && math.Hypot(x-side/2, y-side/2) < side/7:
			return color.RGBA{200, 30, 30, 255}
		case s.dotted && !inFinder && math.Hypot(x-math.Floor(x)-0.5, y-math.Floor(y)-0.5) > 0.4:
			return paper
		case modules.Get(int(x), int(y)) == 1:
			return ink
		}
		return paper
	}
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	const samples = 4
	spread := (1 + s.blur*module) / samples
	for i := range size * size {
		x, y := float64(i%size)+0.5, float64(i/size)+0.5
		var r, g, b, a uint32
		for j := range samples * samples {
			dr, dg, db, da := colourAt(x+(float64(j%samples)-1.5)*spread, y+(float64(j/samples)-1.5)*spread).RGBA()
			r, g, b, a = r+dr, g+dg, b+db, a+da
		}
		light, noise := 1-s.shade*x/float64(size), s.noise*random.NormFloat64()
		for j, sum := range [...]uint32{r, g, b} {
			img.Pix[4*i+j] = uint8(max(0, min(255, float64(sum/samples/samples>>8)*light+noise)))
		}
		img.Pix[4*i+3] = uint8(a / samples / samples >> 8)
	}
	return img
}

func page(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	return img
}

func paste(onto draw.Image, img image.Image, x, y int) {
	draw.Draw(onto, img.Bounds().Add(image.Pt(x, y)), img, image.Point{}, draw.Src)
}
