package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

const maxSchemeLength = 40

// A scheme is the start of a link, up to the end of the separator.
type scheme struct {
	name     string // in lower case, refanged
	end      int
	slashes  bool // an authority follows
	defanged bool // the name or the separator needs repair
}

// schemeAt reads the scheme that s begins with, in any spelling.
func schemeAt(s string) (scheme, bool) {
	start := 0
	if oneOf(byteAt(s, 0), "[(") {
		start = 1
	}
	end := ascii.Skip(s[:min(len(s), maxSchemeLength)], start, isSchemeByte)
	if !ascii.IsLetter(byteAt(s, start)) {
		return scheme{}, false
	}
	written := lowerScheme(s[start:end])
	sc := scheme{name: refangScheme(written)}
	web := isWebScheme(sc.name)
	if start == 1 {
		if !web || !oneOf(byteAt(s, end), "])") {
			return scheme{}, false
		}
		end++
	}
	n, slashes, odd := separatorAt(s[end:], web)
	sc.end, sc.slashes, sc.defanged = end+n, slashes, odd || start == 1 || sc.name != written
	if web && slashes && byteAt(s, sc.end) == ' ' && startsWithHost(s[sc.end+1:]) {
		sc.end++
		sc.defanged = true
	}
	return sc, n > 0
}

