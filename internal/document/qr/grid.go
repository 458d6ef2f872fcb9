package qr

import "math"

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
	for y := range r.side {
		row := modules.row(y)
		for x := range row {
			row[x] = uint8(127.5 - r.ink*(r.at(g, x, y)-127.5))
		}
	}
	return modules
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

// focused nudges each corner for as long as that brings the samples nearer the modules' centres,
// where neighbours differ the most.
func (r grid) focused(g grey) grid {
	last := float64(r.side - 4)
	corners := [...]point{r.place(last, last), r.corner, r.right, r.below}
	module := r.right.minus(r.corner).length() / float64(r.side-7)
	best := r.contrast(g)
	for _, step := range [...]float64{0.6, 0.4, 0.2, 0.1} {
		for i := range corners {
			for _, direction := range [...]point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				moved, next := corners, r
				moved[i] = moved[i].plus(direction.times(step * module))
				next.corner, next.right, next.below = moved[1], moved[2], moved[3]
				next = next.through(last, moved[0])
				if contrast := next.contrast(g); contrast > best {
					r, corners, best = next, moved, contrast
				}
			}
		}
	}
	return r
}

// contrast sums the differences between neighbours, on some 20 rows and as many columns.
func (r grid) contrast(g grey) (sum float64) {
	for line := 0; line < r.side; line += r.side / minSide {
		across, down := r.at(g, 0, line), r.at(g, line, 0)
		for i := 1; i < r.side; i++ {
			x, y := r.at(g, i, line), r.at(g, line, i)
			sum += (x-across)*(x-across) + (y-down)*(y-down)
			across, down = x, y
		}
	}
	return sum
}
