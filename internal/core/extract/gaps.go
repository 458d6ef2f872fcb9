package extract

import (
	"strings"
	"unicode"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// hidesHost reports whether a browser reads on past white space in an authority, to a real host:
// "bank.example   @evil.example", or "bank.example\t.evil.example", whose tab it drops.
func hidesHost(authority string, hasPath bool) bool {
	space, at := indexSpace(authority), strings.LastIndexByte(authority, '@')
	if space <= 0 {
		return false
	}
	name, _, _ := strings.Cut(weburl.Strip(authority[at+1:]), ":")
	if name = weburl.Unescape(name); indexSpace(name) >= 0 || !isRealHost(name) && !isDisguisedIPv4(name) {
		return false
	}
	if at < space {
		return strings.HasPrefix(strings.TrimSpace(authority[space:]), ".")
	}
	// With a name before it and no path after it, it is an e-mail address.
	return hasPath || len(strings.TrimRightFunc(authority[:at], unicode.IsSpace)) < at
}

// pastGap returns the end of a link in prose whose authority, from body, seems to end at the white
// space at gap but hides another host. Otherwise it returns gap.
//
// A mention may follow a link, so after plain spaces only a path gives the trick away.
func pastGap(text string, body, gap int) int {
	word := len(text) - len(strings.TrimLeftFunc(text[gap:], unicode.IsSpace))
	plain := ascii.Only(text[gap:word])
	if plain && !oneOf(byteAt(text, word), "@.") {
		return gap
	}
	end := ascii.Skip(text, word, func(c byte) bool { return isInWord(c) && !oneOf(c, `/\?#`) })
	hasPath := byteAt(text, end) == '/'
	if plain && !hasPath || !hidesHost(text[body:end], hasPath) {
		return gap
	}
	if n := indexSpace(text[end:]); n >= 0 {
		return end + n
	}
	return len(text)
}
