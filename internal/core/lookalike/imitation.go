package lookalike

import (
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

// A sighting is a name, however spelt, in one label of a site.
type sighting struct {
	site  *site
	name  *name
	label *phrase
	at    int // where the label starts in the site's name
	spelling
	isWord bool // it starts and ends where words do
	bait   bait
}

// findImitation returns the plainest imitation of anything in the catalogs.
func findImitation(s *site, catalogs ...*catalog) (Evidence, bool) {
	if strings.Contains(s.domain(), punycodePrefix) {
		if e, ok := findSameSkeleton(s, catalogs); ok {
			return e, true
		}
	}
	best, bestScore := findSpeltDomain(s, catalogs)
	for end := s.suffixAt - 1; end > 0 && len(s.name)-end < maxName; {
		at := strings.LastIndexByte(s.name[:end], '.') + 1
		label := s.name[at:end]
		end = at - 1
		if label == "www" || len(label) > maxLabel {
			continue
		}
		foreign := readForeign(label)
		if foreign != nil {
			label = foreign.look
		}
		names := make([]*name, 0, 16)
		for _, c := range catalogs {
			names = c.names.appendCandidates(names, label)
		}
		if len(names) == 0 {
			continue
		}
		p := readPhrase(label, names...)
		for _, n := range names {
			v := sighting{site: s, name: n, label: &p, at: at}
			if !v.locate() || v.score() <= bestScore {
				continue
			}
			if e, ok := v.judge(foreign); ok {
				best, bestScore = e, v.score()
			}
		}
	}
	return best, bestScore > 0
}

// findSpeltDomain finds a known domain that starts at a label and ends before the site's own does:
// gov.uk.evil.example, s.team-gift.example. Its score yields to any name that is sighted.
func findSpeltDomain(s *site, catalogs []*catalog) (Evidence, int) {
	const shortest = len("gov.uk") // t.co and m.me are too easily chance
	stem := s.name[:s.suffixAt-1]
	for rest := range parents(strings.TrimPrefix(stem, "www.")) {
		for end := strings.IndexByte(rest, '.') + 2; end > 1 && end <= min(len(rest), maxLabel); end++ {
			if end < shortest || end < len(rest) && !isSeparator(rest[end]) {
				continue
			}
			for i, c := range catalogs {
				if b := c.owner[rest[:end]]; b != nil && s.tenancy != workplace {
					e := s.evidence()
					e.Trick, e.Seen, e.Brand, e.Home = EmbeddedDomain, rest[:end], b.title, unicodeForm(rest[:end])
					e.Protected, e.Certain = i == 0, i == 0
					return e, 1
				}
			}
		}
	}
	return Evidence{}, 0
}

// score prefers the team's own names, and then the name that explains the most letters.
func (v *sighting) score() int {
	score := 2*costEdit*len(v.name.text) - v.cost
	if v.name.rank == protected {
		score += impossible
	}
	return score
}

// locate looks for the name as a word of the label, and failing that inside a longer word, where
// only a long name is recognised through more than twins.
func (v *sighting) locate() bool {
	n, p := v.name, v.label
	starts := p.starts
	if len(n.text) <= 3 {
		starts = p.breaks // or "accounting" would be a lure beside ING
	}
	v.spelling, v.isWord = closest(n, p.text, starts, p.ends), true
	if v.cost <= n.allowance(strong) {
		if v.gatherBait(); v.cost <= n.allowance(v.signs()) && v.isRecognisable() {
			return true
		}
	}
	if n.rank == ordinary && len(n.text) < 8 || len(n.text) <= 3 {
		return false
	}
	v.spelling, v.isWord = closest(n, p.text, everywhere, everywhere), false
	if v.cost > n.allowance(0) {
		return false
	}
	v.gatherBait()
	return v.isRecognisable()
}

// isRecognisable holds a misspelling to a closer likeness the less it stands out.
func (v *sighting) isRecognisable() bool {
	length := len(v.name.text)
	switch {
	case v.name.rank != protected && (v.cost > 0 || !v.isWord) && v.isOrdinaryWord():
		return false
	case v.cost == 0:
		return true
	case v.isWord && (v.isWholeLabel() && v.isOwnLabel() || v.bait.weight > 0 || v.name.rank == protected):
		return true
	case v.isWord:
		return v.cost <= costTwin && length >= plainWord || v.name.rank >= prime && (v.cost <= costSwap || length >= 7 && v.cost <= costEdit+costTwin || length >= 10)
	case v.name.rank < prime:
		return v.cost <= costTwin && length >= 7
	case length >= 12:
		return true
	default:
		return length >= 6 && v.cost <= 2*costTwin || length >= 7 && (v.cost <= costSwap && v.signs() > 0 || v.bait.best.weight == strong)
	}
}

// isOrdinaryWord reports whether the spelling is, or is inside, a word that means something else.
func (v *sighting) isOrdinaryWord() bool {
	word := v.label.wordAround(v.spelling)
	return isDictionaryWord(word) && strings.TrimSuffix(word, "s") != v.name.text
}

func (v *sighting) isWholeLabel() bool { return v.end-v.start == len(v.label.text) }
func (v *sighting) isOwnLabel() bool   { return v.at == v.site.own }

// gatherBait finds the lures in the name's own label and in the suffix. For a name in a subdomain
// it reads the other labels too; the reverse would accuse login.applebees.example.
func (v *sighting) gatherBait() {
	v.bait = bait{}
	v.label.collect(&v.bait, v.spelling)
	if w := longestWord(v.site.suffix()); w != nil && w.weight == strong && len(v.site.suffix()) <= len(w.text)+1 {
		v.bait.add(*w)
	}
	if v.isOwnLabel() {
		return
	}
	at := max(0, len(v.site.name)-maxName)
	for label := range strings.SplitSeq(v.site.name[min(at, v.site.own):v.site.suffixAt-1], ".") {
		if at != v.at && label != "www" && len(label) <= maxLabel {
			other := readPhrase(label)
			other.collect(&v.bait, spelling{})
		}
		at += len(label) + 1
	}
}

// signs adds up what speaks against the site, apart from the name itself.
func (v *sighting) signs() int { return v.bait.weight + v.site.disrepute() }

func (v *sighting) judge(foreign *foreignLabel) (Evidence, bool) {
	e := v.evidence()
	switch {
	case foreign != nil && foreign.disguises(v.spelling):
		return e, foreign.explain(&e, v)
	case v.site.tenancy == workplace && v.cost == 0:
		return e, false
	case v.cost > 0:
		e.Trick = Misspelling
		e.Certain = e.Protected || v.isBlatant()
		return e, true
	}
	if spelt := v.embeddedDomain(); spelt != "" && foreign == nil {
		e.Trick, e.Seen = EmbeddedDomain, spelt
		e.Certain = e.Protected || v.name.rank >= prime
		return e, true
	}
	switch {
	case !v.isOwnLabel():
		e.Trick = InSubdomain
	case v.isWholeLabel() && v.site.tenancy == notShared:
		e.Trick = OtherDomain
		return e, v.isForeignDomain()
	case v.isWholeLabel() && v.site.tenancy == developer:
		return e, false
	default:
		e.Trick = InName
	}
	return e, v.isMisused()
}

func (v *sighting) evidence() Evidence {
	e := v.site.evidence()
	e.Brand, e.Home = v.name.brand.title, unicodeForm(v.name.home())
	e.Seen, e.Name, e.Lure = v.label.text[v.start:v.end], v.name.text, v.bait.best.text
	e.Protected = v.name.rank == protected
	e.Certain = e.Protected
	return e
}

func (s *site) evidence() Evidence {
	e := Evidence{Site: unicodeForm(s.domain())}
	if s.isHosted() {
		e.Platform = s.suffix()
	} else if s.disrepute() > 0 {
		e.Suffix = s.suffix()
	}
	return e
}

// isBlatant reports whether a misspelling is too close, or too well baited, to be chance.
func (v *sighting) isBlatant() bool {
	length := len(v.name.text)
	if v.name.rank < prime {
		return v.cost <= costTwin && length >= plainWord && v.isWord
	}
	return v.cost <= 2*costTwin && length >= plainWord || v.bait.best.weight == strong && v.isWord ||
		length >= 7 && v.cost <= costSwap && v.isWord || length >= 12 && v.cost <= 2*costEdit
}

// embeddedDomain returns the brand's domain as the site spells it out before its real suffix:
// "paypal.com" or "paypal-com".
func (v *sighting) embeddedDomain() string {
	if !v.isWord {
		return ""
	}
	stem := v.site.name[:v.site.suffixAt-1]
	start, end := v.at+v.start, v.at+v.end
	if end >= len(stem) || !isSeparator(stem[end]) {
		return ""
	}
	_, suffix, _ := strings.Cut(v.name.home(), ".")
	suffixes := []string{suffix, "com", "co.uk", "co.jp"}
	if v.name.rank == ordinary && !strings.HasPrefix(v.name.home(), v.name.text+".") {
		return ""
	}
	for _, suffix := range suffixes {
		if startsWithWords(stem[end+1:], suffix) {
			return stem[start : end+1+len(suffix)]
		}
	}
	return ""
}

// startsWithWords reports whether s starts with the words of prefix, whatever separates them.
func startsWithWords(s, prefix string) bool {
	if len(s) < len(prefix) || len(s) > len(prefix) && !isSeparator(s[len(prefix)]) {
		return false
	}
	for i := range len(prefix) {
		if s[i] != prefix[i] && (!isSeparator(s[i]) || !isSeparator(prefix[i])) {
			return false
		}
	}
	return true
}

// isForeignDomain judges the bare name under a suffix where the brand is not known to hold it.
func (v *sighting) isForeignDomain() bool {
	n := v.name
	homeLabel, _, _ := strings.Cut(n.home(), ".")
	switch {
	case n.rank == protected:
		return len(n.text) > 3
	case n.rank == ordinary:
		return v.bait.weight >= strong
	case v.signs() > 0:
		return true
	case n.brand.worldwide && (v.label.text == homeLabel || v.label.text == n.text):
		return false
	default:
		return n.rank >= prime && v.site.kind == weburl.ICANNSuffix || n.rank == exclusive || v.label.text != n.text && v.label.text != homeLabel
	}
}

// isMisused judges a rightly spelt name in someone else's domain.
func (v *sighting) isMisused() bool {
	n, signs := v.name, v.signs()
	if n.rank == ordinary {
		return signs >= strong
	}
	if !v.isOwnLabel() && !n.isService || v.site.tenancy == open {
		signs += weak
	}
	needed := weak
	switch n.rank {
	case prime:
		// A tail of two letters is how libraries are named: discordjs.
		leads := v.label.starts.has(v.start) && len(v.label.text)-v.end > 2 && len(n.text) > plainWord
		if (v.isWord || leads) && v.isOwnLabel() && v.site.tenancy == notShared && !isDictionaryWord(n.text) {
			needed = 0
		}
	case exclusive:
		needed = 0
	case protected:
		if len(n.text) >= plainWord {
			needed = 0
		}
	}
	if !v.isWord && len(n.text) < 8 {
		if !v.label.starts.has(v.start) && !v.label.ends.has(v.end) {
			needed += weak
		}
		if n.rank < prime || n.rank == protected {
			needed += weak
		}
	}
	return signs >= needed
}
