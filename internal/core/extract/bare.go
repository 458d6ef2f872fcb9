package extract

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// bareHost delimits the link with no scheme whose host has a dot, or its port's colon, at i.
func (s *scanner) bareHost(i int) (match, bool) {
	if i < s.hostsFrom {
		return match{}, false
	}
	h := hostAt(s.text, s.hostStart(i))
	if isSpacedDot(s.text, h.end) {
		h = s.withSpacedDots(h)
	}
	if h.end < i {
		return match{}, false
	}
	s.hostsFrom = h.end
	if !h.isLinkIn(s.text) {
		return match{}, false
	}
	if m, ok := s.login(i); ok {
		return m, true
	}
	start := h.start
	if start-2 >= s.floor && s.text[start-2:start] == "//" && !ascii.IsAlnum(byteAt(s.text, start-3)) && byteAt(s.text, start-3) != '/' {
		start -= 2
	} else if s.continuesSomething(start) || s.isLocalPart(h.end) {
		return match{}, false
	}
	return s.schemeless(start, h.start, portEnd(s.text, h.end)), true
}

// schemeless delimits a link with no scheme whose host and port are known.
func (s *scanner) schemeless(start, host, hostEnd int) match {
	if x := (extent{text: s.text}); x.goesOn(hostEnd) || byteAt(s.text, start-1) == '<' {
		return s.delimit(start, host, scheme{name: "https"})
	}
	return matchOf(start, hostEnd, loose)
}

// hostStart returns the start of the host that has a dot at i.
func (s *scanner) hostStart(i int) int {
	floor := max(s.floor, s.hostsFrom)
	if i > floor && (s.text[i-1] == '<' && s.text[i] == '.' || s.text[i-1] == ' ') {
		i--
	}
	if strings.HasSuffix(s.text[floor:i], "[www]") {
		return i - len("[www]")
	}
	start := i
	for start > floor {
		r, n := utf8.DecodeLastRuneInString(s.text[floor:start])
		unseenDot := r == '.' && start < i && ascii.IsDigit(s.text[start]) // as it is no anchor
		if r == ']' && strings.HasSuffix(s.text[floor:start], "[-]") {
			n = len("[-]")
		} else if !isLabelRune(r) && !unseenDot || isUnspaced(r) && start < i && ascii.IsAlnum(s.text[start]) {
			break
		}
		start -= n
	}
	if byteAt(s.text, start-1) == '\\' && s.quoted(start) && oneOf(s.text[start], "nrt") && start < i {
		start++
	}
	return ascii.Skip(s.text[:i], afterColour(s.text[:i], start), func(c byte) bool { return oneOf(c, "._-") })
}

// continuesSomething reports whether what begins at start is the tail of a path, an address, a
// variable or a longer name.
func (s *scanner) continuesSomething(start int) bool {
	before := s.text[max(0, start-len("[at]")):start]
	switch byteAt(s.text, start-1) {
	case '/', '\\', '@', '$', '#', '%':
		return true
	case '.':
		return !oneOf(byteAt(s.text, start-2), ".*")
	case ']', ')':
		return atSignLength(before) == len(before) || len(before) > 1 && atSignLength(before[1:]) == len(before)-1
	}
	return false
}

// isLocalPart reports whether the name that ends at i goes on to be an e-mail address.
func (s *scanner) isLocalPart(i int) bool {
	const longestLocalPart = 64
	end := ascii.Skip(s.text[:min(len(s.text), i+longestLocalPart)], i, func(c byte) bool { return isSchemeByte(c) || c == '_' })
	return atSignLength(s.text[end:]) > 0
}

// isLinkIn decides whether a dotted word is a host. Many file names and identifiers end in a real
// suffix too ("README.md", "user.name"), so those suffixes need a second sign.
func (h hostRun) isLinkIn(text string) bool {
	written, tld, next := text[h.start:h.end], text[h.last:h.end], byteAt(text, h.end)
	port := portEnd(text, h.end)
	path := byteAt(text, port) == '/'
	switch {
	case h.labels < 2:
		return written == "localhost" && port > h.end
	case h.defanged && !strings.Contains(written, `\.`):
		return h.isReal(text) || ascii.IsLetter(tld[0]) && len(tld) > 1 && path
	case h.defanged && isIPv4(h.name(text)):
		return true
	case next == '(' || next == '=' || ascii.IsDigit(tld[0]):
		return false
	}
	return h.isReal(text) && (path || hasPrefixFold(written, "www.") || readsAsHost(written, tld, port > h.end))
}

// readsAsHost judges a dotted word that has neither a path nor "www." to speak for it.
func readsAsHost(written, tld string, hasPort bool) bool {
	lower := strings.ToLower(tld)
	class := classOf(lower)
	first, rest, _ := strings.Cut(written, ".")
	twoLabels := len(rest) == len(tld)
	switch {
	case ascii.IsUpper(tld[0]) && !ascii.IsUpper(tld[len(tld)-1]) && lower != "com": // "ended.It" lacks a space, "os.Open" is code
		return false
	case twoLabels && strings.Contains(first, "_"):
		return false
	case class == hostSuffix:
		return true
	case class == sharedSuffix:
		return hasPort || !isCodeName(strings.ToLower(first))
	case class == wordSuffix && (hasPort || strings.Contains(written, "-") || !ascii.Only(written)):
		return true
	case twoLabels:
		return false
	}
	// A suffix of two labels, as in "example.com.py", is no accident.
	suffix, _ := weburl.SuffixOf(strings.ToLower(written))
	return strings.Contains(suffix, ".") && len(suffix) < len(written)
}

// addressWithPath delimits an IP address that is followed by the slash at i. An address alone, as
// logs are full of, is no link, and nor is a network such as 10.0.0.0/8.
func (s *scanner) addressWithPath(i int) (match, bool) {
	const longest = len("[0000:0000:0000:0000:0000:ffff:255.255.255.255]:65535")
	floor := max(s.floor, i-longest)
	end := i
	if colon := ascii.SkipBack(s.text, floor, i, ascii.IsDigit) - 1; colon >= floor && s.text[colon] == ':' {
		end = colon
	}
	start := ascii.SkipBack(s.text, floor, end, func(c byte) bool { return ascii.IsDigit(c) || c == '.' })
	if end > floor && s.text[end-1] == ']' {
		start = ascii.SkipBack(s.text, floor, end-1, func(c byte) bool { return ascii.IsHex(c) || c == ':' || c == '.' }) - 1
		if start < floor || !isIPv6(s.text[start:end]) {
			return match{}, false
		}
	} else if !isIPv4(s.text[start:end]) {
		return match{}, false
	}
	bits := ascii.Skip(s.text, i+1, ascii.IsDigit)
	network := bits > i+1 && !ascii.IsLetter(byteAt(s.text, bits)) && byteAt(s.text, bits) != '/'
	if network || ascii.IsAlnum(byteAt(s.text, start-1)) || s.continuesSomething(start) {
		return match{}, false
	}
	return s.schemeless(start, start, i), true
}

// isIPv6 reports whether host is an IPv6 address in its brackets.
func isIPv6(host string) bool {
	if len(host) < len("[::]") || host[0] != '[' || host[len(host)-1] != ']' {
		return false
	}
	address, err := netip.ParseAddr(host[1 : len(host)-1])
	return err == nil && address.Is6()
}
