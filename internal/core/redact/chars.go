package redact

import (
	"strings"

	"example.com/urlbot/internal/ascii"
)

func isWord(c byte) bool { return ascii.IsAlnum(c) || c == '-' || c == '_' }

func isDigits(s string) bool { return ascii.All(s, ascii.IsDigit) }

// looksRandom tells generated strings from words, numbers, slugs and camelCase.
func looksRandom(s string) bool {
	if len(s) < 12 {
		return false
	}
	all, ofCase := countTurns(s)
	if ascii.All(s, ascii.IsAlnum) && (ofCase > 0 || len(s) >= 24 && !isDigits(s)) {
		return true
	}
	return all >= 2+strings.Count(s, "-")/5 && all >= len(s)/16
}

// mayBeRandom is the lower bar for a place where a secret is expected.
func mayBeRandom(s string) bool {
	all, _ := countTurns(s)
	return looksRandom(s) || len(s) >= 8 && all > 0 && ascii.All(s, ascii.IsAlnum)
}

// countTurns counts the changes between digits, lower case and upper case that words do not make.
func countTurns(s string) (all, ofCase int) {
	lowerRun := 0
	for i := 1; i < len(s); i++ {
		before, c := s[i-1], s[i]
		if lowerRun++; !ascii.IsLower(before) {
			lowerRun = 0
		}
		startsWord := i+1 < len(s) && ascii.IsLower(s[i+1]) && lowerRun > 2
		switch {
		case ascii.IsDigit(before) && ascii.IsLetter(c):
			all++
		case ascii.IsLower(before) && ascii.IsUpper(c) && !startsWord,
			i > 1 && ascii.IsUpper(s[i-2]) && ascii.IsUpper(before) && ascii.IsLower(c):
			all++
			ofCase++
		}
	}
	return all, ofCase
}
