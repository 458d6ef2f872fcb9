package qr

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
)

const maxFrames = 32

var errLongFilm = errors.New("it is an animation past the limit of 32 frames, or of 50 megapixels in all")

// playGIF shows the first frames as a viewer would: each may hold only what changed.
func playGIF(ctx context.Context, data []byte, config image.Config, show func(image.Image)) error {
	const trailer = 0x3b
	frames := min(maxFrames, maxPixels/max(config.Width*config.Height, 1))
	end := framesEnd(data, frames)
	var incomplete error
	if len(data)-end > 16 && framesEnd(data, frames+1) > end {
		incomplete = errLongFilm
	}
	film, err := gif.DecodeAll(interruptible{ctx, io.MultiReader(bytes.NewReader(data[:end]), bytes.NewReader([]byte{trailer}))})
	if err != nil {
		return err
	}
	if len(film.Image) == 1 {
		show(film.Image[0])
		return incomplete
	}
	screen := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	var previous []uint8
	for i, frame := range film.Image {
		if err := ctx.Err(); err != nil {
			return err
		}
		if film.Disposal[i] == gif.DisposalPrevious && i+1 < len(film.Image) {
			previous = append(previous[:0], screen.Pix...)
		}
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		show(screen)
		switch film.Disposal[i] {
		case gif.DisposalBackground:
			draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			copy(screen.Pix, previous)
		}
	}
	return incomplete
}

// framesEnd returns where a GIF's first frames end. Package gif decodes one frame or all of them,
// however many, so it is given a file cut short.
func framesEnd(data []byte, frames int) int {
	const extension, frame = 0x21, 0x2c
	palette := func(flags byte) int { return int(flags>>7) * 6 << (flags & 7) }
	i := 13 + palette(data[10])
	for frames > 0 && i+9 < len(data) {
		switch data[i] {
		case extension:
			i += 2
		case frame:
			i += 11 + palette(data[i+9])
			frames--
		default:
			return i
		}
		for i < len(data) && data[i] != 0 {
			i += 1 + int(data[i])
		}
		i++
	}
	return min(i, len(data))
}
