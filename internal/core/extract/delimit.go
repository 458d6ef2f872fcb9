package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// delimit finds the end of the link that begins at start, and whose scheme, if any, ends at body.
func (s *scanner) delimit(start, body int, sc scheme) match {
	if isScript(sc.name) {
		return s.script(start, body)
	}
	x := extent{text: s.text, opener: ascii.At(s.text, start-1), comma: s.comma, quoted: s.quoted(start), scheme: sc}
	if s.comma != 0 && !x.quoted {
		x.opener = s.comma
	}
	host := body
	if sc.slashes {
		host = pastUserinfo(s.text, body)
	}
	if x.opener == '<' {
		if m, ok := s.angled(start, host); ok {
			return m
		}
	}
	end := host
	if isWebScheme(sc.name) {
		x.scheme.defanged = sc.defanged || s.isDefanged(weburl.Between(start, hostAt(s.text, host).end))
		end = x.hostEnd(host)
	}
	endsAtHost := isWebScheme(sc.name) && !ascii.In(ascii.At(s.text, end), pathStarts)
	if !endsAtHost {
		end = x.restEnd(end)
	}
	m := matchOf(start, max(host, trimEnd(s.text, start, end)))
	if m.doubled = x.quoted && x.quotes > 0; endsAtHost && sc.slashes {
		written := s.view.Source(weburl.Between(body, end))
		m.wordEnd = x.untouchedEnd(s.source, written.Start, written.End)
	}
	return m
}

