package qr

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"example.com/urlbot/internal/fixture"
)

func files(tb testing.TB) map[string][]byte {
	img := scene{module: 2}.draw(tb)
	var p, j, g bytes.Buffer
	if err := errors.Join(png.Encode(&p, img), jpeg.Encode(&j, img, nil), gif.Encode(&g, img, nil)); err != nil {
		tb.Fatal(err)
	}
	return map[string][]byte{"png": p.Bytes(), "jpeg": j.Bytes(), "gif": g.Bytes()}
}

func mustRead(tb testing.TB, data []byte) []string {
	tb.Helper()
	texts, err := Read(tb.Context(), data)
	if err != nil {
		tb.Fatal(err)
	}
	return texts
}

func TestRead(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for format, data := range files(t) {
		t.Run(format, func(t *testing.T) {
			wantTexts(t, mustRead(t, data), link)
			if _, err := Read(ended, data); !errors.Is(err, context.Canceled) {
				t.Errorf("cancelled: got %v", err)
			}
			for size := range len(data) / 2 {
				if _, err := Read(t.Context(), data[:size]); !errors.Is(err, errDamaged) {
					t.Fatalf("cut to %d bytes: got %v", size, err)
				}
			}
		})
	}
}

func pngHeader(width, height uint32, depth, kind, interlace byte) string {
	chunk := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height)
	chunk = append(chunk, depth, kind, 0, 0, interlace)
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)))
}

func TestLimits(t *testing.T) {
	const jfif = "\xff\xd8\xff\xe0\x00\x07JFIF\x00"
	const frame = "\x00\x11\x08\x1b\x58\x1b\x58\x03\x01\x22\x00\x02\x11\x00\x03\x11\x00" // 7000 by 7000
	// A header that is admitted is then found damaged, as nothing follows it.
	for name, c := range map[string]struct {
		header string
		want   error
	}{
		"PNG at the limit":   {pngHeader(10000, 5000, 8, 6, 0), errDamaged},
		"PNG past the limit": {pngHeader(10000, 5001, 8, 6, 0), errPixels},
		"16-bit PNG":         {pngHeader(7000, 7000, 16, 6, 0), errMemory},
		"16-bit grey PNG":    {pngHeader(7000, 7000, 16, 0, 0), errDamaged},
		"interlaced PNG":     {pngHeader(7000, 7000, 8, 6, 1), errMemory},
		"PNG of one row":     {pngHeader(50_000_000, 1, 8, 6, 0), errMemory},
		"baseline JPEG":      {jfif + "\xff\xc0" + frame, errDamaged},
		"progressive JPEG":   {jfif + "\xff\xc2" + frame, errMemory},
		"GIF":                {"GIF89a\xff\xff\xff\xff\x00\x00\x00", errPixels},
		"animated WebP":      {"RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x40\x00\x00\x40\x00\x00", errAnimated},
	} {
		if _, err := Read(t.Context(), []byte(c.header)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAnimation(t *testing.T) {
	var film gif.GIF
	add := func(img image.Image, top, bottom int) {
		frame := image.NewPaletted(image.Rect(0, top, 82, bottom), color.Palette{color.White, color.Black})
		paste(frame, img, 0, 0)
		film.Image, film.Delay = append(film.Image, frame), append(film.Delay, 0)
	}
	add(page(82, 82), 0, 82)
	halves := scene{module: 2}.draw(t)
	for len(film.Image) < maxFrames-1 {
		add(halves, 0, 41)
		add(halves, 41, 82)
	}
	add(scene{text: "last", module: 2}.draw(t), 0, 82)
	add(scene{text: "too late", module: 2}.draw(t), 0, 82)
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &film); err != nil {
		t.Fatal(err)
	}
	texts, err := Read(t.Context(), file.Bytes())
	if !errors.Is(err, errLongFilm) {
		t.Errorf("got %v", err)
	}
	wantTexts(t, texts, link, "last")
}

const phishing = "https://micros0ft-login.com/verify?id=7"

var screenshots = map[string][]string{
	"code.png":       {phishing},
	"dark.png":       {phishing},
	"no-code.png":    nil,
	"screenshot.jpg": {phishing},
	"two-codes.webp": {"https://shop.example/", phishing},
}

func TestScreenshots(t *testing.T) {
	for name, want := range screenshots {
		t.Run(name, func(t *testing.T) {
			wantTexts(t, mustRead(t, fixture.Shared(t, "cases/files/"+name)), want...)
		})
	}
}

func TestPhotos(t *testing.T) {
	plain := func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r", "")) }
	var missed []string
	for name := range strings.FieldsSeq(`2-4 2-6 2-8 2-10 2-14 2-16 2-17 2-18 2-19 2-20 2-21 2-22 2-23 2-24
		2-26 2-27 2-28 2-29 2-34 2-35 3-01 3-02 3-03 3-04 3-05 3-06 3-07 3-08 3-09 3-18 3-19 3-20 3-21 3-22
		3-23 3-24 3-25`) {
		want := plain(string(fixture.Shared(t, fmt.Sprintf("data/qr/%s.txt", name))))
		texts := mustRead(t, fixture.Shared(t, fmt.Sprintf("data/qr/%s.png", name)))
		if !slices.ContainsFunc(texts, func(text string) bool { return plain(text) == want }) {
			missed = append(missed, name)
		}
	}
	if len(missed) > 0 {
		t.Errorf("missed %v", missed)
	}
}

func BenchmarkRead(b *testing.B) {
	for name := range screenshots {
		b.Run(name, func(b *testing.B) {
			data := fixture.Shared(b, "cases/files/"+name)
			b.ReportAllocs()
			for b.Loop() {
				mustRead(b, data)
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, data := range files(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, _, _ := image.DecodeConfig(bytes.NewReader(data)); config.Width*config.Height > 1<<20 {
			t.Skip("too slow to fuzz")
		}
		if texts, err := Read(t.Context(), data); err != nil && texts != nil {
			t.Errorf("got both %q and %v", texts, err)
		}
	})
}
