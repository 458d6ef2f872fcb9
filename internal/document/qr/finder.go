package qr

import (
	"bytes"
	"context"
	"math"
	"slices"
)

const (
	// blockShift is the number of halvings that give the means of blocks of 8 by 8 pixels.
	blockShift = 3
	// noise is how far a pixel must be past the threshold to end a run.
	noise = 3
	// maxFlaws allows for a code with no quiet zone, whose rings merge with what is outside.
	maxFlaws = 5
	// maxFinders bounds the work on a picture that is tiled with them.
	maxFinders = 1500
)

// A finder is a core 3 modules wide, in a gap 1 wide, in a ring 1 wide.
type finder struct {
	point
	module    float64 // in pixels
	threshold float64 // the brightness that parts core and gap
	ink       float64 // 1 if the core is light, -1 if it is dark
	flaws     int     // in how many of 8 directions the ring does not end where it should
}

func (f finder) scaled(k float64) finder {
	f.point, f.module = f.times(k), f.module*k
	return f
}

func (f finder) overlaps(other finder) bool {
	d := f.minus(other.point)
	return d.dot(d) < 4*f.module*f.module
}

// findFinders cuts each row of g into runs that are lighter or darker than the blocks around
// them, and takes a closer look where five runs have a finder's proportions.
func findFinders(ctx context.Context, g, blocks grey) []finder {
	var finders []finder
	var edges []int
	var last []uint8
	thresholds, band := make([]int, blocks.width+1), -1
	// The smallest core is three rows high, so every other row is enough.
	for y := 0; y < g.height && len(finders) < maxFinders && ctx.Err() == nil; y += 2 {
		row := g.row(y)
		if bytes.Equal(row, last) { // most rows of a screenshot or a page
			continue
		}
		if band != y>>blockShift {
			band = y >> blockShift
			for x := range thresholds {
				thresholds[x] = blocks.mean(x, band, 2)
			}
		}
		last, edges = row, appendEdges(edges[:0], row, thresholds)
		for i := 0; i+6 <= len(edges) && len(finders) < maxFinders; i++ {
			e := edges[i : i+6]
			if !proportioned(e) {
				continue
			}
			f := finder{point: point{float64(e[2]+e[3]) / 2, float64(y) + 0.5}, module: float64(e[4]-e[1]) / 5}
			f.threshold, f.ink = levels(row, e)
			if !f.upright(g) {
				continue
			}
			if f, ok := f.confirmed(g); ok && !slices.ContainsFunc(finders, f.overlaps) {
				finders = append(finders, f)
			}
		}
	}
	return finders
}

// appendEdges appends where each run starts, and where the last ends.
func appendEdges(edges []int, row []uint8, thresholds []int) []int {
	edges = append(edges, 0)
	sign := 1
	if int(row[0]) < thresholds[0] {
		sign = -1
	}
	for x, v := range row {
		if sign*(int(v)-thresholds[x>>blockShift]) < -noise {
			edges = append(edges, x)
			sign = -sign
		}
	}
	return append(edges, len(row))
}

// proportioned reports whether the runs between six edges are near 1:1:3:1:1, give or take a
// pixel. It measures pairs of runs, which keep their width when ink spreads. One side of the ring
// is enough: see maxFlaws.
func proportioned(e []int) bool {
	span := e[4] - e[1]
	near := func(width, modules int) bool {
		off := 5*width - modules*span
		return 2*max(off, -off) <= span+7
	}
	return span >= 4 && 5*(e[3]-e[2]) >= 2*span && near(e[3]-e[1], 4) && near(e[4]-e[2], 4) &&
		(near(e[2]-e[0], 2) || near(e[5]-e[3], 2))
}

// levels takes the threshold from the finder itself, as the mean of its surroundings leans
// towards the paper.
func levels(row []uint8, e []int) (threshold, ink float64) {
	inside := row[e[1]:e[4]]
	threshold = (float64(slices.Min(inside)) + float64(slices.Max(inside))) / 2
	return threshold, math.Copysign(1, float64(row[(e[2]+e[3])/2])-float64(row[(e[1]+e[2])/2]))
}

// upright reports whether f's column is proportioned like its row. Counting whole pixels, it
// turns away most letters for a fraction of what confirmed costs.
func (f finder) upright(g grey) bool {
	x, reach, threshold := int(f.x), int(7*f.module), uint8(f.threshold)
	walk := func(step int) (edges [3]int) {
		y, light := int(f.y), f.ink > 0
		end := max(-1, min(y+step*reach, g.height))
		for i := range edges {
			for y != end && g.pix[y*g.stride+x] > threshold == light {
				y += step
			}
			edges[i], light = y, !light
		}
		return edges
	}
	up, down := walk(-1), walk(1)
	return proportioned([]int{up[2] + 1, up[1] + 1, up[0] + 1, down[0], down[1], down[2]}) &&
		alike(float64(down[1]-up[1]-1), 5*f.module)
}

// confirmed crosses f in four directions, and returns it centred and measured.
func (f finder) confirmed(g grey) (finder, bool) {
	const diagonal = math.Sqrt2 / 2
	narrowest, flaws := math.Inf(1), 0
	for _, direction := range [...]point{{0, 1}, {1, 0}, {diagonal, diagonal}, {diagonal, -diagonal}} {
		c, ok := f.crossed(g, direction)
		if flaws += c.flaws; !ok || flaws > maxFlaws || !alike(c.module, f.module) {
			return f, false
		}
		f.point = f.plus(direction.times(c.offset))
		narrowest = min(narrowest, c.module)
	}
	f.module, f.flaws = narrowest, flaws
	return f, true
}

// A crossing is what a line through a finder meets.
type crossing struct {
	offset float64 // of the finder's centre, along the line
	module float64
	flaws  int
}

func (f finder) crossed(g grey, direction point) (c crossing, ok bool) {
	ahead, behind := f.edges(g, direction), f.edges(g, direction.times(-1))
	c.offset = (ahead[0] + ahead[1] - behind[0] - behind[1]) / 4
	c.module = (ahead[0] + ahead[1] + behind[0] + behind[1]) / 8
	near := func(width, modules float64) bool { return math.Abs(width-modules*c.module) < 0.5*c.module+0.3 }
	for _, ring := range [...]float64{ahead[2] - ahead[0], behind[2] - behind[0]} {
		if !near(ring, 2) {
			c.flaws++
		}
	}
	core := ahead[0] + behind[0]
	return c, core > 2*c.module && near(ahead[1]+behind[0], 4) && near(ahead[0]+behind[1], 4)
}

// edges returns the distances, to a fraction of a pixel, at which the core, the gap and the ring
// end. One that is not found is NaN, and so near nothing.
func (f finder) edges(g grey, direction point) [3]float64 {
	edges := [3]float64{math.NaN(), math.NaN(), math.NaN()}
	sign, step := f.ink, max(0.5, f.module/4)
	last := g.at(f.point) - f.threshold
	if last*sign <= 0 {
		return edges
	}
	for n, distance := 0, step; n < len(edges) && distance < 8*f.module; distance += step {
		p := f.plus(direction.times(distance))
		v := -f.ink // beyond the picture is paper
		if g.contains(p) {
			v = g.at(p) - f.threshold
		}
		if v*sign < 0 {
			edges[n] = distance - step*v/(v-last)
			n, sign = n+1, -sign
		}
		last = v
	}
	return edges
}
