package extract

import "strings"

// A Piece is one part of a message.
type Piece struct {
	// Text is searched for links, unless Href is set: then it is that link's label.
	Text string
	// Href is a link that a platform or HTML has delimited. It is never trimmed.
	Href string
	// Argument says that someone typed Text on purpose. If it is one URL as a whole, it is then
	// taken as that URL even when it is broken, relative or of an unknown scheme.
	Argument bool
}

// link returns the link that the piece is as a whole, if it is one.
func (p Piece) link(hasBase bool) (Link, bool) {
	if p.Href != "" {
		href := strings.TrimFunc(p.Href, func(r rune) bool { return r <= ' ' })
		if !isReference(href, hasBase) && !strings.HasPrefix(href, "/") {
			return Link{}, false
		}
		link := Link{Raw: href, Text: href, Label: p.Text}
		link.repair(exact, hasBase)
		return link, true
	}
	text := strings.TrimSpace(p.Text)
	if !p.Argument || !isOneURL(text, hasBase) {
		return Link{}, false
	}
	link := Link{Raw: text, Text: text}
	link.repair(loose, hasBase)
	link.keepUntouched(text)
	return link, true
}
