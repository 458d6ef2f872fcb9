package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// encoded delimits a link that is in base64 or hex as a whole.
func (s *scanner) encoded(start int) (match, bool) {
	if start < s.runsFrom || ascii.IsAlnum(ascii.At(s.text, start-1)) {
		return match{}, false
	}
	text, _, n := decodeStart(s.text[start:])
	s.runsFrom = start + n
	return matchOf(start, start+n), text != ""
}

// decodeStart returns the link that the first n bytes of s are in hex or base64, if any.
func decodeStart(s string) (text, encoding string, n int) {
	if text, n = weburl.HexRun(s); startsWithScheme(text) {
		return text, "hex", n
	}
	if text, n = weburl.Base64Run(s); startsWithScheme(text) {
		return strings.TrimSpace(text), "base64", n
	}
	return "", "", n
}

// percentEncoded delimits a link whose "://" is escaped, beginning at i.
func (s *scanner) percentEncoded(i int) (match, bool) {
	start, ok := s.schemeBefore(i)
	if !ok || !isPercentEncoded(s.text[start:]) {
		return match{}, false
	}
	// A raw "&" belongs to the query that the link was a value of.
	return matchOf(start, trimEnd(s.text, start, balancedEnd(s.text, start, " &\"<>`\\"))), true
}

// isPercentEncoded reports whether s begins with a scheme whose "://" is escaped, once or twice.
func isPercentEncoded(s string) bool {
	rest := s[ascii.Skip(s[:min(len(s), maxSchemeLength)], 0, weburl.IsSchemeByte):]
	return ascii.IsLetter(ascii.At(s, 0)) &&
		(ascii.HasPrefixFold(rest, "%3A%2F") || ascii.HasPrefixFold(rest, "%3A//") || ascii.HasPrefixFold(rest, "%253A%252F"))
}
