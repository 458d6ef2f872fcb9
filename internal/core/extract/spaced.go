package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// isSpacedDot reports whether the " ." of "example .com" may be at i.
func isSpacedDot(s string, i int) bool {
	return byteAt(s, i) == ' ' && byteAt(s, i+1) == '.' && ascii.IsAlnum(byteAt(s, i+2))
}

// pastSpacedDots returns h with the labels that follow it after spaced dots, and whether they are
// plainly part of it. Words begin with a dot too: ".NET", ".zip", ".aws/config".
func (h hostRun) pastSpacedDots(text string) (hostRun, bool) {
	long, gaps := h, 0
	for ; isSpacedDot(text, long.end) && !ascii.IsUpper(text[long.end+2]) && long.end-h.start < maxHostLength; gaps++ {
		more := hostAt(text, long.end+len(" ."))
		long.last, long.end, long.labels, long.defanged = more.last, more.end, long.labels+more.labels, true
	}
	path := long.hasPath(text)
	switch {
	case gaps == 0 || !long.isReal(text) || mayBeUser(text, long):
		return h, false
	case !h.isReal(text) || path && gaps > 1:
		return long, true
	case classOf(strings.ToLower(text[h.last:h.end])) == hostSuffix: // only "example.co .uk" goes on
		suffix, _ := weburl.SuffixOf(strings.ToLower(long.name(text)))
		return long, strings.Contains(suffix, ".")
	}
	return long, path || classOf(text[long.last:long.end]) == hostSuffix
}

// mayBeUser reports whether h begins a login, whose password a link must not end in.
func mayBeUser(text string, h hostRun) bool {
	rest := text[h.end:min(len(text), h.end+longestPassword)]
	return oneOf(byteAt(rest, 0), ":@") && strings.Contains(rest[:ascii.Skip(rest, 0, isInWord)], "@")
}

func (h hostRun) hasPath(text string) bool { return byteAt(text, portEnd(text, h.end)) == '/' }

// withSpacedDots is pastSpacedDots for a host with no scheme, which needs one more sign of a link.
func (s *scanner) withSpacedDots(h hostRun) hostRun {
	if h.labels == 0 || s.continuesSomething(h.start) {
		return h
	}
	long, ok := h.pastSpacedDots(s.text)
	tld := s.text[long.last:long.end]
	usual := (tld == "com" || tld == "net" || tld == "org") && long.hasPath(s.text) && byteAt(s.text, long.end+1) != '.'
	if ok && (usual || h.defanged || hasPrefixFold(s.text[h.start:], "www")) {
		return long
	}
	return h
}
