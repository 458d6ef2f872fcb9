package document

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

// Each relative link gets a copy of each <base>, so one past these limits is checked as a link of
// its own instead.
const (
	maxBases      = 4
	maxBaseLength = 512
)

// resolved returns the pieces with each relative link once for each base: readers differ in which
// they follow, and one may be a decoy.
func (p *page) resolved(address string) []Piece {
	if !p.hasBase {
		p.bases = append(p.bases, "") // the page's own address
	}
	var bases []*weburl.URL
	for _, href := range p.bases {
		base, err := weburl.Parse(href, address)
		switch {
		case err != nil:
			p.link(href)
		case slices.ContainsFunc(bases, func(b *weburl.URL) bool { return b.Href == base.Href }):
		case len(bases) == maxBases || len(base.Href) > maxBaseLength:
			p.link(base.Href)
		default:
			bases = append(bases, base)
		}
	}
	var pieces []Piece
	seen := map[Piece]bool{}
	for _, piece := range p.pieces {
		if piece.Href == "" {
			pieces = append(pieces, piece)
			continue
		}
		if seen[piece] || len(pieces) > maxPieces {
			continue
		}
		seen[piece] = true
		if bases == nil {
			pieces = append(pieces, unresolved(piece))
		}
		for _, base := range bases {
			pieces = append(pieces, resolve(piece, base))
		}
	}
	return pieces
}

func resolve(link Piece, base *weburl.URL) Piece {
	if parts := weburl.Split(link.Href); parts.Scheme.Len() == 0 || parts.IsRelative(base.Scheme) {
		if u, err := weburl.Parse(link.Href, base.Href); err == nil {
			return Piece{Text: link.Text, Href: u.Href}
		}
	}
	return unresolved(link)
}

// unresolved reads a link with no base. A relative one then leads nowhere, and is mere text.
func unresolved(link Piece) Piece {
	switch parts := weburl.Split(link.Href); {
	case parts.Scheme.Len() > 0, strings.HasPrefix(link.Href, `\\`): // or a Windows share
		return link
	case parts.HasAuthority:
		return Piece{Text: link.Text, Href: "//" + link.Href[parts.AuthorityStart():]}
	}
	return Piece{Text: link.Href + "\n" + link.Text}
}
