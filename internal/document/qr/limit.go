package qr

import (
	"bytes"
	"errors"
	"image"
	"image/color"
)

const (
	maxPixels = 50_000_000
	maxMemory = 300_000_000
	// searchCost is the bytes a pixel that Find needs: a grey copy, and its halvings twice.
	searchCost = 1 + 2.0/3
)

var (
	errPixels   = errors.New("it is larger than the limit of 50 megapixels")
	errMemory   = errors.New("it needs more than the limit of 300 MB of memory")
	errAnimated = errors.New("it is an animated WebP, which is not supported")
)

// admit refuses, from its header, a picture that would cost too much to decode.
func admit(data []byte, format string, config image.Config) error {
	cost := 1.0 // bytes a pixel
	switch format {
	case "png":
		cost = pngCost(data)
	case "jpeg":
		cost = jpegCost(data, config)
	case "bmp":
		cost = 4
	case "webp":
		if string(data[12:16]) == "VP8X" && data[20]&2 != 0 {
			return errAnimated
		}
		cost = webpCost(data)
	}
	// The decoders keep a few rows besides, which counts when a picture is all width.
	width, height := float64(config.Width), float64(config.Height)
	switch {
	case width*height > maxPixels:
		return errPixels
	case width*(height+8)*(cost+searchCost) > maxMemory:
		return errMemory
	}
	return nil
}

func pngCost(data []byte) float64 {
	const greyscale, paletted = 0, 3
	depth, kind, interlaced := data[24], data[25], data[28] != 0
	cost := 4.0
	if kind == paletted || kind == greyscale && !bytes.Contains(data, []byte("tRNS")) {
		cost = 1
	}
	if depth == 16 {
		cost *= 2
	}
	if interlaced {
		cost *= 2 // each pass is decoded apart
	}
	return cost
}

// jpegCost takes the dearest of all that looks like the frame's header, so that it need not agree
// with the decoder on where segments start.
func jpegCost(data []byte, config image.Config) float64 {
	const baseline, progressive = 0xc0, 0xc2
	size := []byte{8, byte(config.Height >> 8), byte(config.Height), byte(config.Width >> 8), byte(config.Width)}
	cost := 0.0
	for i := 0; i+10 < len(data); i++ {
		header := data[i:]
		if header[0] != 0xff || header[1] < baseline || header[1] > progressive || !bytes.HasPrefix(header[4:], size) {
			continue
		}
		samples, densest := 0, 1
		for j := 11; j < min(10+3*int(header[9]), len(header)); j += 3 {
			n := int(header[j]>>4) * int(header[j]&0xf)
			samples, densest = samples+n, max(densest, n)
		}
		if header[1] == progressive {
			samples *= 5 // each also has a coefficient of 4 bytes
		}
		cost = max(cost, float64(samples)/float64(densest))
	}
	if config.ColorModel == color.RGBAModel || config.ColorModel == color.CMYKModel {
		cost += 4 // converted in a copy
	}
	return cost
}

func webpCost(data []byte) float64 {
	switch {
	case bytes.Contains(data, []byte("ALPH")):
		return 8.5 // a lossy picture, a lossless one for its alpha, and that alpha
	case bytes.Contains(data, []byte("VP8L")):
		return 6 // with a palette, the packed pixels as well
	}
	return 1.5
}
