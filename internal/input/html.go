package input

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
)

// Each relative link gets a copy of <base>, so a longer one is checked as a link of its own instead.
const maxBase = 512

// A page collects the text and the links of an HTML document, in order.
type page struct {
	pieces []extract.Piece
	base   string
	depth  int             // of frames round it
	href   string          // of the anchor that is open
	text   strings.Builder // since the last piece
}

// ReadHTML reads the rest of t as one page, whose own address is base, if that is known.
func (t *Text) ReadHTML(base string) ([]extract.Piece, error) {
	if err := t.readAll(); err != nil {
		return nil, err
	}
	return readPage(string(t.pending), base, 0), nil
}

// readPage goes token by token: building the tree takes more than linear time on hostile input.
func readPage(source, address string, depth int) []extract.Piece {
	p := page{depth: depth}
	p.read(source)
	p.flush()
	if u, err := weburl.Parse(p.base, address); err == nil {
		p.base = u.Href
	}
	if len(p.base) > maxBase {
		p.link(p.base)
		p.base = ""
	}
	for i, piece := range p.pieces {
		if piece.Href != "" {
			p.pieces[i] = p.resolve(piece)
		}
	}
	return p.pieces
}

func (p *page) read(source string) {
	z := html.NewTokenizer(strings.NewReader(source))
	inStyle := false
	for z.Next() != html.ErrorToken {
		token := z.Token()
		switch token.Type {
		case html.TextToken:
			if inStyle {
				p.style(token.Data)
			} else {
				p.text.WriteString(token.Data)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			if token.DataAtom == atom.Noscript { // mail runs no scripts, so this is shown
				z.NextIsNotRawText()
			}
			p.open(token)
		case html.EndTagToken:
			if token.DataAtom == atom.A {
				p.flush()
			}
			p.separate(token.DataAtom)
		case html.CommentToken:
			// Outlook shows what stands in <!--[if mso]>…<![endif]-->.
			if strings.HasPrefix(token.Data, "[if") {
				_, markup, _ := strings.Cut(token.Data, ">")
				p.read(strings.ReplaceAll(markup, "<!", "<x"))
			}
		default:
		}
		inStyle = token.Type == html.StartTagToken && token.DataAtom == atom.Style
	}
}

func (p *page) open(tag html.Token) {
	p.separate(tag.DataAtom)
	switch tag.DataAtom {
	case atom.A:
		p.flush()
		p.href = attribute(tag, "href", "xlink:href")
	case atom.Base:
		if p.base == "" {
			p.base = attribute(tag, "href")
		}
	case atom.Meta:
		if strings.EqualFold(attribute(tag, "http-equiv"), "refresh") {
			p.link(refreshTarget(attribute(tag, "content")))
		}
	case atom.Iframe, atom.Frame, atom.Embed, atom.Script:
		p.link(attribute(tag, "src"))
		p.frame(attribute(tag, "srcdoc"))
	case atom.Link: // linked style sheets and fonts, like images, are not where a reader is sent
	default:
		p.link(attribute(tag, "href", "action", "formaction"))
	}
}

// frame reads the page that a frame carries in an attribute.
func (p *page) frame(source string) {
	if source == "" {
		return
	}
	if p.href == "" {
		p.flush()
	}
	if p.depth == maxMailDepth {
		p.pieces = append(p.pieces, extract.Piece{Text: source})
		return
	}
	p.pieces = append(p.pieces, readPage(source, p.base, p.depth+1)...)
}

// style takes only the web addresses of a style sheet, as its selectors look like hosts.
func (p *page) style(css string) {
	for _, match := range styleAddress().FindAllStringSubmatch(css, -1) {
		p.link(match[1])
	}
}

var styleAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:url\(|@import)[\s"']*((?:https?:)?//[^\s"')]+)`)
})

// separate keeps the text of two blocks apart. Inline tags do not: pay<b>pal</b>.com is one word.
func (p *page) separate(tag atom.Atom) {
	switch tag {
	case atom.A, atom.B, atom.I, atom.U, atom.S, atom.Em, atom.Strong, atom.Span, atom.Font,
		atom.Small, atom.Big, atom.Sub, atom.Sup, atom.Code, atom.Mark, atom.Wbr:
	default:
		p.text.WriteByte('\n')
	}
}

// flush ends a run of text, or an anchor with its label.
func (p *page) flush() {
	text := strings.TrimSpace(p.text.String())
	if text != "" || p.href != "" {
		p.pieces = append(p.pieces, extract.Piece{Text: text, Href: p.href})
	}
	p.text.Reset()
	p.href = ""
}

func (p *page) link(href string) {
	if href == "" {
		return
	}
	if p.href == "" {
		p.flush()
	}
	p.pieces = append(p.pieces, extract.Piece{Href: href})
}

// resolve applies <base> to a relative link. Without one, such a link leads nowhere and is mere text.
func (p *page) resolve(link extract.Piece) extract.Piece {
	scheme, _, ok := strings.Cut(link.Href, ":")
	if ok && !strings.ContainsAny(scheme, `/?#\`) {
		return link
	}
	if p.base != "" {
		if u, err := weburl.Parse(link.Href, p.base); err == nil {
			return extract.Piece{Text: link.Text, Href: u.Href}
		}
	}
	if strings.HasPrefix(link.Href, "//") || strings.HasPrefix(link.Href, `\\`) {
		return link
	}
	return extract.Piece{Text: link.Href + "\n" + link.Text}
}

// attribute returns the first value that the tag has for one of the names.
func attribute(tag html.Token, names ...string) string {
	for _, name := range names {
		for _, attr := range tag.Attr {
			if attr.Key == name {
				return strings.TrimSpace(attr.Val)
			}
		}
	}
	return ""
}

// refreshTarget reads the URL of a meta refresh, as in "0; url='https://a.example/'".
func refreshTarget(content string) string {
	const space = " \t\r\n"
	target := strings.TrimLeft(strings.TrimLeft(content, "0123456789."), ";,"+space)
	if name, value, ok := strings.Cut(target, "="); ok && strings.EqualFold(strings.Trim(name, space), "url") {
		target = strings.TrimLeft(value, space)
	}
	if target != "" && (target[0] == '\'' || target[0] == '"') {
		target, _, _ = strings.Cut(target[1:], target[:1])
	}
	return target
}
