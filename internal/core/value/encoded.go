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
)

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
