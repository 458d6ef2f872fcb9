package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// delimit finds the end of the link that begins at start, and whose scheme, if any, ends at body.
func (s *scanner) delimit(start, body int, sc scheme) match {
	if isScript(sc.name) {
		return s.script(start, body)
	}
	x := extent{text: s.text, start: start, opener: s.opener(start), quoted: s.quoted(start), scheme: sc}
	host := body
	if sc.slashes {
		host = s.afterUserinfo(&x, body)
	}
	if x.opener == '<' {
		if m, ok := s.angled(start, host); ok {
			return m
		}
	}
	if host <= s.markdown.Start {
		x.text = s.text[:s.markdown.Start]
	}
	end := host
	// After a slash, what looked like user info may have been a path or a query all along.
	plainHost := isWebScheme(sc.name) && !strings.ContainsAny(s.text[body:host], "/?#")
	if plainHost {
		end = x.hostEnd(host)
	}
	endsAtHost := plainHost && !x.goesOn(end)
	if !endsAtHost {
		end = x.restEnd(end)
	}
	m := matchOf(start, max(host, trimEnd(s.text, start, end)), loose)
	m.doubled, m.tokenEnd = x.quoted && x.quotes > 0, s.tokenEnd(end)
	switch {
	case x.closesField(end):
		m.tokenEnd = end
	case oneOf(byteAt(s.text, end), `")]}'`) && strings.Contains(m.Of(s.text), "="):
		s.hostsFrom = max(s.hostsFrom, ascii.Skip(s.text, end+1, isHostByte)) // it may be the rest of ?password=…
	case endsAtHost && sc.slashes && !sc.defanged && end == m.tokenEnd:
		m.tokenEnd = pastGap(s.text, body, end)
	}
	return m
}

// opener returns the byte before a link, unless that is only the end of an entity.
func (s *scanner) opener(start int) byte {
	if before := s.text[:start]; strings.HasSuffix(before, "&lt;") || strings.HasSuffix(before, "&gt;") ||
		strings.HasSuffix(before, "&quot;") || strings.HasSuffix(before, "&nbsp;") {
		return ' '
	}
	return byteAt(s.text, start-1)
}

// An extent is a link whose end is being sought, and what its surroundings say about that.
type extent struct {
	text   string
	start  int
	opener byte // the byte before it
	quoted bool // it is inside double quotes
	scheme scheme
	quotes int // how many double quotes of its own it holds so far
}

// closesField reports whether the byte at i plainly ends the JSON or CSV field that holds the link.
func (x *extent) closesField(i int) bool {
	switch c := byteAt(x.text, i); c {
	case '"', '\'':
		next := byteAt(x.text, i+1)
		return (c == x.opener || c == '"' && x.quoted) &&
			(!isInWord(next) || oneOf(next, ",;:") && (byteAt(x.text, i+2) == c || x.opener == c) || oneOf(next, "}]>)"))
	case ',', ';', '|':
		return c == x.opener
	}
	return false
}

