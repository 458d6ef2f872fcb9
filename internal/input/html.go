package input

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
)

// A page collects the text and the links of an HTML document, in order.
type page struct {
	pieces  []extract.Piece
	bases   []string        // each <base> that some reader may follow
	hasBase bool            // every reader follows one of them
	murky   bool            // past <svg>, <math> or <noscript>, where tokens alone do not tell what is markup
	depth   int             // of frames round it
	href    string          // of the anchor that is open
	text    strings.Builder // since the last piece
}

// ReadHTML reads the rest of t as one page, whose own address is base, if that is known.
func (t *Text) ReadHTML(base string) ([]extract.Piece, error) {
	if err := t.readAll(); err != nil {
		return nil, err
	}
	return readPage(string(t.pending), base), nil
}

// readPage goes token by token: building the tree takes more than linear time on hostile input.
func readPage(source, address string) []extract.Piece {
	var p page
	p.read(source, true)
	p.flush()
	return p.resolved(address)
}

// read reads the page itself if top is set, or else markup that only some readers see in it.
func (p *page) read(source string, top bool) {
	z := html.NewTokenizer(strings.NewReader(source))
	inStyle, templates := false, 0
	for z.Next() != html.ErrorToken {
		// Inside <svg>, what <style>, <title> and the like hold is markup.
		var markup string
		if i := bytes.IndexByte(z.Raw(), '<'); top && p.murky && i >= 0 {
			markup = string(z.Raw()[i:])
		}
		token := z.Token()
		switch token.Type {
		case html.TextToken:
			if inStyle {
				p.style(token.Data)
			} else {
				p.text.WriteString(token.Data)
			}
			if markup != "" {
				p.read(markup, false)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			if !top || token.DataAtom == atom.Noscript { // mail runs no scripts, so this is shown
				z.NextIsNotRawText()
			}
			switch token.DataAtom {
			case atom.Svg, atom.Math, atom.Noscript:
				p.murky = true
			case atom.Template:
				templates++
			case atom.Base:
				if hrefs := attributes(token, "href"); hrefs != nil && (templates == 0 || p.murky) {
					p.bases = append(p.bases, hrefs...)
					p.hasBase = p.hasBase || top && !p.murky
				}
			default:
			}
			p.open(token)
		case html.EndTagToken:
			switch token.DataAtom {
			case atom.A:
				p.flush()
			case atom.Template:
				templates = max(templates-1, 0)
			default:
			}
			p.separate(token.DataAtom)
		case html.CommentToken:
			// Outlook shows what stands in <!--[if mso]>…<![endif]-->.
			if strings.HasPrefix(token.Data, "[if") {
				_, markup, _ := strings.Cut(token.Data, ">")
				p.read(strings.ReplaceAll(markup, "<!", "<x"), false)
			}
		default:
		}
		inStyle = token.Type == html.StartTagToken && token.DataAtom == atom.Style
	}
}

func (p *page) open(tag html.Token) {
	p.separate(tag.DataAtom)
	links := attributes(tag, "href", "xlink:href", "action", "formaction")
	switch tag.DataAtom {
	case atom.A:
		if p.flush(); links != nil {
			p.href, links = weburl.Strip(links[0]), links[1:]
		}
	case atom.Meta:
		if strings.EqualFold(strings.TrimSpace(attribute(tag, "http-equiv")), "refresh") {
			p.link(refreshTarget(attribute(tag, "content")))
		}
	case atom.Iframe, atom.Frame, atom.Embed, atom.Script:
		p.link(attribute(tag, "src"))
		p.frame(attribute(tag, "srcdoc"))
	case atom.Object:
		p.link(attribute(tag, "data"))
	case atom.Base, atom.Link: // linked style sheets and fonts, like images, are not where a reader is sent
		return
	default:
	}
	for _, href := range links {
		p.link(href)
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
	inner := page{depth: p.depth + 1}
	inner.read(source, true)
	inner.flush()
	p.pieces, p.bases = append(p.pieces, inner.pieces...), append(p.bases, inner.bases...)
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
	if href = weburl.Strip(href); href == "" {
		return
	}
	if p.href == "" {
		p.flush()
	}
	p.pieces = append(p.pieces, extract.Piece{Href: href})
}

// attributes returns the value of each of the names that the tag has. Of a repeated one, the first counts.
func attributes(tag html.Token, names ...string) (values []string) {
	for _, name := range names {
		if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
			values = append(values, tag.Attr[i].Val)
		}
	}
	return values
}

func attribute(tag html.Token, name string) string { return cmp.Or(attributes(tag, name)...) }

// refreshTarget reads the URL of a meta refresh, as in "0; url='https://a.example/'".
func refreshTarget(content string) string {
	const space = " \t\r\n"
	target := strings.TrimLeft(strings.TrimLeft(content, "0123456789."+space), ";,"+space)
	if name, value, ok := strings.Cut(target, "="); ok && strings.EqualFold(strings.Trim(name, space), "url") {
		target = strings.TrimLeft(value, space)
	}
	if target != "" && (target[0] == '\'' || target[0] == '"') {
		target, _, _ = strings.Cut(target[1:], target[:1])
	}
	return target
}
