package lookalike

import (
	"slices"
	"strings"
	"sync"

	"example.com/urlbot/internal/core/weburl"
)

var byName = sync.OnceValue(func() map[string]*name {
	names := wellKnown().names.names
	table := make(map[string]*name, len(names))
	for i := range names {
		table[names[i].text] = &names[i]
	}
	return table
})

// BrandNamed returns the title of the brand or protected domain that a folder or user is named for,
// such as "Wells Fargo" for "Wells-Fargo2025". Ordinary words name none.
func (d *Detector) BrandNamed(segment string) (string, bool) {
	letters := strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(segment))
	if n := byName()[letters]; n != nil && n.rank > ordinary {
		return n.brand.title, true
	}
	own := d.own().names.names
	if i := slices.IndexFunc(own, func(n name) bool { return n.text == letters }); i >= 0 && len(letters) >= plainWord {
		return own[i].brand.title, true
	}
	return "", false
}

// IsWellKnown reports whether h is a site of a brand in the table.
func IsWellKnown(h *weburl.Host) bool {
	s, ok := siteOf(h)
	return ok && s.owner() != nil
}
