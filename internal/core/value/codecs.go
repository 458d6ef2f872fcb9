package value

import (
	"compress/flate"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/rewrite"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// url reads a value that is one URL.
func (d *Decoder) url(n *Node) bool {
	link, ok := extract.Value(n.Text.S)
	if ok {
		n.addLink(link)
	}
	return ok
}

func (n *Node) addLink(link extract.Link) {
	n.Children = append(n.Children, &Node{Name: n.Name, Span: link.Span, Text: link.Text, Kind: URL})
}

// structure reads the strings of JSON and of rison. It asks for no more syntax than their quotes,
// since values are often cut off.
func (d *Decoder) structure(n *Node) bool {
	text := n.Text.S
	quote, escape := byte('"'), byte('\\')
	if strings.HasPrefix(strings.TrimPrefix(text, "!"), "(") {
		quote, escape = '\'', '!'
	} else if !ascii.In(text[0], `{["`) {
		return false
	}
	unquote := func(t *rewrite.Text) bool {
		return t.Unescape(escape, func(s string) (string, int) {
			if meaning, n := rewrite.JSON(s); n > 0 || len(s) < 2 {
				return meaning, n
			} else if escape == '\\' && ascii.In(s[1], "nrt") {
				return "\n", 2
			}
			return s[1:2], 2
		})
	}
	for i := 0; i < len(text); i++ {
		start := ascii.Next(text, i, quote)
		d.encodedRuns(n, weburl.Between(i, start))
		for i = start + 1; i < len(text) && text[i] != quote; i++ {
			if text[i] == escape {
				i++
			}
		}
		d.add(n, n.Name, weburl.Between(min(start+1, len(text)), min(i, len(text))), unquote)
	}
	return strings.IndexByte(text, quote) >= 0
}

// namespace matches the attributes of XML that name things with URLs which nobody opens.
var namespace = table.Regexp(`\b(xmlns[:\w]*|Algorithm)="[^"]*"`)

// xml reads the text and attributes of a document such as a SAML request.
func (d *Decoder) xml(n *Node) bool {
	return n.Text.S[0] == '<' && d.addIf(n, func(t *rewrite.Text) bool {
		return t.Edit(func(replace rewrite.Replace) {
			for _, at := range namespace().FindAllStringIndex(t.S, -1) {
				replace(at[0], at[1], "")
			}
		})
	})
}

// addIf adds all of n again, decoded, if that changes it.
func (d *Decoder) addIf(n *Node, decode decoding) bool {
	changes := decode(&rewrite.Text{S: n.Text.S})
	if changes {
		d.add(n, n.Name, weburl.Span{End: len(n.Text.S)}, decode)
	}
	return changes
}

// form reads "a=1&b=2", also after a route as in "/cb?a=1".
func (d *Decoder) form(n *Node) bool {
	text := n.Text.S
	equals := strings.IndexByte(text, '=')
	if equals < 0 || !strings.ContainsAny(text, "&?") || strings.ContainsAny(text[:equals], ": ") {
		return false
	}
	query := strings.LastIndexByte(text[:equals], '?') + 1
	d.add(n, n.Name, weburl.Span{End: max(0, query-1)}, percent)
	d.query(n, weburl.Between(query, len(text)), n.Name)
	return true
}

// query adds the values of a query by name. What may be more than a name counts as a value too.
func (d *Decoder) query(n *Node, query weburl.Span, unnamed string) {
	text := n.Text.S
	for span, value := range weburl.Pairs(text, query) {
		name := weburl.EscapeInvalid(weburl.Decode(span.Of(text)))
		if value.Len() == 0 || text[value.Start] == '=' || strings.ContainsAny(name, `:/"=@`) {
			name, value.Start = unnamed, span.Start
		}
		d.add(n, name, value, percent)
	}
}

// prose reads the URLs in any other text, and what stands between them.
func (d *Decoder) prose(n *Node) bool {
	text, start := n.Text.S, 0
	if !strings.Contains(text, "//") && !strings.Contains(text, `\\`) {
		return false
	}
	// A query writes a space as "+".
	for link := range (extract.Source{Text: text, Masked: strings.ReplaceAll(text, "+", " ")}).Links() {
		if link.Start >= start && (strings.Contains(link.Raw, "//") || strings.HasPrefix(link.Raw, `\\`)) {
			d.add(n, n.Name, weburl.Between(start, link.Start), nil)
			n.addLink(link)
			start = link.End
		}
	}
	if start > 0 {
		d.add(n, n.Name, weburl.Between(start, len(text)), nil)
	}
	return start > 0
}

// escapes reads text that has escapes left. Proofpoint has spellings of its own, and a link of
// theirs that is too damaged to unwrap is still easy to read.
func (d *Decoder) escapes(n *Node) bool {
	has := func(sign string) bool { return strings.Contains(n.Text.S, sign) }
	return has("%") && d.addIf(n, percent) ||
		(has("*3A") || has("*3D") || has("*40")) && d.addIf(n, proofpointV3) ||
		has("-3A__") && d.addIf(n, proofpointV2) ||
		(has("[@]") || has("[at]") || has("(at)")) && d.addIf(n, extract.AsRead)
}

func proofpointV3(t *rewrite.Text) bool { return t.Unescape('*', rewrite.Hex) }

func proofpointV2(t *rewrite.Text) bool {
	return t.Unescape('_', func(string) (string, int) { return "/", 1 }) && t.Unescape('-', rewrite.Hex)
}

// encodedRuns reads the text that a span holds in hex, or in base64, compressed or not.
func (d *Decoder) encodedRuns(n *Node, within weburl.Span) {
	text := n.Text.S[:within.End]
	for i := within.Start; i+weburl.ShortestRun <= len(text); i++ {
		if i > within.Start && !mayStartRun(text, i, within.Start) {
			continue
		}
		decoded, length := weburl.HexRun(text[i:])
		if length == 0 {
			decoded, length = weburl.Base64Run(text[i:])
		}
		if length == 0 && (i == within.Start || strings.HasPrefix(text[i:], "eJ") || strings.HasPrefix(text[i:], "eN")) {
			decoded, length = d.inflate(text[i:])
		}
		if span := weburl.Between(i, i+length); length > 0 && decoded == "" {
			n.Children = append(n.Children, &Node{Span: span, Text: rewrite.Text{S: span.Of(text)}, Kind: Unread})
		} else if length > 0 {
			d.add(n, n.Name, span, func(t *rewrite.Text) bool { return t.Set(0, length, decoded) })
		}
		i += max(0, length-1)
	}
}

// mayStartRun is true at the start of a word, at an encoded "http", and past the letter or two that
// Bing and phishing kits put before a value.
func mayStartRun(text string, i, value int) bool {
	return !ascii.IsAlnum(text[i-1]) || i <= value+2 || text[i-2] == '=' || text[i-3] == '=' || text[i] == 'a' && strings.HasPrefix(text[i:], "aHR0c")
}

// inflate decodes the text that s begins with in base64 of zlib or, as SAML has it, of bare
// deflate. Past the budget it returns a length and no text.
func (d *Decoder) inflate(s string) (text string, n int) {
	n = ascii.Skip(s, 0, weburl.IsBase64)
	if n < 4*weburl.ShortestRun {
		return "", 0
	}
	data, _ := weburl.Base64(s[:n/4*4])
	if data[0] == 'x' && (int(data[0])<<8|int(data[1]))%31 == 0 {
		data = data[2:]
	} else if data[0]&7 != 5 && data[0]&7 != 3 || n < 16*weburl.ShortestRun { // the header of a last, compressed block
		return "", 0
	}
	inflated, _ := io.ReadAll(io.LimitReader(flate.NewReader(strings.NewReader(data)), int64(max(d.Budget, 1)))) // the start of damaged data counts
	if d.Budget -= len(inflated) + n; d.Budget <= 0 {
		return "", n
	} else if len(inflated) < weburl.ShortestRun || !utf8.Valid(inflated[:weburl.ShortestRun]) {
		return "", 0
	}
	return string(inflated), n
}
