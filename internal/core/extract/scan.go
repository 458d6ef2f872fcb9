package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A match is a link that has been delimited but not yet repaired.
type match struct {
	weburl.Span
	form     form
	label    string
	doubled  bool // its quotes are doubled, as in CSV
	tokenEnd int  // where a reader who trims nothing would end it
	resume   int  // where the search goes on, if that is after End
}

func matchOf(start, end int, f form) match {
	return match{Span: weburl.Span{Start: start, End: end}, form: f}
}

// A scanner delimits the links of one text.
//
// It runs from anchor to anchor, and looks round each one. To stay linear, it never looks back
// past floor and it remembers how far it has looked ahead.
type scanner struct {
	text    string
	hasBase bool

	pos   int // where the next anchor is sought
	floor int // the end of the last link

	plain     weburl.Span  // the last link, if no markup delimited it
	markdown  markdownLink // the next one
	htmlLabel weburl.Span  // the text of the last <a>

	// No link of these kinds begins before these positions.
	hostsFrom, semicolonsFrom, spacedFrom, loginsFrom, encodedFrom, attributesFrom int

	space, at, newline, tagEnd, anchorEnd, connectionSign lookahead

	tagsSeen int    // up to here,
	tag      string // this HTML tag is open,
	tagQuote byte   // and in it this quote

	quotesCounted int  // up to here,
	inQuotes      bool // the line has an open double quote
}

// next returns the next link.
func (s *scanner) next() (match, bool) {
	for {
		if s.markdown.End <= s.pos {
			s.markdown = s.nextMarkdown()
		}
		m, ok := s.nextBefore(s.markdown.Start)
		switch {
		case ok:
		case s.markdown.Start == len(s.text):
			return match{}, false
		case s.markdown.target.Start < s.floor: // it was inside the last link
			s.pos = max(s.pos, s.markdown.End)
			continue
		default:
			m = s.markdownOrLogin()
		}
		switch {
		case m.form == loose:
			s.plain = m.Span
		case m.label == "" && m.Start == s.plain.End+1 && s.text[s.plain.End] == '<':
			m.label = s.plain.Of(s.text) // Outlook's plain text has "label<link>"
		}
		s.floor = max(m.End, m.resume)
		s.pos = max(s.pos, s.floor)
		return m, true
	}
}

// nextBefore returns the next link that has an anchor before limit.
func (s *scanner) nextBefore(limit int) (match, bool) {
	text := s.text[:limit]
	for i := anchors.next(text, s.pos); i < len(text); i = anchors.next(text, i+1) {
		if m, ok := s.linkAt(i); ok {
			s.pos = i + 1
			return m, true
		}
	}
	return match{}, false
}

// linkAt returns the link that the byte at i is an anchor of.
func (s *scanner) linkAt(i int) (match, bool) {
	if s.htmlLabel.Start <= i && i < s.htmlLabel.End {
		return s.attribute(i)
	}
	switch c, after := s.text[i], byteAt(s.text, i+1); {
	case c == ':' && ascii.IsDigit(after) && strings.HasSuffix(s.text[s.floor:i], "localhost"):
		return s.bareHost(i)
	case c == ':' && ascii.IsAlnum(after) && (!isLabelByte(byteAt(s.text, i-2)) || !isLabelByte(byteAt(s.text, i-3))):
		return match{}, false // no scheme without slashes is that short
	case c == ':' || c == '_' || c == '/' && after == '/':
		return s.schemeLink(i)
	case c == '.':
		return s.bareHost(i)
	case c == '=':
		if m, ok := s.attribute(i); ok {
			return m, true
		}
		return s.connection(i)
	case c == '/':
		return s.addressWithPath(i)
	case c == '\\' && after == '\\':
		return s.networkPath(i)
	case c == '@':
		return s.login(i)
	case c == '%':
		return s.percentEncoded(i)
	case c == 'H' && i > s.floor:
		return s.encoded(i - 1)
	case c == '6':
		return s.encoded(i)
	}
	if meaning, _ := hostFangAt(s.text[i:]); meaning == "." {
		return s.bareHost(i)
	}
	return match{}, false
}

// tokenEnd returns the position of the first white space at or after i.
func (s *scanner) tokenEnd(i int) int { return s.space.from(s.text, i, indexSpace) }

// lineEnd returns the end of the line that holds i, without its line break.
func (s *scanner) lineEnd(i int) int {
	return s.newline.from(s.text, i, func(rest string) int { return strings.IndexAny(rest, "\r\n") })
}

// quoted reports whether i is inside double quotes, as in JSON, CSV or a log line.
func (s *scanner) quoted(i int) bool {
	for ; s.quotesCounted < i; s.quotesCounted++ {
		switch s.text[s.quotesCounted] {
		case '"':
			s.inQuotes = s.inQuotes != (byteAt(s.text, s.quotesCounted-1) != '\\')
		case '\n':
			s.inQuotes = false
		}
	}
	return s.inQuotes
}

// encoded delimits a link in base64 or hex.
func (s *scanner) encoded(start int) (match, bool) {
	var end int
	switch {
	case start < s.encodedFrom || ascii.IsAlnum(byteAt(s.text, start-1)):
		return match{}, false
	case startsAsBase64(s.text[start:]):
		end = ascii.Skip(s.text, start, func(c byte) bool { return isLabelByte(c) || c == '+' || c == '/' })
		end = ascii.Skip(s.text, end, func(c byte) bool { return c == '=' })
	case startsAsHex(s.text[start:]):
		end = ascii.Skip(s.text, start, ascii.IsHex)
	default:
		return match{}, false
	}
	s.encodedFrom = end
	text, _ := decodeWhole(s.text[start:end])
	return matchOf(start, end, loose), text != ""
}

// percentEncoded delimits a link whose "://" is escaped, beginning at i.
func (s *scanner) percentEncoded(i int) (match, bool) {
	start, ok := s.schemeBefore(i)
	if !ok || !isPercentEncoded(s.text[start:]) {
		return match{}, false
	}
	// A raw "&" belongs to the query that the link was a value of.
	return matchOf(start, trimEnd(s.text, start, balancedEnd(s.text, start, " &\"<>`\\")), loose), true
}

// networkPath delimits a Windows path such as \\host\share\file.
func (s *scanner) networkPath(start int) (match, bool) {
	if before := byteAt(s.text, start-1); ascii.IsAlnum(before) || oneOf(before, `\:.`) || !isUNC(s.text[start:]) {
		return match{}, false
	}
	return matchOf(start, trimEnd(s.text, start, balancedEnd(s.text, start, " \"'<>|`,;")), loose), true
}

// isUNC reports whether s begins as \\host\share or \\host.example does.
func isUNC(s string) bool {
	start := len(`\\`)
	if strings.HasPrefix(s, `\\\\`) {
		start = len(`\\\\`)
	}
	if !strings.HasPrefix(s, `\\`) || !ascii.IsAlnum(byteAt(s, start)) {
		return false
	}
	h := hostAt(s, start)
	end := ascii.Skip(s, h.end, func(c byte) bool { return ascii.IsAlnum(c) || c == '@' })
	if byteAt(s, end) == '\\' && (h.labels > 1 || start == len(`\\\\`) || byteAt(s, end+1) != '\\') {
		return h.end-start > 1
	}
	return h.isReal(s)
}
