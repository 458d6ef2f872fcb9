// Package qr reads the QR codes in a picture.
//
// The picture is turned grey and halved again and again. At each size its rows are searched for
// finder patterns, the squares in three corners of a code. Three that fit together place a grid,
// and the modules sampled on that grid go to gozxing for error correction. gozxing's own search
// is not used: it is slow, and blind to light codes on dark.
package qr

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"
)

const (
	// minSide is the side of the smallest code, in modules, and so in pixels.
	minSide = 21
	// maxMisses bounds the time spent, at each size, on what only looks like a code.
	maxMisses = 24
)

var errCrowded = errors.New("it has too many patterns like those of a QR code to try them all")

// A code has been read. Its finders are placed in the picture at full size.
type code struct {
	text    string
	finders [3]finder
}

// Find returns the text of every QR code in img, each once, top to bottom. If ctx ends it returns
// those found so far, as it does beside an error.
func Find(ctx context.Context, img image.Image) (texts []string, err error) {
	if min(img.Bounds().Dx(), img.Bounds().Dy()) < minSide {
		return nil, nil
	}
	var codes []code
	for picture := range greys(img) {
		sizes := picture.pyramid()
		for i := 0; min(sizes[i].width, sizes[i].height) >= minSide && ctx.Err() == nil; i++ {
			finders := findFinders(ctx, sizes[i], sizes[i+blockShift])
			codes = appendCodes(ctx, codes, sizes[i], finders, float64(int(1)<<i))
			if len(finders) == maxFinders {
				err = errCrowded
			}
		}
	}
	slices.SortFunc(codes, func(a, b code) int {
		p, q := a.centre(), b.centre()
		return cmp.Or(cmp.Compare(math.Round(p.y), math.Round(q.y)), cmp.Compare(p.x, q.x))
	})
	for _, c := range codes {
		texts = appendNew(texts, c.text)
	}
	return texts, err
}

// appendCodes reads the codes not yet known in g, which is the picture shrunk by scale.
func appendCodes(ctx context.Context, codes []code, g grey, finders []finder, scale float64) []code {
	taken := func(f finder) bool {
		return slices.ContainsFunc(codes, func(c code) bool {
			return slices.ContainsFunc(c.finders[:], f.scaled(scale).overlaps)
		})
	}
	misses := 0
	for _, c := range candidates(ctx, g, slices.DeleteFunc(finders, taken)) {
		if misses == maxMisses || ctx.Err() != nil {
			break
		}
		if slices.ContainsFunc(c.finders[:], taken) {
			continue
		}
		text, ok := c.read(g)
		if !ok {
			misses++
			continue
		}
		for i, f := range c.finders {
			c.finders[i] = f.scaled(scale)
		}
		codes = append(codes, code{text, c.finders})
	}
	return codes
}

func (c code) centre() point {
	return c.finders[1].plus(c.finders[2].point).times(0.5)
}

func appendNew(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}