// separatorAt reads what stands for ":" or "://". It is odd if a browser would not accept it.
func separatorAt(s string, web bool) (n int, slashes, odd bool) {
	if strings.HasPrefix(s, "://") {
		return len("://"), true, false
	}
	if byteAt(s, 0) == ':' && ascii.IsAlnum(byteAt(s, 1)) {
		return 1, false, false
	}
	for _, sep := range [...]string{"[://]", "[:]//", "(://)", "(:)//", "{://}", "[:/]/", ":[//]", ":[/][/]", "[:][/][/]", "[:][//]"} {
		if strings.HasPrefix(s, sep) {
			return len(sep), true, true
		}
	}
	if web {
		for _, sep := range [...]string{" ://", ": //", " : //", " [://]", `[:]\\`, "__", ":__", "//"} {
			if strings.HasPrefix(s, sep) {
				return len(sep), true, true
			}
		}
	}
	switch {
	case strings.HasPrefix(s, `:\/\/`):
		return len(`:\/\/`), true, false
	case web && byteAt(s, 0) == ':' && oneOf(byteAt(s, 1), `/\`):
		return ascii.Skip(s, 1, func(c byte) bool { return c == '/' || c == '\\' }), true, false
	case strings.HasPrefix(s, "[:]"):
		return len("[:]"), false, true
	case strings.HasPrefix(s, ":"):
		return 1, false, false
	}
	return 0, false, false
}

// lowerScheme is strings.ToLower, with no allocation for the commonest schemes.
func lowerScheme(name string) string {
	if len(name) <= len("https") && strings.EqualFold(name, "https"[:len(name)]) {
		return "https"[:len(name)]
	}
	return strings.ToLower(name)
}

func refangScheme(name string) string {
	switch name {
	case "hxxp", "hxtp", "htxp", "hxxxp", "h00p", "meow", "xxxx":
		return "http"
	case "hxxps", "hxtps", "htxps", "hxxxps", "hxxxs", "h00ps", "meows", "xxxxx":
		return "https"
	case "fxp":
		return "ftp"
	case "fxps":
		return "ftps"
	case "sfxp":
		return "sftp"
	}
	return name
}

// isWebScheme reports whether browsers read the scheme leniently, and people defang it.
func isWebScheme(name string) bool {
	switch name {
	case "https", "http", "ftp", "ws", "wss":
		return true
	}
	return false
}

// isOpaqueLink reports whether a scheme with no slashes, followed by rest, is a link in prose.
// Most of "word:word" is not, so each scheme says what must follow it.
func isOpaqueLink(name, rest string) bool {
	if !isInWord(byteAt(rest, 0)) {
		return false
	}
	head := rest[:ascii.Skip(rest[:min(len(rest), 256)], 0, isInWord)]
	switch name {
	case "javascript", "vbscript", "livescript":
		return !oneOf(head[0], `,.)"'`+"`") || strings.ContainsAny(head, "(=")
	case "search-ms", "jdbc", "r2dbc", "view-source", "mhtml", "itms-services", "microsoft-edge":
		return ascii.IsAlnum(head[0]) || head[0] == '?'
	case "data":
		kind, _, typed := strings.Cut(head, "/")
		return strings.HasPrefix(head, ";base64,") || typed && isMediaKind(strings.ToLower(kind)) && strings.ContainsAny(head, ",;")
	case "mailto", "sip", "sips", "xmpp":
		return strings.Contains(head, "@") || strings.Contains(head, "[at]")
	case "tel", "sms":
		return head[0] == '+' && ascii.IsDigit(byteAt(head, 1))
	case "urn":
		return ascii.IsAlnum(head[0]) && strings.Contains(head, ":")
	case "magnet":
		return head[0] == '?'
	case "blob", "jar":
		return strings.Contains(head, ":/")
	case "file":
		return strings.HasPrefix(head, `\\`)
	case "search":
		return hasPrefixFold(head, "query=")
	}
	return strings.HasPrefix(name, "ms-") && (ascii.IsLetter(head[0]) || oneOf(head[0], "/?-"))
}

func isMediaKind(kind string) bool {
	switch kind {
	case "text", "image", "application", "audio", "video", "font":
		return true
	}
	return false
}

// isScript reports whether what follows the scheme is code, in which quotes and tags are at home.
func isScript(name string) bool {
	return name == "data" || strings.HasSuffix(name, "script")
}

// schemeBefore returns the start of the scheme whose separator holds the byte at i.
func (s *scanner) schemeBefore(i int) (int, bool) {
	end := i
	if end > s.floor && oneOf(s.text[end-1], "[({") {
		end--
	}
	if end > s.floor && s.text[end-1] == ' ' {
		end--
	}
	bracketed := end > s.floor && oneOf(s.text[end-1], "])")
	if bracketed {
		end--
	}
	start := ascii.SkipBack(s.text, max(s.floor, end-maxSchemeLength), end, isSchemeByte)
	if bracketed {
		return start - 1, start > s.floor
	}
	start = ascii.Skip(s.text[:end], afterColour(s.text[:end], start), func(c byte) bool { return !ascii.IsLetter(c) })
	if end-start < 2 {
		return 0, false
	}
	return start + gluedPrefix(s.text[start:end], byteAt(s.text, start-1) == '\\'), true
}

// gluedPrefix returns the length of what is stuck to the front of a scheme: the end of a sentence
// that lacks its space, or the letter of an escape such as \n.
func gluedPrefix(word string, escaped bool) int {
	if escaped && oneOf(word[0], "nrt") && !weburl.KnownScheme(strings.ToLower(word)) {
		return 1
	}
	stem := len(strings.TrimRight(word, "sS")) - len("http")
	if stem > 0 && (hasPrefixFold(word[stem:], "http") || hasPrefixFold(word[stem:], "hxxp")) && word[stem-1] != '+' &&
		(stem > 1 || !ascii.IsLetter(word[0])) { // one letter too many is a typing error, and worth reporting
		return stem
	}
	return 0
}

// schemeLink delimits the link whose scheme's separator holds the byte at i.
func (s *scanner) schemeLink(i int) (match, bool) {
	start, ok := s.schemeBefore(i)
	if !ok {
		return match{}, false
	}
	sc, ok := schemeAt(s.text[start:])
	body := start + sc.end
	if !ok || body <= i || !sc.slashes && !isOpaqueLink(sc.name, s.text[body:]) {
		return match{}, false
	}
	if sc.name == "jdbc" || sc.name == "r2dbc" || sc.name == "sqlserver" {
		return s.jdbc(start, body), true
	}
	m := s.delimit(start, body, sc)
	return m, m.End > body && strings.ContainsFunc(s.text[body:m.End], isLabelRune)
}
