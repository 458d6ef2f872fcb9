package qr

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	// maxSide is the side of the largest code, in modules. Sides go up in fours.
	maxSide = 177
	// maxNeighbours is enough to reach a finder's partners on a sheet of codes.
	maxNeighbours = 12
	// minTiming is a score that letters and textures seldom reach.
	minTiming = 0.4
)

// A candidate is three finders that may be a code.
type candidate struct {
	finders [3]finder // top left, top right, bottom left
	grid    grid
	score   float64
}

// candidates returns the triples of finders that could be a code's, likeliest first.
func candidates(ctx context.Context, g grey, finders []finder) []candidate {
	var all []candidate
	var near []finder
	for _, corner := range finders {
		if ctx.Err() != nil {
			return nil
		}
		near = corner.neighbours(finders, near)
		for _, right := range near {
			for _, below := range near {
				if c, ok := newCandidate(g, corner, right, below); ok {
					all = append(all, c)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return all
}

// neighbours returns the nearest finders that could share a code with f.
func (f finder) neighbours(finders, buffer []finder) []finder {
	distance := func(other finder) float64 { return other.minus(f.point).length() }
	near := buffer[:0]
	for _, other := range finders {
		modules := 2 * distance(other) / (f.module + other.module)
		if other.ink == f.ink && alike(f.module, other.module) && modules > minSide/2 && modules < 1.5*maxSide {
			near = append(near, other)
		}
	}
	// A large code's data is full of flawed finders, which must not crowd out the real ones.
	rank := func(other finder) float64 { return distance(other) * float64(1+other.flaws) }
	slices.SortFunc(near, func(a, b finder) int { return cmp.Compare(rank(a), rank(b)) })
	return near[:min(len(near), maxNeighbours)]
}

// alike reports whether two lengths differ by no more than perspective explains.
func alike(a, b float64) bool { return a < 2*b && b < 2*a }

// newCandidate picks the grid that best fits three finders, if they turn clockwise by something
// like a right angle.
func newCandidate(g grey, corner, right, below finder) (candidate, bool) {
	across, down := right.minus(corner.point), below.minus(corner.point)
	if across.unit().cross(down.unit()) < 0.7 || !alike(across.length(), down.length()) {
		return candidate{}, false
	}
	width, rightDepth := span(g, corner, right)
	height, belowDepth := span(g, corner, below)
	side := (width+height)/2 + 7
	c := candidate{finders: [3]finder{corner, right, below}, score: math.Inf(-1)}
	if !(math.Abs(width-height) < side/4) { // NaN too
		return c, false
	}
	for n := minSide; n <= maxSide; n += 4 {
		off := math.Abs(float64(n)-side) / side
		if off > 0.08+2/side {
			continue
		}
		// The depths are rough for small finders, where none at all is the better guess.
		for _, depths := range [...]point{{1, 1}, {rightDepth, belowDepth}} {
			grid := grid{n, corner.ink, corner.point, right.point, below.point, depths}
			if score := grid.timing(g) - off; score > c.score {
				c.grid, c.score = grid, score
			}
		}
	}
	// Designers paint over the timing, so flawless finders are evidence enough.
	flawless := corner.flaws+right.flaws+below.flaws == 0
	return c, c.score > minTiming || flawless && c.grid.side > 0
}

// span returns how many modules b is from a, and how much further it is from the camera.
func span(g grey, a, b finder) (modules, depth float64) {
	line := b.minus(a.point)
	atA, _ := a.crossed(g, line.unit())
	atB, _ := b.crossed(g, line.unit())
	return line.length() / math.Sqrt(atA.module*atB.module), math.Sqrt(atA.module / atB.module)
}

// read tries the grid as the finders place it, then by its alignment pattern, then tile by tile.
func (c candidate) read(g grey) (string, bool) {
	if text, ok := decode(c.grid.sample(g)); ok {
		return text, true
	}
	if text, ok := decode(c.grid.aligned(g).sample(g)); ok {
		return text, true
	}
	return decode(c.grid.traced(g))
}