const pathStarts = `/?#\`

// pastUserinfo returns where the host begins in the authority that begins at body.
func pastUserinfo(text string, body int) (host int) {
	host, isUser := body, true
	for i, r := range text[body:] {
		if i += body; unicode.IsSpace(r) || r == '/' || r == '?' || r == '#' || !isUser && i > host+maxHostLength {
			break
		}
		if r == '@' && (isUser || passwordStart(text[:i]) > 0) {
			host, isUser = i+1, true
		}
		isUser = isUser && (isUserByte(text[i]) || r == ':')
	}
	return host
}

// untouchedEnd returns where a browser that is given the whole word ends the authority, in a source
// whose host seems to end at hostEnd. After a field's end or a plain space, only a path gives a
// trick away: an e-mail address or a mention may follow a link.
func (x *extent) untouchedEnd(source string, body, hostEnd int) int {
	text := source[:min(len(source), hostEnd+weburl.MaxUserinfo)]
	next := len(text) - len(strings.TrimLeftFunc(text[hostEnd:], unicode.IsSpace))
	end := next + indexSpace(authority(text[next:])+" ")
	hasPath, isPlainGap := ascii.At(text, end) == '/', next > hostEnd && ascii.Only(text[hostEnd:next])
	closesField := ascii.At(text, hostEnd) == x.opener || x.quoted && ascii.At(text, hostEnd) == '"'
	if closesField && (!hasPath || x.quoted) || isPlainGap && (!hasPath || !ascii.In(text[next], "@.")) ||
		next > hostEnd && !hidesHost(strings.TrimSpace(text[body:min(end+1, len(text))])) {
		return hostEnd
	}
	return end
}

// An extent is a link whose end is being sought, and what its surroundings say about that.
type extent struct {
	text   string
	opener byte // the byte before it
	comma  byte // of the table that it is in
	quoted bool // it is inside double quotes
	scheme scheme
	quotes int // how many double quotes of its own it holds so far
}

// hostEnd returns the end of the host and port that begin at start.
func (x *extent) hostEnd(start int) int {
	text := x.text
	h := hostAt(text, start)
	if long, ok := h.pastSpacedDots(text); ok && (x.scheme.defanged || !h.isReal(text)) {
		h = long
	}
	// Words may follow a whole host with no space: "a.exampleを見て", "a.example—it is bad", "a.example。".
	i := portEnd(text, h.end)
	isWhole := ascii.At(text, i) >= utf8.RuneSelf && h.isReal(text)
	for i < len(text) {
		switch r, n := utf8.DecodeRuneInString(text[i:]); {
		case r == '[' && i == start || r == '{' && (i == start || ascii.In(text[i-1], ".$:")): // IPv6, or a template's field
			i = ascii.Skip(text, i, func(c byte) bool { return weburl.IsHostByte(c) || ascii.In(c, "[{:%") })
			i = ascii.Skip(text, i, func(c byte) bool { return c == ']' || c == '}' })
		case r < utf8.RuneSelf && (ascii.IsWord(text[i]) || ascii.In(text[i], "%$") || r == '.' && !strings.HasPrefix(text[i:], "...")),
			r == ':' && !startsWithScheme(text[i+1:]), r == '*' && i == start, r == '@' && passwordStart(text[:i]) > 0,
			strings.ContainsRune(weburl.WideDots, r) && i > start && !isWhole,
			strings.ContainsRune("–—―", r) && (!isWhole || hostAt(text, i+n).labels > 1 || strings.HasPrefix(text[labelEnd(text, i+n):], string(r))),
			r >= utf8.RuneSelf && !endsLink(r) && !strings.ContainsRune("–—―’", r) && (!isWhole || !isUnspaced(r)):
			i += n
		default:
			return i
		}
	}
	return i
}

var coordinates = table.Regexp(`[@/=,-]\d*\.\d*.[-\d]$`)

// restEnd returns the end of the path, query and fragment that begin at i.
func (x *extent) restEnd(i int) int {
	depth, nested, inValue := 0, false, false
	for ; i < len(x.text); i++ {
		c := x.text[i]
		if ascii.IsAlnum(c) {
			continue
		}
		switch rest := x.text[i+1:]; c {
		case '(', '[', '{':
			depth++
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
		case '<', '>', '`':
			return i
		case '\'':
			if x.opener == c || ascii.In(ascii.At(rest, 0), ",;") && depth == 0 && ascii.At(rest, 1) != '\'' && !ascii.IsAlnum(ascii.At(rest, 1)) {
				return i
			}
		case ',', ';', '|':
			isCoordinate := c == x.opener && c != x.comma && coordinates().MatchString(x.text[max(0, i-24):min(i+2, len(x.text))])
			endsField := c == x.opener && isWebScheme(x.scheme.name) && !strings.HasSuffix(x.text[:i], "&amp") && !isCoordinate
			if !nested && (endsField || startsWithScheme(rest) && !strings.HasPrefix(x.scheme.name, "ms-")) {
				return i
			}
		case ':':
			nested = nested || strings.HasPrefix(rest, "/")
		default:
			r, n := utf8.DecodeRuneInString(x.text[i:])
			if unicode.IsSpace(r) || r == 0 || r >= utf8.RuneSelf && endsLink(r) {
				return i
			}
			next := x.text[i+n:]
			if r >= utf8.RuneSelf && ascii.IsAlnum(ascii.At(next, 0)) && (startsWithScheme(next) || isUnspaced(r) && startsWithService(next)) {
				// Words that need no spaces stand between two links, unless they are all of a segment.
				if words := len(strings.TrimRightFunc(x.text[:i], isUnspaced)); !unicode.IsLetter(r) || ascii.IsAlnum(x.text[words-1]) {
					return words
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
	opens := inBrackets && ascii.In(ascii.At(x.text, i-1), "{[(:,=") || ascii.At(x.text, i-1) == '=' && ascii.IsAlnum(ascii.At(rest, 0))
	if ok && (opens || x.quotes%2 == 1) {
		return len(quote)
	}
	return 0
}

func doubledQuote(s string) (string, int) { return `"`, len(s) - len(strings.TrimPrefix(s, `""`)) }

// script delimits a javascript: or data: link, which ends only at a space or at its own quote.
func (s *scanner) script(start, body int) match {
	opener := ascii.At(s.text, start-1)
	stops := " "
	if ascii.In(opener, "\"'`") {
		stops = string(opener)
	}
	return matchOf(start, max(body, trimEnd(s.text, start, balancedEnd(s.text, start, stops))))
}

// balancedEnd returns the position, from start, of the first bracket that was not opened, of a
// line's end, or of one of the stops.
func balancedEnd(text string, start int, stops string) int {
	depth := 0
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case ascii.In(c, "([{"):
			depth++
		case ascii.In(c, ")]}") && depth > 0:
			depth--
		case ascii.In(c, ")]}\r\n\t") || ascii.In(c, stops):
			return i
		}
	}
	return len(text)
}

// trimEnd drops the sentence's punctuation and the marks of emphasis from text[start:end].
func trimEnd(text string, start, end int) int {
	opener := ascii.At(text, start-1)
	for end > start {
		r, n := utf8.DecodeLastRuneInString(text[start:end])
		switch {
		case r == '\'' && opener != '\'' && openQuote().MatchString(text[max(start, end-64):end-1]):
			return end
		case r < utf8.RuneSelf && ascii.In(text[end-1], `.,;:!?'*([{|\`):
		case (r == '_' || r == '~') && text[end-1] == opener:
		case r >= '\u2000' && unicode.In(r, unicode.Bidi_Control, unicode.So, unicode.Variation_Selector) && text[max(start, end-n-1)] != '/':
		case r == '’' || r == '\u202c' || r == '\u2069':
		default:
			return end
		}
		end -= n
	}
	return end
}

// openQuote matches text after which an apostrophe ends a quoted value, as in ?name='x'.
var openQuote = table.Regexp(`[^[:alnum:]]'[[:alnum:]][^']*$`)
