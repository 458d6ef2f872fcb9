// Package extract finds the links in a message and repairs what copying has done to them.
//
// A scanner delimits each link where it stands (scan.go). The link is then rewritten step by step
// (repair.go), and every step remembers which bytes it changed, so that a position in the repaired
// text can be traced back. Time and memory are linear in the input.
package extract

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A Link is one link of a message.
type Link struct {
	// Raw is the link as it stood in the text.
	Raw string
	// Text is the link repaired, ready for weburl.Parse. A connection string is left as it is.
	Text string
	// Untouched is the whole token from the link's start, neither refanged nor trimmed. It is set
	// only if a browser that was given it could read another authority than Text's.
	Untouched string
	// Label is what a Markdown, Slack, HTML or platform link was shown as.
	Label string
	// Repairs says in short plain words how Raw became Text.
	Repairs []string

	steps []edits // from Raw to Text
}

// RawSpan returns the bytes of Raw that produced the given bytes of Text, rounding outwards.
func (l *Link) RawSpan(s weburl.Span) weburl.Span {
	for _, step := range slices.Backward(l.steps) {
		s = step.source(s)
	}
	return s
}

// Links yields the links of a message in order of appearance, repeats included. With hasBase,
// relative references count too where a piece or its markup delimits them.
func Links(pieces []Piece, hasBase bool) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for _, p := range pieces {
			var more bool
			switch link, whole := p.link(hasBase); {
			case whole:
				more = yield(link)
			case p.Argument:
				more = searchTyped(p.Text, hasBase, yield)
			default:
				more = search(p.Text, hasBase, yield)
			}
			if !more {
				return
			}
		}
	}
}

// search yields the links of a text, and reports whether yield wants more.
func search(raw string, hasBase bool, yield func(Link) bool) bool {
	text, mail := undoQuotedPrintable(raw)
	s := scanner{text: text, hasBase: hasBase}
	for m, ok := s.next(); ok; m, ok = s.next() {
		link := Link{Raw: mail.source(m.Span).Of(raw), Text: m.Of(text), Label: m.label}
		if len(link.Raw) != len(link.Text) {
			link.record(mail.within(m.Span), "decoded from quoted-printable")
		}
		if m.doubled {
			link.replaceAll('"', doubledQuoteAt, "undid CSV quoting")
		}
		link.repair(m.form, hasBase && m.form != loose)
		if m.form == loose {
			link.keepUntouched(text[m.Start:max(m.End, m.tokenEnd)])
		}
		if !yield(link) {
			return false
		}
	}
	return true
}

// MayHoldLink reports whether searching one line, with no base, could find a link. It copies and
// repairs nothing, and most lines of a log cost it one pass.
func MayHoldLink(line []byte) bool {
	text := unsafe.String(unsafe.SliceData(line), len(line)) // nothing keeps it beyond this call
	i := anyAnchorOrSign.next(text, 0)
	if i == len(text) {
		return false
	}
	s := scanner{text: text}
	for ; i < len(text); i = anyAnchorOrSign.next(text, i+1) {
		if oneOf(text[i], ";sSwWb<]=") { // a sign, which only the whole search can judge
			return holdsLink(text)
		}
		if isFileExtension(text, i) {
			continue
		}
		if _, ok := s.linkAt(i); ok {
			return true
		}
	}
	return false
}

// isFileExtension reports whether the anchor at i is the last dot of a word that is no host, as in
// "main.go:12" or "app.worker". Most anchors of a log are.
func isFileExtension(text string, i int) bool {
	if text[i] != '.' || i == 0 {
		return false
	}
	end := ascii.Skip(text, i+1, ascii.IsLetter)
	switch byteAt(text, end) {
	case 0, ':', '"', ',', '?':
		return end > i+1 && !hasSuffix(text[i-1:end])
	}
	return false
}

func holdsLink(text string) bool {
	text, _ = undoQuotedPrintable(text)
	s := scanner{text: text}
	_, found := s.next()
	return found
}

// keepUntouched sets Untouched if a browser would look for the host of token in other bytes than
// those of Text.
func (l *Link) keepUntouched(token string) {
	if token == l.Text {
		return
	}
	sc, ok := schemeAt(token)
	if !ok && strings.Contains(l.Raw, `\.`) {
		token = "https://" + l.Raw
		sc, ok = schemeAt(token)
	}
	if !ok || sc.defanged || !isWebScheme(sc.name) {
		return
	}
	untouched := strings.TrimRight(authority(token[sc.end:]), `.,;:!'"*)]}>`)
	if repaired, ok := schemeAt(l.Text); ok && untouched != authority(l.Text[repaired.end:]) && !isDeadEnd(untouched) {
		l.Untouched = token
	}
}

// isDeadEnd reports whether an authority names a domain that nobody can register, as those of
// "https://a.example,b.example" and "https://www(.)bad.example" do.
func isDeadEnd(authority string) bool {
	name, _, _ := strings.Cut(weburl.Strip(hostPart(authority)), ":")
	if len(name) > weburl.MaxHost || strings.HasPrefix(name, "[") {
		return false
	}
	host := weburl.ParseHost(name)
	return host == nil || ascii.Skip(host.Domain, 0, isHostByte) < len(host.Domain)
}

// authority returns what a browser takes for the authority in the text after a web scheme.
func authority(s string) string {
	s = strings.TrimLeft(s, `/\`)
	return s[:ascii.Skip(s, 0, func(c byte) bool { return c != '/' && c != '\\' && c != '?' && c != '#' })]
}
