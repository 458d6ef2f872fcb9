package redact

import "strings"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool { return isLower(c|0x20) || isDigit(c) }
func isWord(c byte) bool  { return isAlnum(c) || c == '-' || c == '_' }

func isDigits(s string) bool { return runEnd(s, 0, isDigit) == len(s) }

// runEnd returns where the run of bytes that belong, from s[i] on, ends.
func runEnd(s string, i int, belongs func(byte) bool) int {
	for i < len(s) && belongs(s[i]) {
		i++
	}
	return i
}

// runStart returns where the run of bytes that belong, up to s[i-1], starts.
func runStart(s string, i int, belongs func(byte) bool) int {
	for i > 0 && belongs(s[i-1]) {
		i--
	}
	return i
}

// looksRandom tells generated strings from words, numbers, slugs and camelCase, by counting the
// turns that those do not take.
func looksRandom(s string) bool {
	if len(s) < 12 {
		return false
	}
	unbroken := runEnd(s, 0, isAlnum) == len(s)
	if unbroken && len(s) >= 24 && !isDigits(s) {
		return true
	}
	turns, caseTurns, lowerRun := 0, 0, 0
	for i := 1; i < len(s); i++ {
		before, c := s[i-1], s[i]
		if lowerRun++; !isLower(before) {
			lowerRun = 0
		}
		switch {
		case isDigit(before) && isLower(c|0x20):
			turns++
		case isLower(before) && isUpper(c) && (lowerRun <= 2 || i+1 == len(s) || !isLower(s[i+1])),
			i > 1 && isUpper(s[i-2]) && isUpper(before) && isLower(c):
			turns++
			caseTurns++
		}
	}
	return unbroken && caseTurns > 0 || turns >= 2+strings.Count(s, "-")/5 && turns >= len(s)/16
}