// hostEnd returns the end of the host and port that begin at start.
func (x *extent) hostEnd(start int) int {
	i, checked := start, false
	// Asking whether the host is complete costs its length, so it is asked once.
	complete := func() bool {
		first := !checked
		checked = true
		host, _ := refangHost(x.text[start:i])
		name, port, _ := strings.Cut(host, ":")
		return first && isRealHost(name) && ascii.All(port, ascii.IsDigit)
	}
	for i < len(x.text) {
		c := x.text[i]
		if isLabelByte(c) {
			i++
			continue
		}
		meaning, n := hostFangAt(x.text[i:])
		switch {
		case meaning == "/":
			return i
		case n > 0:
		case c == '.' && byteAt(x.text, i+1) == '.' && byteAt(x.text, i+2) == '.':
			return i
		case c == '.' || c == '%' || c == ':' && !startsWithScheme(x.text[i+1:]):
			n = 1
		case c == '[' && i == start || c == '{' && (i == start || oneOf(x.text[i-1], ".$:")):
			n = ascii.Skip(x.text, i, func(c byte) bool { return isHostByte(c) || oneOf(c, "[{:%") }) - i
			n = ascii.Skip(x.text, i+n, func(c byte) bool { return c == ']' || c == '}' }) - i
		case c == '$' || c == '*' && i == start:
			n = 1
		case isSpacedDot(x.text, i) && !checked:
			h := hostAt(x.text, start)
			unfinished := !complete() && ascii.IsLetter(x.text[i+2])
			long, plain := h.pastSpacedDots(x.text)
			switch {
			case plain && (unfinished || x.scheme.defanged || h.defanged):
				n = long.end - i
			case unfinished && !mayBeUser(x.text, hostAt(x.text, i+len(" ."))):
				n = len(" .")
			default:
				return i
			}
		case c >= utf8.RuneSelf:
			var r rune
			r, n = utf8.DecodeRuneInString(x.text[i:])
			if isWideDot(r) && i > start && !checked && !complete() {
				checked = i-start > maxHostLength
			} else if endsLink(r) || r == '’' || isUnspaced(r) && ascii.IsAlnum(byteAt(x.text, i-1)) && !checked && complete() ||
				isLongDash(r) && !checked && complete() && !hasMoreLabels(x.text[i:]) {
				return i
			}
		default:
			return i
		}
		i += n
	}
	return i
}

// isWideDot reports whether browsers read r as a dot in a host.
func isWideDot(r rune) bool { return strings.ContainsRune(weburl.WideDots, r) }

func isLongDash(r rune) bool { return r == '–' || r == '—' || r == '―' }

