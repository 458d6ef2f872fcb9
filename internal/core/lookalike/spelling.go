package lookalike

// maxLabel is the longest label that DNS allows. Its places 0 to 63 fit the bits of a word.
const maxLabel = 63

// The cost of each change to a name: the harder it is to notice, the less.
const (
	costTwin    = 2 // 1 for l, rn for m
	costDouble  = 5 // a letter doubled, or a double made single
	costSimilar = 6 // n for m
	costSwap    = 7
	costVowel   = 8
	costEdit    = 10
	costInitial = 4 // on top, as another first letter makes another word: binance, finance
)

var substitution = func() (costs [128][128]uint8) {
	for cost, groups := range [...][]string{
		costTwin:    {"il1", "o0", "s5", "e3", "a4"},
		costSimilar: {"mn", "uv", "vy", "uy", "vw", "ij", "iy", "gq9", "pq", "oq", "ce", "co", "bd", "b6", "b8", "hn", "nr", "tl", "tf", "t7", "sz", "z2"},
		costVowel:   {"aeiou"},
	} {
		for _, group := range groups {
			for _, a := range group {
				for _, b := range group {
					if costs[a][b] == 0 {
						costs[a][b] = uint8(cost)
					}
				}
			}
		}
	}
	return costs
}()

// twinOfPair returns the letter that a and b together look like, or 0.
func twinOfPair(a, b byte) byte {
	switch {
	case b == 'n' && (a == 'r' || a == 'n'):
		return 'm'
	case a == 'v' && b == 'v':
		return 'w'
	case a == 'c' && (b == 'l' || b == '1'):
		return 'd'
	default:
		return 0
	}
}

func isSeparator(c byte) bool { return shapeOf[c] == 0 }

// A spelling is the stretch of a label that comes closest to a name.
type spelling struct{ start, end, cost int }

// A cell of the table holds a cost above the place where its spelling starts, so that one min
// keeps both.
const placeBits = 6

// closest finds the cheapest spelling of n that starts and ends at the given places of label and
// costs no more than limit. It is a weighted Damerau-Levenshtein distance in which hyphens are free.
func closest(n *name, label string, starts, ends places, limit int) (spelling, bool) {
	var rows [3][maxLabel + 1]int32
	older, above, row := &rows[0], &rows[1], &rows[2]
	var added [maxLabel]int32
	for j := range len(label) {
		added[j] = costToAdd(label, j) << placeBits
		if row[j+1] = row[j] + added[j]; starts.has(j + 1) {
			row[j+1] = int32(j + 1)
		}
	}
	var previous byte
	cheapestAbove := int32(0)
	for i, letter := range []byte(n.text) {
		older, above, row = above, row, older
		edit := int32(costEdit)
		if i == 0 && n.rank != protected {
			edit += costInitial
		}
		dropped := edit << placeBits
		if previous == letter {
			dropped = costDouble << placeBits
		}
		merged := twinOfPair(previous, letter)
		row[0] = above[0] + dropped
		cheapest := row[0]
		var before byte
		for j, c := range []byte(label) {
			cell := min(above[j]+costToReplace(letter, c, edit)<<placeBits, above[j+1]+dropped, row[j]+added[j])
			switch {
			case c == merged:
				cell = min(cell, older[j]+costTwin<<placeBits)
			case before == letter && c == previous:
				cell = min(cell, older[j-1]+costSwap<<placeBits)
			}
			if (letter == 'm' || letter == 'w' || letter == 'd') && twinOfPair(before, c) == letter {
				cell = min(cell, above[j-1]+costTwin<<placeBits)
			}
			row[j+1], cheapest, before = cell, min(cheapest, cell), c
		}
		if int(min(cheapest, cheapestAbove+costTwin<<placeBits)>>placeBits) > limit {
			return spelling{}, false
		}
		previous, cheapestAbove = letter, cheapest
	}
	best := spelling{cost: limit + 1}
	for j := 1; j <= len(label); j++ {
		cost, start := int(row[j]>>placeBits), int(row[j]&maxLabel)
		if ends.has(j) && !isSeparator(label[j-1]) && start < j && cost < best.cost {
			best = spelling{start, j, cost}
		}
	}
	for best.start < best.end && isSeparator(label[best.start]) {
		best.start++
	}
	return best, best.cost <= limit
}

func costToAdd(label string, j int) int32 {
	switch {
	case isSeparator(label[j]):
		return 0
	case j > 0 && label[j-1] == label[j]:
		return costDouble
	default:
		return costEdit
	}
}

func costToReplace(letter, c byte, edit int32) int32 {
	if letter == c {
		return 0
	}
	if cost := substitution[letter&0x7f][c&0x7f]; cost != 0 {
		return int32(cost)
	}
	return edit
}
