package format

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// shorten cuts the middle out of each word of more than limit bytes, and then whole words out of
// the middle of the text if it is still several times that long.
func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	words := strings.Split(s, " ")
	for i, word := range words {
		// The end of a host says whose it is, so a URL is cut on each side of it.
		if end := endOfHost(word); end > 0 && len(word) > limit {
			site := cutMiddle(word[:end], limit)
			words[i] = site + cutMiddle(word[end:], max(limit-len(site), limit/3))
		} else {
			words[i] = cutMiddle(word, limit)
		}
	}
	head, tail := 0, len(words)
	for room := 2 * limit; head < tail && room > 0; head++ {
		room -= len(words[head]) + 1
	}
	for room := limit; head < tail && room > 0; tail-- {
		room -= len(words[tail-1]) + 1
	}
	if head < tail {
		words = slices.Replace(words, head, tail, "…")
	}
	return strings.Join(words, " ")
}

// endOfHost returns where the path, query or fragment of a URL starts, or 0.
func endOfHost(word string) int {
	start := 0
	if i := strings.IndexByte(word, '/'); i >= 0 && strings.HasPrefix(word[i:], "//") {
		start = i + len("//")
	}
	if n := strings.IndexAny(word[start:], `/?#\`); n > 0 {
		return start + n
	}
	return 0
}

// cutMiddle keeps about limit bytes, more of the end than of the start.
func cutMiddle(s string, limit int) string {
	if len(s) <= limit+len("…") {
		return s
	}
	head := limit * 2 / 5
	tail := len(s) - (limit - head)
	for head > 0 && !utf8.RuneStart(s[head]) {
		head--
	}
	for tail < len(s) && !utf8.RuneStart(s[tail]) {
		tail++
	}
	return s[:head] + "…" + s[tail:]
}
