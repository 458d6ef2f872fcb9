package lookalike

import (
	"strings"
	"unicode"

	"example.com/urlbot/internal/ascii"
)

// findSameSkeleton finds a known domain that the site's looks exactly like. The first catalog is
// the team's own.
func findSameSkeleton(s *site, catalogs []*catalog) (Evidence, bool) {
	seen := unicodeForm(s.domain())
	key := skeletonKey(seen)
	for i, c := range catalogs {
		domain, ok := c.bySkeleton()[key]
		if !ok || ascii.Only(seen) || c.owner[domain].isSpelt(unicodeForm(s.label())) && i > 0 {
			continue
		}
		e := s.evidence()
		e.Brand, e.Home = c.owner[domain].title, unicodeForm(domain)
		e.Trick, e.Certain, e.Protected = Homograph, true, i == 0
		e.Seen, e.Name = seen, e.Home
		for _, r := range seen {
			if isForeign(r) && (e.Char == 0 || strings.ContainsRune(e.Home, e.Char)) {
				e.Char = r
			}
		}
		e.Like = doubleOf(e.Char)
		return e, true
	}
	return Evidence{}, false
}

// isSpelt reports whether label is the brand's title with its proper accents, as "itaú" is.
func (b *brand) isSpelt(label string) bool {
	return strings.EqualFold(strings.ReplaceAll(b.title, " ", ""), strings.ReplaceAll(label, "-", ""))
}

// A foreignLabel is an international label, and the ASCII that it passes for.
type foreignLabel struct {
	text   string
	look   string
	source []rune // for each byte of look, the character that gave it
}

// readForeign returns nil for an ASCII label.
func readForeign(label string) *foreignLabel {
	if !strings.HasPrefix(label, punycodePrefix) {
		return nil
	}
	f := &foreignLabel{text: unicodeForm(label)}
	for _, r := range f.text {
		like, _ := asciiLookOf(r)
		if len(f.look)+len(like) > maxLabel {
			break
		}
		if like == "" && len(f.source) > 0 {
			f.source[len(f.source)-1] = r // a lone accent belongs to the letter before it
		}
		f.look += like
		for range len(like) {
			f.source = append(f.source, r)
		}
	}
	return f
}

// culprit returns the first character of a spelling that is not ASCII, or 0.
func (f *foreignLabel) culprit(s spelling) rune {
	for _, r := range f.source[s.start:s.end] {
		if isForeign(r) {
			return r
		}
	}
	return 0
}

// isHomograph judges a name spelt with foreign characters. Words of other languages come near a
// brand by chance, so the likeness must be nearly complete unless the label also mixes scripts.
func (v *match) isHomograph(f *foreignLabel) bool {
	n := v.name
	if _, mixed := findStranger(f.text); mixed {
		return len(n.text) >= plainWord || v.isWord && v.cost == 0
	}
	if strings.ContainsFunc(f.text, isLatin) {
		switch {
		case strings.Contains(f.look[v.start:v.end], "_") || n.rank != protected && n.brand.isSpelt(f.text):
			return false
		case n.rank == ordinary:
			return v.cost == 0 && v.isWord && v.bait.best.weight == strong
		case n.rank == coined:
			return v.cost <= costTwin && v.isWord && (len(n.text) > plainWord || v.signs() > 0)
		default:
			return v.cost <= costTwin && (v.isWord || v.signs() >= v.signsNeeded()) || len(n.text) >= 7 && v.isWord && v.cost <= costSwap
		}
	}
	return v.cost <= costTwin && v.isWholeLabel() && len(n.text) >= plainWord && !strings.Contains(f.look, "_")
}

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }
