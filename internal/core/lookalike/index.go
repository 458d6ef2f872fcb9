package lookalike

import (
	"iter"
	"math/bits"
)

// A shape stands for all the characters that pass for one another, so that the index finds a name
// however they are mixed.
const shapeCount = 32

var shapeOf = func() (shapes [256]uint8) {
	groups := [...]string{
		"a4", "b", "c", "d", "e3", "f", "g", "h", "il1", "j", "k", "mn", "o0", "p", "q", "r", "s5",
		"t", "uvw", "x", "y", "z", "2", "6", "7", "8", "9",
	}
	for i, group := range groups {
		for _, c := range []byte(group) {
			shapes[c] = uint8(i + 1)
		}
	}
	return shapes
}()

// An index finds the few names that a label may hold, so that spellings are compared with those
// alone. A name must share enough pairs of neighbours with the label, and then enough letters in
// the same order.
type index struct {
	names   []name
	filters []filter
	groups  []group
}

// A group counts the shared pairs of 64 names at once, each in one bit of every word.
type group struct {
	byPair [shapeCount * shapeCount]uint64 // which names have the pair
	start  [4]uint64                       // the binary digits of each count, which overflows when it is enough
}

// A filter is what a label needs to come near one name.
type filter struct {
	shapes  uint32 // all of these, if the name is too slight to lose a letter
	inOrder int
}

func newIndex(names []name) index {
	x := index{names: names, filters: make([]filter, len(names)), groups: make([]group, (len(names)+63)/64)}
	for i := range names {
		text, allowed := names[i].text, names[i].tolerance(strong)
		g, bit, distinct := &x.groups[i/64], uint64(1)<<(i%64), 0
		for pair := range pairs(text) {
			if g.byPair[pair]&bit == 0 {
				g.byPair[pair] |= bit
				distinct++
			}
		}
		// An edit breaks at most two pairs. Twins share a shape, and so break none.
		edits := min((allowed+costEdit-costTwin-1)/costEdit, (len(text)-1)/3)
		start := max(0, 1<<len(g.start)-max(distinct-2*edits, (distinct+1)/2))
		for digit := range g.start {
			g.start[digit] |= bit * uint64(start>>digit&1)
		}
		x.filters[i].inOrder = len(text) - edits
		if allowed < costEdit {
			x.filters[i].shapes = shapesIn(text)
		}
	}
	return x
}

func shapesIn(s string) (shapes uint32) {
	for _, c := range []byte(s) {
		shapes |= 1 << shapeOf[c]
	}
	return shapes
}

// pairs yields the neighbours in s, whichever comes first, and across hyphens.
func pairs(s string) iter.Seq[int] {
	return func(yield func(int) bool) {
		previous := 0
		for _, c := range []byte(s) {
			shape := int(shapeOf[c])
			if shape == 0 {
				continue
			}
			if previous != 0 && !yield(min(previous, shape)*shapeCount+max(previous, shape)) {
				return
			}
			previous = shape
		}
	}
}

// appendCandidates appends the names that label may hold.
func (x *index) appendCandidates(found []*name, label string) []*name {
	if len(x.names) == 0 {
		return found
	}
	var places [shapeCount]uint64
	for i, c := range []byte(label) {
		places[shapeOf[c]] |= 1 << i
	}
	shapes, labelPairs := shapesIn(label), make([]int, 0, maxLabel)
	for pair := range pairs(label) {
		labelPairs = append(labelPairs, pair)
	}
	for n := range x.groups {
		g := &x.groups[n]
		ones, twos, fours, eights, enough := g.start[0], g.start[1], g.start[2], g.start[3], uint64(0)
		for _, pair := range labelPairs {
			carry := g.byPair[pair]
			ones, carry = ones^carry, ones&carry
			twos, carry = twos^carry, twos&carry
			fours, carry = fours^carry, fours&carry
			eights, enough = eights^carry, enough|eights&carry
		}
		for ; enough != 0; enough &= enough - 1 {
			id := 64*n + bits.TrailingZeros64(enough)
			if f := x.filters[id]; f.shapes&^shapes == 0 && lettersInOrder(x.names[id].text, &places) >= f.inOrder {
				found = append(found, &x.names[id])
			}
		}
	}
	return found
}

// lettersInOrder is the length of the longest common subsequence of text and a label, given as the
// places of each shape. It is Hyyrö's bit-parallel method.
func lettersInOrder(text string, places *[shapeCount]uint64) int {
	unmatched := ^uint64(0)
	for _, c := range []byte(text) {
		matched := unmatched & places[shapeOf[c]%shapeCount]
		unmatched = (unmatched + matched) | (unmatched - matched)
	}
	return bits.OnesCount64(^unmatched)
}
