package qr

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"

	_ "golang.org/x/image/bmp"  // for image.Decode
	_ "golang.org/x/image/webp" // for image.Decode
)

var errDamaged = errors.New("it is damaged")

// Read returns the text of every QR code in a PNG, JPEG, GIF, WebP or BMP, each once, top to bottom.
// An error is ctx's, or else a phrase for users that quotes none of the input. The codes that were
// read come with it.
func Read(ctx context.Context, data []byte) ([]string, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	if err := admit(data, format, config); err != nil {
		return nil, err
	}
	var texts []string
	var incomplete error
	search := func(img image.Image) {
		found, err := Find(ctx, img)
		incomplete = cmp.Or(incomplete, err)
		for _, text := range found {
			texts = appendNew(texts, text)
		}
	}
	if format == "gif" {
		err = playGIF(ctx, data, config, search)
	} else {
		var img image.Image
		if img, _, err = image.Decode(interruptible{ctx, bytes.NewReader(data)}); err == nil {
			search(img)
		}
	}
	switch {
	case ctx.Err() != nil:
		return texts, ctx.Err()
	case errors.Is(err, errLongFilm):
		return texts, err
	case err != nil:
		return texts, errDamaged
	}
	return texts, incomplete
}

// An interruptible reader stops a decoder when ctx ends.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	// A few bytes of a progressive JPEG can order a pass over the whole picture.
	return r.Reader.Read(p[:min(len(p), 256)])
}
