package redact

import (
	"strings"

	"example.com/urlbot/internal/ascii"
)

func isWord(c byte) bool { return ascii.IsAlnum(c) || c == '-' || c == '_' }

func isDigits(s string) bool { return ascii.All(s, ascii.IsDigit) }

// looksRandom tells generated strings from words, numbers, slugs and camelCase, by counting the
// turns that those do not take.
func looksRandom(s string) bool {
	if len(s) < 12 {
		return false
	}
	unbroken := ascii.All(s, ascii.IsAlnum)
	if unbroken && len(s) >= 24 && !isDigits(s) {
		return true
	}
	turns, caseTurns, lowerRun := 0, 0, 0
	for i := 1; i < len(s); i++ {
		before, c := s[i-1], s[i]
		if lowerRun++; !ascii.IsLower(before) {
			lowerRun = 0
		}
		switch {
		case ascii.IsDigit(before) && ascii.IsLower(c|0x20):
			turns++
		case ascii.IsLower(before) && ascii.IsUpper(c) && (lowerRun <= 2 || i+1 == len(s) || !ascii.IsLower(s[i+1])),
			i > 1 && ascii.IsUpper(s[i-2]) && ascii.IsUpper(before) && ascii.IsLower(c):
			turns++
			caseTurns++
		}
	}
	return unbroken && caseTurns > 0 || turns >= 2+strings.Count(s, "-")/5 && turns >= len(s)/16
}
