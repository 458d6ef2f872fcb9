package weburl

import (
	"iter"
	"strconv"
	"strings"

	"example.com/urlbot/internal/ascii"
)

// Parts locates the parts of a URL in Text, without their delimiters. Nothing is validated.
type Parts struct {
	Text string

	Scheme, User, Password, Host, Port, Path, Query, Fragment Span

	HasAuthority, HasUserinfo, HasPassword, HasPort, HasQuery, HasFragment bool
}

// Split cuts any text where a browser would: in a web address a backslash is a slash, and the
// number of slashes before the host does not matter.
func Split(text string) Parts { return split(text, true) }

// SplitRFC3986 cuts text as curl and most libraries do, for which a backslash is a letter.
func SplitRFC3986(text string) Parts { return split(text, false) }

func split(text string, asBrowser bool) Parts {
	p := Parts{Text: text}
	start, end := 0, len(text)
	if i := strings.IndexByte(text, '#'); i >= 0 {
		p.Fragment, p.HasFragment, end = Span{i + 1, end}, true, i
	}
	if i := strings.IndexByte(text[:end], '?'); i >= 0 {
		p.Query, p.HasQuery, end = Span{i + 1, end}, true, i
	}
	if n := schemeLength(text[:end]); n > 0 {
		p.Scheme, start = Span{0, n}, n+1
	}

	scheme, rest := p.SchemeName(), text[start:end]
	backslashes := asBrowser && (scheme == "" || IsSpecial(scheme))
	isSlash := func(c byte) bool { return c == '/' || c == '\\' && backslashes }
	slashes := 0
	for slashes < len(rest) && isSlash(rest[slashes]) {
		slashes++
	}
	switch {
	case backslashes && scheme != "file" && (scheme != "" || slashes >= 2):
		start += slashes
	case slashes >= 2:
		start += 2
	default:
		p.Path = Span{start, end}
		return p
	}
	pathStart := start
	for pathStart < end && !isSlash(text[pathStart]) {
		pathStart++
	}
	p.splitAuthority(start, pathStart)
	p.Path = Span{pathStart, end}
	return p
}

func (p *Parts) splitAuthority(start, end int) {
	p.HasAuthority = true
	if at := strings.LastIndexByte(p.Text[start:end], '@'); at >= 0 {
		p.User, p.HasUserinfo = Span{start, start + at}, true
		if i := strings.IndexByte(p.User.Of(p.Text), ':'); i >= 0 {
			p.User.End, p.Password, p.HasPassword = start+i, Span{start + i + 1, start + at}, true
		}
		start += at + 1
	}
	p.Host = Span{start, end}
	if strings.HasPrefix(p.Text[start:end], "[") {
		closing := strings.IndexByte(p.Text[start:end], ']')
		if closing < 0 {
			return
		}
		start += closing
	}
	if i := strings.IndexByte(p.Text[start:end], ':'); i >= 0 {
		p.Host.End, p.Port, p.HasPort = start+i, Span{start + i + 1, end}, true
	}
}

// IsSchemeByte reports whether c may stand in a scheme.
func IsSchemeByte(c byte) bool { return ascii.IsAlnum(c) || c == '+' || c == '-' || c == '.' }

// schemeLength returns the length of the scheme that text starts with, or 0.
func schemeLength(text string) int {
	for i := range len(text) {
		switch c := text[i]; {
		case ascii.IsLetter(c):
		case i > 0 && IsSchemeByte(c):
		case c == ':':
			return i
		default:
			return 0
		}
	}
	return 0
}

// SchemeName returns the scheme in lower case.
func (p *Parts) SchemeName() string { return strings.ToLower(p.Scheme.Of(p.Text)) }

// AuthorityStart returns where the user info starts, or else the host.
func (p *Parts) AuthorityStart() int {
	if p.HasUserinfo {
		return p.User.Start
	}
	return p.Host.Start
}

// HasValidPort reports whether the port is absent, empty, or a number up to 65535.
func (p *Parts) HasValidPort() bool {
	if p.Port.Len() == 0 {
		return true
	}
	_, err := strconv.ParseUint(p.Port.Of(p.Text), 10, 16)
	return err == nil
}

// Userinfo spans the user name and the password.
func (p *Parts) Userinfo() Span { return Span{p.User.Start, max(p.User.End, p.Password.End)} }

// Fields yields the pieces of text[within] that lie between separators, empty ones included.
func Fields(text string, within Span, separator byte) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := within.Start
		for {
			i := strings.IndexByte(text[start:within.End], separator)
			if i < 0 {
				yield(Span{start, within.End})
				return
			}
			if !yield(Span{start, start + i}) {
				return
			}
			start += i + 1
		}
	}
}

// Pairs yields the name and the value of each parameter of the query text[within]. A parameter
// with no "=" has an empty value at the end of its name.
func Pairs(text string, within Span) iter.Seq2[Span, Span] {
	return func(yield func(name, value Span) bool) {
		for field := range Fields(text, within, '&') {
			name, value := field, Span{field.End, field.End}
			if i := strings.IndexByte(field.Of(text), '='); i >= 0 {
				name.End, value.Start = field.Start+i, field.Start+i+1
			}
			if field.Len() > 0 && !yield(name, value) {
				return
			}
		}
	}
}

// Strip removes what a browser removes before it parses: controls and spaces at either end, and
// tabs and line breaks anywhere.
func Strip(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
	for _, c := range [...]string{"\t", "\n", "\r"} {
		if strings.Contains(text, c) {
			text = strings.ReplaceAll(text, c, "")
		}
	}
	return text
}