// hasMoreLabels reports whether the word that s begins with has a dot inside, plain or defanged.
func hasMoreLabels(s string) bool {
	word, _ := refangHost(s[:ascii.Skip(s, 0, func(c byte) bool { return isHostByte(c) || oneOf(c, `[](){}\`) })])
	return strings.ContainsAny(strings.TrimRight(word, ".)]"+weburl.WideDots), "."+weburl.WideDots)
}

// goesOn reports whether a path, query or fragment begins at i.
func (x *extent) goesOn(i int) bool {
	return oneOf(byteAt(x.text, i), `/?#\`) || strings.HasPrefix(x.text[i:], "[/]")
}

// restEnd returns the end of the path, query and fragment that begin at i.
func (x *extent) restEnd(i int) int {
	depth, nested, inValue := 0, false, false
	for ; i < len(x.text); i++ {
		c := x.text[i]
		if ascii.IsAlnum(c) {
			continue
		}
		rest := x.text[i+1:]
		switch c {
		case '(', '[', '{', '<':
			if _, n := fangAt(x.text[i:]); n > 0 {
				i += n - 1
			} else if depth++; c == '<' || hasPrefixFold(rest, "/url]") {
				return i
			}
		case ')', ']', '}':
			if depth--; depth < 0 {
				return i
			}
		case '=':
			inValue = true
		case '"':
			n := x.ownQuote(i, depth > 0)
			if n == 0 || !inValue {
				return i
			}
			x.quotes++
			i += n - 1
		case '>', '`':
			return i
		case '\'':
			if x.opener == c || oneOf(byteAt(rest, 0), ",;") && depth == 0 && byteAt(rest, 1) != '\'' && !ascii.IsAlnum(byteAt(rest, 1)) {
				return i
			}
		case ',', ';', '|':
			if c == x.opener && isWebScheme(x.scheme.name) && !strings.HasSuffix(x.text[:i], "&amp") && !nested ||
				!nested && startsWithScheme(rest) && !strings.HasPrefix(x.scheme.name, "ms-") {
				return i
			}
		case ':':
			nested = nested || strings.HasPrefix(rest, "/")
		case '\\':
			if x.endsAtEscape(x.text[i:]) {
				return i
			}
		case '&':
			if meaning, n := entityAt(x.text[i:]); n > 0 && x.text[i+n-1] == ';' && strings.ContainsAny(meaning, "<>\"\u00a0") {
				return i
			}
		default:
			r, n := utf8.DecodeRuneInString(x.text[i:])
			if unicode.IsSpace(r) || r == 0 || r == '\x1b' || r >= utf8.RuneSelf && (endsLink(r) || startsWithScheme(x.text[i+n:])) {
				if !unicode.IsLetter(r) {
					return i
				}
				return i + n
			}
			i += n - 1
		}
	}
	return i
}

// ownQuote returns the length of the double quote at i if it is part of a value, as in ?a="b" or
// ?j={"a":1}, or else 0. Inside a quoted field, such a quote is doubled.
func (x *extent) ownQuote(i int, inBrackets bool) int {
	quote := `"`
	if x.quoted {
		quote = `""`
	}
	rest, ok := strings.CutPrefix(x.text[i:], quote)
	opens := inBrackets && oneOf(byteAt(x.text, i-1), "{[(:,=") || byteAt(x.text, i-1) == '=' && ascii.IsAlnum(byteAt(rest, 0))
	if ok && (opens || x.quotes%2 == 1) {
		return len(quote)
	}
	return 0
}

func doubledQuoteAt(s string) (string, int) {
	if strings.HasPrefix(s, `""`) {
		return `"`, len(`""`)
	}
	return "", 0
}

// endsAtEscape reports whether the backslash that s begins with stands for what ends a link.
func (x *extent) endsAtEscape(s string) bool {
	if r, ok := codeUnitAt(s); ok {
		return strings.ContainsRune(`<>" `, r) || r >= utf8.RuneSelf && endsLink(r)
	}
	return byteAt(s, 1) == '"' || x.quoted && oneOf(byteAt(s, 1), "nrt")
}

// startsWithScheme reports whether s begins with a web link of its own.
func startsWithScheme(s string) bool {
	if !ascii.IsLetter(byteAt(s, 0)) {
		return false
	}
	sc, ok := schemeAt(s)
	return ok && sc.slashes && !strings.Contains(sc.name, ".")
}

// script delimits a javascript: or data: link, which ends only at a space or at its own quote.
func (s *scanner) script(start, body int) match {
	opener := byteAt(s.text, start-1)
	text, stops := s.text[:s.tokenEnd(body)], ""
	if oneOf(opener, "\"'`") {
		text, stops = s.text, string(opener)
	} else if opener == '<' {
		text = strings.TrimSuffix(text, ">")
	}
	return matchOf(start, max(body, trimEnd(text, start, balancedEnd(text, start, stops))), loose)
}

// balancedEnd returns the position, from start, of the first bracket that was not opened, of a
// line's end, or of one of the stops.
func balancedEnd(text string, start int, stops string) int {
	depth := 0
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case oneOf(c, "([{"):
			depth++
		case oneOf(c, ")]}") && depth > 0:
			depth--
		case oneOf(c, ")]}\r\n\t") || oneOf(c, stops):
			return i
		}
	}
	return len(text)
}

// trimEnd drops the sentence's punctuation and the marks of emphasis from text[start:end].
func trimEnd(text string, start, end int) int {
	opener := byteAt(text, start-1)
	for end > start {
		r, n := utf8.DecodeLastRuneInString(text[start:end])
		switch {
		case r == '\'' && opener != '\'' && closesQuote(text[max(start, end-64):end-1]):
			return end
		case r < utf8.RuneSelf && oneOf(text[end-1], `.,;:!?'*([{|\`):
		case (r == '_' || r == '~') && text[end-1] == opener:
		case r == '’' || r >= '\u2000' && unicode.In(r, unicode.Bidi_Control, unicode.So, unicode.Variation_Selector) && text[max(start, end-n-1)] != '/':
		case r == '\u202c' || r == '\u2069':
		default:
			return end
		}
		end -= n
	}
	return end
}

// closesQuote reports whether an apostrophe after s ends a quoted value, as in ?name='x'.
func closesQuote(s string) bool {
	i := strings.LastIndexByte(s, '\'')
	return i > 0 && !ascii.IsAlnum(s[i-1]) && ascii.IsAlnum(byteAt(s, i+1))
}
