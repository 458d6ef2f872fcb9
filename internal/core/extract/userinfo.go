package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
)

// longestPassword bounds the search for the end of a password that is written in quotes or markup.
const longestPassword = 256

// afterUserinfo returns where the host begins in the authority that begins at body.
//
// People paste passwords with any character raw in them, so whatever runs on to "@host" is user
// info, unless the link has plainly reached its host before.
func (s *scanner) afterUserinfo(x *extent, body int) int {
	limit := s.tokenEnd(body)
	at := s.at.from(s.text, body, indexAtSign)
	if at > limit && at-body < longestPassword && isSpacedPassword(s.text[body:at]) {
		limit = s.tokenEnd(at)
	}
	if at >= limit || !s.opensUserinfo(x, body, at) {
		return body
	}
	for {
		host := at + atSignLength(s.text[at:])
		next := s.at.from(s.text, host, indexAtSign)
		if next >= limit || x.endsBetween(host, next) {
			return host
		}
		at = next
	}
}

// isSpacedPassword reports whether s reads as "user:pass word", whose first word could be no link.
func isSpacedPassword(s string) bool {
	colon := ascii.Skip(s, 0, isUserByte)
	return byteAt(s, colon) == ':' && isInWord(byteAt(s, colon+1)) && portEnd(s, colon) == colon && !isRealHost(s[:colon]) &&
		strings.Count(s, " ") == 1 && !strings.Contains(s, "\n") && !strings.Contains(s, "://")
}

// opensUserinfo reports whether the text from body to the at sign is user info.
func (s *scanner) opensUserinfo(x *extent, body, at int) bool {
	h := hostAt(s.text, body)
	end := portEnd(s.text, h.end)
	if end == at {
		return true
	}
	if byteAt(s.text, end) == ':' && h.end > body || s.text[body] == ':' {
		return true // "user:", and then no port
	}
	// What is left may be a whole link, followed by other text that has an at sign.
	complete := h.isReal(s.text) || s.text[body] == '[' && !h.defanged
	next := hostAt(s.text, at+atSignLength(s.text[at:]))
	hostEnds := end == h.end || end-h.end <= len(":65535") && oneOf(s.text[end], ",;|") && next.isReal(s.text)
	if complete && (!x.scheme.defanged && isWebScheme(x.scheme.name) && hostEnds || x.goesOn(end)) {
		return false
	}
	// A later field may hold an e-mail address, but that has neither a port nor a path.
	ownField := complete || !oneOf(byteAt(s.text, next.end), ":/")
	password := end > h.end
	for i := end; i < at; i++ {
		c := s.text[i]
		if x.closesField(i) && (ownField || !password) || !password && oneOf(c, `/?#`) || complete && x.opener == '<' && oneOf(c, "|>") ||
			!isSchemeByte(c) && startsWithScheme(s.text[i+1:]) {
			return false
		}
		password = password || c == ':'
	}
	return true
}

// endsBetween reports whether the link whose host may begin at host is over before the next at sign.
func (x *extent) endsBetween(host, next int) bool {
	between := x.text[host:next]
	h := hostAt(between, 0)
	if h.end == 0 {
		return false
	}
	complete := h.isReal(between)
	for i := host + h.end; i < next; i++ {
		c := x.text[i]
		if complete && (x.closesField(i) || x.opener == '<' && oneOf(c, "|>")) ||
			strings.HasPrefix(x.text[i:], `","`) && x.quoted ||
			oneOf(c, `,;|"'(<`) && startsWithScheme(x.text[i+1:]) {
			return true
		}
	}
	return false
}

// indexAtSign returns the position of the first "@", plain or defanged, or -1.
func indexAtSign(s string) int {
	for i := range len(s) {
		if c := s[i]; c == '@' || (c == '[' || c == '(') && atSignLength(s[i:]) > 0 {
			return i
		}
	}
	return -1
}

func atSignLength(s string) int {
	if byteAt(s, 0) == '@' {
		return 1
	}
	if s != "" {
		if meaning, n := fangAt(s); meaning == "@" {
			return n
		}
	}
	return 0
}

// login delimits the token round i if it carries a password but no scheme: "user:pw@host/path",
// or Redis's "host:6380,password=pw".
func (s *scanner) login(i int) (match, bool) {
	if i < s.loginsFrom {
		return match{}, false
	}
	start := ascii.SkipBack(s.text, max(s.floor, s.loginsFrom), i, isInWord)
	s.loginsFrom = s.tokenEnd(i)
	token := s.text[start:s.loginsFrom]
	if before, _, schemed := strings.Cut(token, "://"); schemed && !strings.Contains(before, "password=") {
		return match{}, false
	}
	if from, ok := redisStart(token); ok {
		return matchOf(start+from, s.valueEnd(start+from, s.loginsFrom), verbatim), true
	}
	at := strings.LastIndexByte(token, '@')
	if at < 0 {
		return match{}, false
	}
	from := userStart(token[:at])
	user, _, hasPassword := strings.Cut(token[from:at], ":")
	if hasPassword && strings.HasPrefix(token[at:], "@tcp(") { // Go's MySQL driver
		return matchOf(start+from, s.valueEnd(start+from, s.loginsFrom), verbatim), true
	}
	// An e-mail address has no path or port, whatever stands before it.
	h := hostAt(token, at+1)
	end := portEnd(token, h.end)
	if user == "" || h.end == at+1 || end == h.end && byteAt(token, end) != '/' || !hasPassword && !isRealHost(user) {
		return match{}, false
	}
	// "npm:@scope/name" and "Profile:a.example/@bob/posts" name no host after the at sign.
	if !h.isReal(token) && (end == h.end || h.labels > 1) {
		return match{}, false
	}
	return s.delimit(start+from, start+at+1, scheme{name: "https"}), true
}

// userStart returns where the user name begins in a token that ends with user info.
func userStart(s string) int {
	for i := indexFrom(s, 0, ':'); i < len(s); i = indexFrom(s, i+1, ':') {
		if isUserByte(byteAt(s, i-1)) {
			return ascii.SkipBack(s, 0, i, isUserByte)
		}
	}
	return ascii.SkipBack(s, 0, len(s), isUserByte)
}
