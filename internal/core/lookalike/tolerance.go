package lookalike

// Lengths at which a name is treated differently.
const (
	initials  = 3  // up to here, it is a name only if it stands apart
	plainWord = 5  // from here, it is seldom an accident inside another word
	longName  = 12 // from here, nothing else is near it
)

// tolerances is the greatest cost at which a spelling still passes for a name, by its rank and
// length. A long name stays recognisable through more changes.
var tolerances = [...][15]uint8{
	ordinary:  {4: 2, 5, 5, 5, 7, 7, 7, 7, 7, 7, 7},
	coined:    {4: 2, 5, 7, 7, 10, 10, 10, 12, 14, 14, 16},
	prime:     {4: 2, 7, 10, 12, 12, 14, 14, 16, 18, 20, 20},
	exclusive: {4: 2, 7, 10, 12, 14, 14, 16, 18, 20, 20, 32},
	protected: {3: 2, 7, 10, 12, 14, 14, 16, 20, 20, 20, 24, 24},
}

// tolerance adds to the table for the signs against a site, which leave less doubt what is meant.
func (n *name) tolerance(signs int) int {
	length := min(len(n.text), len(tolerances[0])-1)
	allowed := int(tolerances[n.rank][length])
	switch {
	case n.rank >= prime && length > plainWord:
		return allowed + min(signs, strong)*costSimilar/strong
	case signs < strong || length < plainWord:
		return allowed
	case n.rank > ordinary && length > plainWord:
		return max(allowed, costEdit)
	default:
		return max(allowed, costSwap)
	}
}

// toleranceInsideWord is the tolerance where nothing marks the ends of the name. It reports false
// if not even the exact name means anything there.
func (n *name) toleranceInsideWord() (int, bool) {
	length := len(n.text)
	switch {
	case length <= initials, n.rank == ordinary && length < 8:
		return 0, false
	case length <= plainWord, n.rank < prime && length < 7:
		return 0, true
	case n.rank < prime:
		return costTwin, true
	case length < 7:
		return 2 * costTwin, true
	default:
		return n.tolerance(0), true
	}
}
