package document

import (
	"html"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
)

// AsRead returns a label as the eye takes it: "․" is a dot, and emphasis does not cut a name. If
// only its marks set a name apart, as in "**bank.example**Login", they stay.
func AsRead(label string) string {
	if label == "" {
		return ""
	}
	label = norm.NFKC.String(weburl.Visible(html.UnescapeString(label)))
	if plain := withoutEmphasis(label); plain != label && extract.MayHoldLink([]byte(plain)) {
		return plain
	}
	return label
}

// withoutEmphasis drops the marks that Markdown would not show. Those in a path stay, as wrappers
// give them a meaning, and so does the underscore of "a_b".
func withoutEmphasis(label string) string {
	for _, mark := range [...]string{"*", "~", "`", "||", "_"} {
		if strings.Count(label, mark) < 2 {
			continue
		}
		var plain strings.Builder
		for word := range strings.SplitAfterSeq(label, " ") {
			path := len(word)
			if dot := strings.IndexByte(word, '.'); dot >= 0 {
				path = ascii.Skip(word, dot, func(c byte) bool { return c != '/' })
			}
			parts := strings.Split(word[:path], mark)
			for i, part := range parts {
				if mark == "_" && i > 0 && joinsWords(parts[i-1], part) {
					plain.WriteString(mark)
				}
				plain.WriteString(part)
			}
			plain.WriteString(word[path:])
		}
		label = plain.String()
	}
	return label
}

func joinsWords(before, after string) bool {
	return before != "" && after != "" && ascii.IsAlnum(before[len(before)-1]) && ascii.IsAlnum(after[0])
}

// withoutLabels drops from running text the labels of its links, which come in order. They are not
// where a click leads.
func withoutLabels(text string, labels []string) string {
	const most = 256 // which keeps this linear
	var out strings.Builder
	for _, label := range labels[:min(len(labels), most)] {
		label = strings.TrimSpace(label)
		before, after, ok := strings.Cut(text, label)
		if ok && label != "" && !ascii.IsVisible(ascii.At(before, len(before)-1)) && !ascii.IsVisible(ascii.At(strings.TrimLeft(after, ".,"), 0)) {
			out.WriteString(before)
			text = after
		}
	}
	return out.String() + text
}
