package extract

import (
	"html"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A markdownLink is the whole of a "[label](target)".
type markdownLink struct {
	weburl.Span
	target match
}

// nextMarkdown returns the next Markdown link, or an empty one at the end of the text.
func (s *scanner) nextMarkdown() markdownLink {
	for from := s.pos; ; {
		n := strings.Index(s.text[from:], "](")
		if n < 0 {
			return markdownLink{Span: weburl.Span{Start: len(s.text), End: len(s.text) + 1}}
		}
		middle := from + n
		target, closed := markdownTarget(s.text, middle+len("]("))
		if closed && isReference(s.text[target.Start:target.End], s.hasBase) {
			link := markdownLink{Span: weburl.Span{Start: middle, End: target.resume}, target: target}
			if open := openingBracket(s.text, from, middle); open >= 0 {
				link.Start, link.target.label = open, s.text[open+1:middle]
			}
			return link
		}
		from = target.End
	}
}

// markdownOrLogin returns the Markdown link that is next, unless it is part of a password.
func (s *scanner) markdownOrLogin() match {
	if start := s.markdown.Start; start > s.floor && isInWord(s.text[start-1]) {
		if m, ok := s.login(start); ok && m.Start < start {
			return m
		}
	}
	return s.markdown.target
}

// markdownTarget reads what follows "](", and reports whether it is closed as Markdown demands.
func markdownTarget(text string, start int) (m match, closed bool) {
	start = ascii.Skip(text, start, isBlank)
	angled := byteAt(text, start) == '<'
	if angled {
		start++
	}
	end := start
	for depth := 0; end < len(text) && text[end] != '\n'; end++ {
		c := text[end]
		if angled && oneOf(c, "<>") || !angled && (!isInWord(c) || c == ')' && depth == 0) {
			break
		}
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	m = matchOf(start, end, marked)
	if angled && byteAt(text, end) == '>' {
		end++
	}
	end = ascii.Skip(text, end, isBlank)
	m.resume = end
	if rest := passwordTail(text, m.Span); rest > m.End {
		m.End, m.resume = rest, rest
		return m, true
	}
	return m, oneOf(byteAt(text, end), `)"'`)
}

// passwordTail returns the true end of a target that was closed by a parenthesis in its password.
func passwordTail(text string, target weburl.Span) int {
	user := target.Start
	if sc, ok := schemeAt(target.Of(text)); sc.slashes {
		user += sc.end
	} else if ok && weburl.KnownScheme(sc.name) {
		return 0
	}
	colon := ascii.Skip(text, user, isUserByte)
	if colon >= target.End || text[colon] != ':' || portEnd(text, colon) > colon && isRealHost(text[user:colon]) {
		return 0
	}
	rest := text[target.End:ascii.Skip(text[:min(len(text), target.End+longestPassword)], target.End, isInWord)]
	rest, _, _ = strings.Cut(rest, "](http")
	at := strings.LastIndexByte(rest, '@')
	if at < 0 {
		return 0
	}
	return target.End + balancedEnd(rest, at, "")
}

// hostPart returns what follows the user info in an authority.
func hostPart(s string) string { return s[strings.LastIndexByte(authority(s), '@')+1:] }

// openingBracket returns the position of the "[" that the "]" at end closes, or -1.
func openingBracket(text string, floor, end int) int {
	depth := 0
	for i := end - 1; i >= floor && !strings.HasPrefix(text[i:], "\n\n"); i-- {
		switch {
		case byteAt(text, i-1) == '\\':
		case text[i] == ']':
			depth++
		case text[i] == '[' && depth == 0:
			return i
		case text[i] == '[':
			depth--
		}
	}
	return -1
}

// angled delimits "<link>" or Slack's "<link|label>". The host begins at host.
func (s *scanner) angled(start, host int) (match, bool) {
	end := ascii.Skip(s.text, host, func(c byte) bool { return isInWord(c) && !oneOf(c, "<|>") })
	closer := s.tagEnd.find(s.text, end, ">")
	m := matchOf(start, end, marked)
	m.resume = closer
	if byteAt(s.text, end) == '|' && closer < s.lineEnd(end) {
		m.label = html.UnescapeString(s.text[end+1 : closer])
		return m, true
	}
	return m, byteAt(s.text, end) == '>'
}

// attribute delimits the value of an HTML attribute that holds a link, if its "=" is at i.
func (s *scanner) attribute(i int) (match, bool) {
	if s.text[i] != '=' || i < s.attributesFrom || s.tagEnd.find(s.text, i, ">") == len(s.text) {
		return match{}, false
	}
	nameEnd := ascii.SkipBack(s.text, s.floor, i, isBlank)
	nameStart := ascii.SkipBack(s.text, s.floor, nameEnd, ascii.IsLetter)
	name := s.text[nameStart:nameEnd]
	if !isLinkAttribute(name) {
		return match{}, false
	}
	tag, ok := s.openTag(nameStart)
	if !ok {
		return match{}, false
	}
	start := ascii.Skip(s.text, i+1, isBlank)
	var end int
	if quote := byteAt(s.text, start); quote == '"' || quote == '\'' {
		start++
		if end = indexFrom(s.text, start, quote); end == len(s.text) {
			return match{}, false
		}
	} else if quote == '\\' { // HTML inside JSON: the value is found as any other link is
		return match{}, false
	} else {
		end = ascii.Skip(s.text, start, func(c byte) bool { return isInWord(c) && c != '>' })
	}
	s.attributesFrom = end
	start = ascii.Skip(s.text[:end], start, func(c byte) bool { return !isInWord(c) })
	m := matchOf(start, ascii.SkipBack(s.text, start, end, func(c byte) bool { return !isInWord(c) }), attribute)
	if value, _ := replaceAll(s.text[m.Start:m.End], '&', entityAt); !isReference(value, s.hasBase) {
		return match{}, false
	}
	if strings.EqualFold(tag, "a") {
		m.label = s.anchorText(end)
	}
	return m, true
}

func isLinkAttribute(name string) bool {
	for _, known := range [...]string{"href", "src", "action", "formaction", "poster", "background"} {
		if len(name) == len(known) && strings.EqualFold(name, known) {
			return true
		}
	}
	return false
}

// openTag returns the name of the tag that i is inside.
func (s *scanner) openTag(i int) (string, bool) {
	for ; s.tagsSeen < i; s.tagsSeen++ {
		switch c := s.text[s.tagsSeen]; {
		case s.tagQuote != 0:
			if c == s.tagQuote {
				s.tagQuote = 0
			}
		case c == '<' && ascii.IsLetter(byteAt(s.text, s.tagsSeen+1)):
			s.tag = s.text[s.tagsSeen+1 : ascii.Skip(s.text, s.tagsSeen+1, ascii.IsAlnum)]
		case c == '>':
			s.tag = ""
		case s.tag != "" && (c == '"' || c == '\'') && s.text[s.tagsSeen-1] == '=':
			s.tagQuote = c
		}
	}
	return s.tag, s.tag != "" && s.tagQuote == 0
}

// anchorText returns what a reader sees of the <a> whose tag holds i, and keeps it from being
// searched for more links.
func (s *scanner) anchorText(i int) string {
	start := s.tagEnd.find(s.text, i, ">") + 1
	if start > len(s.text) || start == s.htmlLabel.Start {
		return ""
	}
	end := s.anchorEnd.from(s.text, start, indexAnchorTag)
	if end == len(s.text) { // never closed, so only an address right after the tag is surely its label
		if end = ascii.Skip(s.text, start, isInWord); !holdsLink(s.text[start:end]) {
			end = start
		}
	}
	s.htmlLabel = weburl.Span{Start: start, End: end}
	shown, _ := replaceAll(s.text[start:end], '<', func(tag string) (string, int) {
		return "", min(len(tag), indexFrom(tag, 0, '>')+1)
	})
	return strings.Join(strings.Fields(html.UnescapeString(shown)), " ")
}

// indexAnchorTag returns the position of the first "<a" or "</a", either of which ends an anchor.
func indexAnchorTag(s string) int {
	for i := indexFrom(s, 0, '<'); i < len(s); i = indexFrom(s, i+1, '<') {
		name := strings.TrimPrefix(s[i+1:], "/")
		if byteAt(name, 0)|0x20 == 'a' && !ascii.IsAlnum(byteAt(name, 1)) {
			return i
		}
	}
	return -1
}
