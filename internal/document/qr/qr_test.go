package qr

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode/decoder"
)

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %.80q, want %.80q", got, want)
	}
}

func TestFind(t *testing.T) {
	for name, s := range map[string]scene{
		"plain":                  {},
		"1 px":                   {module: 1},
		"1 px, no quiet zone":    {module: 1, tight: true},
		"1.3 px":                 {module: 1.3},
		"1.5 px":                 {module: 1.5},
		"2 px, tilted":           {module: 2, angle: 0.5},
		"large modules":          {module: 14, tight: true},
		"smallest":               {text: "a.example", angle: 1, lean: 0.2},
		"largest":                {text: strings.Repeat(link, 57), module: 2},
		"on a corner":            {angle: 0.785},
		"upside down":            {angle: 3.14},
		"photographed":           {module: 5, angle: 0.3, lean: 0.2, blur: 0.8, noise: 8, shade: 0.6},
		"bent":                   {bend: 0.6, blur: 0.5},
		"tinted":                 {ink: color.RGBA{0, 120, 215, 255}, paper: color.RGBA{255, 220, 180, 255}},
		"faint":                  {ink: color.Gray{235}, paper: color.Gray{250}},
		"dark on transparent":    {paper: color.Transparent},
		"light on transparent":   {ink: color.White, paper: color.Transparent},
		"light on dark":          {ink: color.White, paper: color.Black},
		"no quiet zone":          {tight: true},
		"no quiet zone, on dark": {surround: color.Black},
		"logo":                   {logo: true},
		"dotted":                 {module: 6, dotted: true},
		"mirrored":               {mirrored: true},
	} {
		t.Run(name, func(t *testing.T) {
			if s.text == "" {
				s.text = link
			}
			wantTexts(t, found(t, s.draw(t)), s.text)
		})
	}
}

func TestFindSheet(t *testing.T) {
	sheet := page(500, 600)
	var want []string
	for i := range 36 {
		want = append(want, fmt.Sprint(link, i))
		paste(sheet, scene{text: want[i], module: 2}.draw(t), i%6*82, i/6*82)
	}
	paste(sheet, scene{text: want[0], module: 2}.draw(t), 0, 500)
	wantTexts(t, found(t, sheet), want...)
	wantTexts(t, found(t, sheet.SubImage(image.Rect(82, 82, 164, 164))), want[7])
}

func TestFindNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := image.NewGray(image.Rect(0, 0, 400, 400))
	finders := image.NewGray(noise.Rect)
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
		x, y := i%400%16-3, i/400%16-3
		if ring := max(x, -x, y, -y); ring == 2 || ring > 3 {
			finders.Pix[i] = 0xff
		}
	}
	for _, img := range []image.Image{noise, finders, page(21, 21), page(0, 0), page(5000, 1)} {
		texts, _ := Find(t.Context(), img) // a crowd of patterns may be an error
		wantTexts(t, texts)
	}
}

func TestPayloadText(t *testing.T) {
	version, _ := decoder.Version_GetVersionForNumber(5)
	for _, c := range []struct {
		name        string
		eci, eciLen int
		data, want  string
	}{
		{name: "UTF-8", data: "é\ufffd", want: "é\ufffd"},
		{name: "Latin-1", data: "caf\xe9 " + link, want: "café " + link},
		{name: "Shift JIS", data: "\x93\xfa\x96\x7b\x8c\xea", want: "日本語"},
		{name: "binary", data: "\x80\xff" + link, want: "\u0080ÿ" + link},
		{name: "declared", eci: 22, eciLen: 8, data: "\xe4\xe0", want: "да"},
		{name: "declared wrongly", eci: 26, eciLen: 8, data: "\xff" + link, want: "ÿ" + link},
		{name: "declared unknown", eci: 0x8000 | 899, eciLen: 16, data: link, want: link},
	} {
		t.Run(c.name, func(t *testing.T) {
			bits := gozxing.NewEmptyBitArray()
			if c.eciLen > 0 {
				_ = bits.AppendBits(7<<c.eciLen|c.eci, 4+c.eciLen)
			}
			_ = bits.AppendBits(4<<8|len(c.data), 12)
			for _, b := range []byte(c.data + "\x00\x00") {
				_ = bits.AppendBits(int(b), 8)
			}
			data := make([]byte, bits.GetSize()/8)
			bits.ToBytes(0, data, 0, len(data))
			wantTexts(t, []string{payload{data, version}.text()}, c.want)
		})
	}
}

// FuzzFind reaches the search, which the checksums of a file would shield.
func FuzzFind(f *testing.F) {
	for g := range greys(scene{text: "a.example", module: 1}.draw(f)) {
		f.Add(g.pix, uint8(g.width-1))
	}
	f.Fuzz(func(t *testing.T, pix []byte, last uint8) {
		width := int(last) + 1
		_, _ = Find(t.Context(), &image.Gray{Pix: pix, Stride: width, Rect: image.Rect(0, 0, width, len(pix)/width)})
	})
}

// FuzzPayload reaches the unpacking, which error correction would shield.
func FuzzPayload(f *testing.F) {
	f.Add([]byte("\x71\xa4\x02hi\x00\x00\x00\x00"), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, number uint8) {
		version, _ := decoder.Version_GetVersionForNumber(int(number%40) + 1)
		if len(data) >= 9 && !utf8.ValidString(payload{data, version}.text()) { // no code holds less
			t.Error("the text is not UTF-8")
		}
	})
}

func found(t *testing.T, img image.Image) []string {
	t.Helper()
	texts, err := Find(t.Context(), img)
	if err != nil {
		t.Error(err)
	}
	return texts
}

func TestDecoysAreNotPassedInSilence(t *testing.T) {
	const tile = 24
	sheet := image.NewGray(image.Rect(0, 0, 50*tile, 50*tile))
	for i := range sheet.Pix {
		x, y := i%sheet.Stride%tile/2-5, i/sheet.Stride%tile/2-5
		if ring := max(x, -x, y, -y); ring == 2 || ring > 3 {
			sheet.Pix[i] = 0xff
		}
	}
	if _, err := Find(t.Context(), sheet); !errors.Is(err, errCrowded) {
		t.Errorf("got %v", err)
	}
}
