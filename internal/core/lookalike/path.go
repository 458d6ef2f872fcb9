package lookalike

import (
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

// BrandNamed returns the title of the well-known brand that a folder or file is named for, such as
// "Wells Fargo" for "Wells-Fargo2025". Ordinary words name none.
func BrandNamed(segment string) (string, bool) {
	letters := strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(segment))
	if n := byName()[letters]; n != nil && n.rank > ordinary {
		return n.brand.title, true
	}
	return "", false
}

// IsWellKnown reports whether h is a site of a brand in the table.
func IsWellKnown(h *weburl.Host) bool {
	s, ok := siteOf(h)
	return ok && s.owner() != nil
}
