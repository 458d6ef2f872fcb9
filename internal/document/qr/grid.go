package qr

import (
	"image"
	"math"
)

// A grid places a code's modules in the picture, in perspective.
type grid struct {
	side                 int     // in modules
	ink                  float64 // as in finder
	corner, right, below point   // the finders' centres
	depths               point   // of right and below from the camera, if corner's is 1
}

// place returns the centre of a module.
func (r grid) place(x, y float64) point {
	// The weights of the finders, all scaled by the modules between them.
	u, v := x-3, y-3
	corner, right, below := float64(r.side-7)-u-v, u*r.depths.x, v*r.depths.y
	return r.corner.times(corner).plus(r.right.times(right)).plus(r.below.times(below)).times(1 / (corner + right + below))
}

func (r grid) at(g grey, x, y int) float64 { return g.at(r.place(float64(x), float64(y))) }

// sample returns the code at a pixel a module, dark on light.
func (r grid) sample(g grey) grey {
	modules := newGrey(r.side, r.side)
	r.fill(modules, g, image.Rect(0, 0, r.side, r.side), point{})
	return modules
}

func (r grid) fill(modules, g grey, tile image.Rectangle, shift point) {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			v := g.at(r.place(float64(x)+shift.x, float64(y)+shift.y))
			modules.row(y)[x] = uint8(127.5 - r.ink*(v-127.5))
		}
	}
}

// timing scores, from -1 to 1, how well the modules between the finders alternate as they must.
func (r grid) timing(g grey) float64 {
	var agreed, total float64
	sign := r.ink
	across, down := r.at(g, 7, 6), r.at(g, 6, 7)
	for i := 8; i < r.side-7; i++ {
		x, y := r.at(g, i, 6), r.at(g, 6, i)
		agreed += sign * (x - across + y - down)
		total += math.Abs(x-across) + math.Abs(y-down)
		across, down, sign = x, y, -sign
	}
	return agreed / (total + float64(r.side))
}

// through returns the grid with the same finders that puts the module (i, i) at p.
func (r grid) through(i float64, p point) grid {
	a, b, c := r.corner.minus(p), r.right.minus(p), r.below.minus(p)
	k := (float64(r.side-7)/(i-3) - 2) / b.cross(c)
	r.depths = point{c.cross(a) * k, a.cross(b) * k}
	return r
}

// aligned moves the free corner to the best match for the alignment pattern there: a module in a
// gap in a ring. The smallest codes have none.
func (r grid) aligned(g grey) grid {
	if r.side == minSide {
		return r
	}
	centre := float64(r.side - 7)
	expected := r.place(centre, centre)
	across, down := r.place(centre+1, centre).minus(expected), r.place(centre, centre+1).minus(expected)
	best, bestScore := expected, 0.0
	const reach, step = 5, 1.0 / 3 // in modules
	for dy := float64(-reach); dy <= reach; dy += step {
		for dx := float64(-reach); dx <= reach; dx += step {
			p := expected.plus(across.times(dx)).plus(down.times(dy))
			score := 4 * g.at(p)
			for _, d := range [...]point{across, down, across.plus(down), across.minus(down)} {
				gap := g.at(p.plus(d)) + g.at(p.minus(d))
				ring := g.at(p.plus(d.times(2))) + g.at(p.minus(d.times(2)))
				score += ring - 1.5*gap
			}
			if score *= r.ink; score > bestScore {
				best, bestScore = p, score
			}
		}
	}
	return r.through(centre, best)
}

// traced is sample for paper that is bent, or a grid that is a little off. It works outwards from
// the corner in tiles, each shifted as those before it were, and then a little more if that brings
// its samples nearer the modules' centres.
func (r grid) traced(g grey) grey {
	const tileSide = 7
	modules := newGrey(r.side, r.side)
	tiles := (r.side + tileSide/2) / tileSide
	shifts := make([]point, tiles) // the latest in each column
	for y := range tiles {
		for x := range tiles {
			tile := image.Rect(x*r.side/tiles, y*r.side/tiles, (x+1)*r.side/tiles, (y+1)*r.side/tiles)
			left := shifts[max(x-1, 0)]
			if y == 0 {
				shifts[x] = left
			}
			shifts[x] = r.focus(g, tile, shifts[x].plus(left).times(0.5))
			r.fill(modules, g, tile, shifts[x])
		}
	}
	return modules
}

// focus returns the shift, near the one given, at which a tile's samples vary the most.
func (r grid) focus(g grey, tile image.Rectangle, shift point) point {
	best := r.variance(g, tile, shift)
	for _, step := range [...]float64{0.25, 0.125} { // in modules
		for _, direction := range [...]point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			next := shift.plus(direction.times(step))
			if variance := r.variance(g, tile, next); variance > best {
				shift, best = next, variance
			}
		}
	}
	return shift
}

func (r grid) variance(g grey, tile image.Rectangle, shift point) float64 {
	var sum, squares float64
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			v := g.at(r.place(float64(x)+shift.x, float64(y)+shift.y))
			sum, squares = sum+v, squares+v*v
		}
	}
	n := float64(tile.Dx() * tile.Dy())
	return (squares - sum*sum/n) / n
}
