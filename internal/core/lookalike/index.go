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
	names    []name
	minPairs []uint8
	filters  []filter
	byPair   [shapeCount * shapeCount][]int32
}

// A filter is what a label needs to come near one name.
type filter struct {
	shapes  uint32 // all of these, if the name is too slight to lose a letter
	inOrder int
}

func newIndex(names []name) index {
	x := index{names: names, minPairs: make([]uint8, len(names)), filters: make([]filter, len(names))}
	for i := range names {
		text, allowed := names[i].text, names[i].allowance(strong)
		id, distinct := int32(i), 0
		for pair := range pairs(text) {
			if ids := x.byPair[pair]; len(ids) == 0 || ids[len(ids)-1] != id {
				x.byPair[pair] = append(ids, id)
				distinct++
			}
		}
		// An edit breaks at most two pairs. Twins share a shape, and so break none.
		edits := min((allowed+costEdit-costTwin-1)/costEdit, (len(text)-1)/3)
		x.minPairs[i] = uint8(max(distinct-2*edits, (distinct+1)/2))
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
	shapes := shapesIn(label)
	missing := append(make([]uint8, 0, 2048), x.minPairs...) // on the stack, short of a huge list
	for pair := range pairs(label) {
		for _, id := range x.byPair[pair] {
			if missing[id]--; missing[id] != 0 {
				continue
			}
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
