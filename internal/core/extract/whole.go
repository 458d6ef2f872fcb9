package extract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// hasScheme reports whether a repaired link begins with a scheme, rather than with "host:port" or
// "user:password@host".
func hasScheme(s string) bool {
	colon := ascii.Skip(s, 0, func(c byte) bool { return isSchemeByte(c) || oneOf(c, "\t\r\n") }) // browsers drop these
	if !ascii.IsLetter(byteAt(s, 0)) || byteAt(s, colon) != ':' {
		return false
	}
	name, rest := strings.ToLower(s[:colon]), s[colon+1:]
	if strings.HasPrefix(rest, "//") || weburl.KnownScheme(name) && !isLogin(name, rest) || isOpaqueLink(name, rest) {
		return true
	}
	port := portEnd(s, colon)
	isPort := port > colon && (port == len(s) || oneOf(s[port], `/?#\`))
	return !isPort && !strings.Contains(rest, "@") && !isRealHost(name)
}

// isLogin reports whether a known scheme is really a user's name: "postgres:secret@db:5432".
func isLogin(name, rest string) bool {
	switch name {
	case "postgres", "mysql", "redis", "mongodb", "git", "ldap":
		return strings.Contains(rest, "@") || rest != "" && ascii.All(rest, ascii.IsDigit)
	}
	return false
}

// isPath reports whether s is a reference with no host, as an access log has them.
func isPath(s string) bool {
	return strings.HasPrefix(s, "/") || strings.HasPrefix(s, "?") && strings.Contains(s, "=")
}

// isReference reports whether the target of a marked-up link is worth reporting.
func isReference(s string, hasBase bool) bool {
	if s == "" || hasBase {
		return s != ""
	}
	s, _ = refang(s)
	if rest, ok := strings.CutPrefix(s, "//"); ok {
		return rest != ""
	}
	if hasScheme(s) {
		return !hasPrefixFold(s, "cid:") // a part of the same mail
	}
	return isUNC(s) || startsAsAddress(s)
}

// startsAsAddress reports whether a refanged text with no scheme begins with [user info and] a host.
func startsAsAddress(s string) bool {
	colon := ascii.Skip(s, 0, isUserByte)
	hasPassword := byteAt(s, colon) == ':' && strings.Contains(s[colon:], "@") &&
		!strings.HasPrefix(s[colon:], "://") && !startsWithScheme(s[colon+1:])
	host := strings.LastIndexByte(s[:colon], '@') + 1
	if hasPassword {
		host = strings.LastIndexByte(s, '@') + 1
	}
	h := hostAt(s, host)
	if closer := indexFrom(s, host, ']') + 1; byteAt(s, host) == '[' && closer <= len(s) && isIPv6(s[host:closer]) {
		return true
	}
	port := portEnd(s, h.end)
	switch {
	case h.end == host:
		return false
	case hasPassword:
		return true
	case port < len(s) && !oneOf(s[port], `/?#\`) && s[port:] != ".":
		return false
	case isDisguisedIPv4(s[:h.end]):
		return true
	case host > 0:
		return port < len(s) && h.isReal(s) // with no path it is an e-mail address
	case port > h.end:
		return (h.isReal(s) || strings.ContainsFunc(s[:h.end], func(r rune) bool { return r > '9' })) && (port < len(s) || !isSourceFile(s[:h.end]))
	case port < len(s):
		return h.isReal(s)
	}
	return h.isReal(s) && !isSourceFile(s)
}

// isSourceFile reports whether a name is far more likely a file or a field than a host, even when
// it was typed on purpose.
func isSourceFile(name string) bool {
	first, tld, _ := strings.Cut(strings.ToLower(name), ".")
	switch tld {
	case "md", "py", "go", "js", "ts", "rb", "java":
		return true
	case "sh":
		usual := []string{"run", "build", "install", "deploy", "start", "stop", "init", "backup", "entrypoint"}
		return slices.Contains(usual, first) || isCodeName(first) || strings.Contains(first, "_")
	}
	return isCodeName(first) && classOf(tld) != hostSuffix && !strings.Contains(tld, ".")
}

// isOneURL reports whether a text that was typed on purpose is one URL as a whole.
func isOneURL(text string, hasBase bool) bool {
	sc, schemed := schemeAt(text)
	if space := indexSpace(text); space >= 0 {
		if !schemed { // "java\tscript:" works in a browser
			sc, schemed = schemeAt(weburl.Strip(text))
			return schemed && isScript(sc.name)
		}
		return isOneURLWithSpaces(text, sc, space)
	}
	switch {
	case text == "" || isData(text, sc):
		return false
	case schemed && sc.slashes, isPath(text):
		return true
	case isConnection(text):
		return false
	case hasBase:
		return true
	}
	refanged, _ := refang(text)
	if schemed && hasScheme(refanged) {
		// "URL:https://…" labels a link, and "Note:" is no link at all.
		return sc.end < len(text) && (weburl.KnownScheme(sc.name) || !startsWithScheme(text[sc.end:]) || isOpaqueLink(sc.name, text[sc.end:]))
	}
	return isUNC(text) || scpColon(refanged) > 0 || startsAsAddress(refanged)
}

// isConnection reports whether the scanner takes a text for a connection string.
func isConnection(text string) bool {
	s := scanner{text: text}
	m, ok := s.next()
	return ok && m.form == verbatim
}

// isData reports whether a text with no spaces is markup, or a list, that may hold links.
func isData(text string, sc scheme) bool {
	if oneOf(text[0], "<{\"'`") || text[0] == '[' && strings.Contains(text, "](") {
		return true
	}
	if !sc.slashes {
		return false
	}
	if _, mail := undoQuotedPrintable(text); mail != nil {
		return true
	}
	if i := strings.IndexByte(text, '<'); i > 0 && text[i-1] != '=' && startsWithScheme(text[i+1:]) && strings.Contains(text[i:], ">") {
		return true // Outlook's "label<link>"
	}
	if ascii.Skip(text, 0, func(c byte) bool { return c != ',' && c != ';' && c != '|' && c < utf8.RuneSelf }) == len(text) {
		return false
	}
	s := scanner{text: text}
	first, _ := s.next()
	rest := text[first.End:]
	if _, query, _ := strings.Cut(first.Of(text), "?"); strings.Contains(query, "=") && oneOf(byteAt(rest, 0), ",;|") {
		return false // the value goes on
	}
	if second, ok := s.next(); ok && (oneOf(byteAt(rest, 0), ",;|") || startsWithScheme(text[second.Start:]) && !ascii.Only(text[:second.Start])) {
		return true
	}
	return strings.HasPrefix(rest, `",`) || byteAt(rest, 0) == ',' && len(rest) > 1
}

// isOneURLWithSpaces tells a URL that is broken by a space from a URL that words follow.
func isOneURLWithSpaces(text string, sc scheme, space int) bool {
	if strings.ContainsAny(text, "\r\n") || space < sc.end {
		return false
	}
	head, tail := text[sc.end:space], strings.TrimSpace(text[space:])
	if !sc.slashes {
		return (isScript(sc.name) || strings.HasPrefix(sc.name, "ms-") || sc.name == "search-ms") && isOpaqueLink(sc.name, head)
	}
	if a := authority(text[sc.end:]); isWebScheme(sc.name) {
		if path := text[sc.end+len(a):]; indexSpace(path) < 0 && hidesHost(a, byteAt(path, 0) == '/') {
			return true
		}
	}
	// "/a b?x=1", but not "/a b.example?x=1".
	if name, query, _ := strings.Cut(tail, "?"); strings.Contains(query, "=") && indexSpace(tail) < 0 && ascii.IsAlnum(tail[0]) &&
		authority(head) != head && !strings.Contains(name, ":") && !holdsLink(name) {
		return true
	}
	if strings.Contains(tail, "://") || head == "" || hostAt(text, sc.end).end > space {
		return false
	}
	lastWord := tail[ascii.SkipBack(tail, 0, len(tail), isInWord):]
	oneWord := lastWord == tail
	if authority(head) == head && !startsWithHost(hostPart(head)) && head[0] != '[' {
		h := hostAt(head, 0)
		password := byteAt(head, portEnd(head, h.end)) == ':' && !strings.Contains(head, "@")
		return password && strings.Contains(tail, "@") || oneWord && strings.ContainsAny(strings.TrimRight(tail, ".:"), "./:@")
	}
	if strings.Contains(head, "?") && strings.Contains(lastWord, "&") && strings.Contains(lastWord, "=") {
		return true
	}
	// "/my file.pdf", but not "/x example.com" or "/x HTTP/1.1".
	extension := lastWord[strings.LastIndexByte(lastWord, '.')+1:]
	return oneWord && authority(head) != head && ascii.IsAlnum(head[len(head)-1]) && ascii.IsAlnum(tail[0]) && extension != lastWord &&
		ascii.IsLetter(byteAt(extension, 0)) && !holdsLink(tail) && !strings.Contains(tail, "@")
}

// Absolute returns a refanged reference with https added if it begins with its host, or "" if it
// names neither a scheme nor a host.
func Absolute(s string) string {
	if !isReference(s, false) {
		return ""
	}
	link := Link{Text: s}
	link.addScheme()
	return link.Text
}
