package lookalike

import "strings"

// findThrowaway looks for the marks of a name made for one campaign, where names cost nothing.
// Neither the place nor the name would be enough alone.
func findThrowaway(s *site) (Evidence, bool) {
	label := s.label()
	if s.tenancy != open && !s.isCheap() || len(label) > maxLabel || strings.HasPrefix(label, punycodePrefix) {
		return Evidence{}, false
	}
	p := readPhrase(label)
	var b bait
	p.collect(&b, spelling{})
	e := s.evidence()
	e.Seen, e.Lure = label, b.best.text
	switch {
	case b.best.weight == strong && (s.isCheap() || b.weight > strong):
		e.Trick = Baited
	case s.isCheap() && isMachineMade(label):
		e.Trick = MachineMade
	default:
		return Evidence{}, false
	}
	return e, true
}

// isMachineMade reports whether nobody could be meant to remember the label: it has a long run of
// consonants, digits strewn among its letters, or a serial number.
func isMachineMade(label string) bool {
	var consonants, digits, changes int
	for i, c := range []byte(label) {
		switch {
		case isDigit(c):
			consonants, digits = 0, digits+1
		case isSeparator(c) || strings.IndexByte("aeiouy", c) >= 0:
			consonants, digits = 0, 0
		case c != 'h' && c != 's' || consonants < 2: // "lights" and "strengths" are words
			consonants, digits = consonants+1, 0
		}
		if i > 0 && isDigit(c) != isDigit(label[i-1]) {
			changes++
		}
		if consonants >= 5 || digits >= 5 || changes >= 3 {
			return true
		}
	}
	return false
}
