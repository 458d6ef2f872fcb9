package core

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/unwrap"
	"example.com/urlbot/internal/core/weburl"
)

// readLabel returns what the label of a link claims, or nil unless it names another site than the
// link opens.
func (rd *reader) readLabel(label string, link *reading) *rules.Labelled {
	if label == "" {
		return nil
	}
	end := link.lastConfirmed()
	opens := end.shown.host()
	var mismatch *rules.Labelled
	for found := range extract.Links([]extract.Piece{{Text: asRead(label)}}, false) {
		// Chat clients shorten a long link to its start.
		start := strings.TrimRight(found.Text, ".…")
		if rd.exhausted() || strings.HasPrefix(link.text, start) && len(start) > len(originOf(link))+len("/url") {
			continue
		}
		claims := rd.read(found.Text, "", 0).lastConfirmed().shown.host()
		if !claims.IsReal() || opens != nil && opens.Site() == claims.Site() {
			continue
		}
		mention := isMention(found.Raw, label)
		if mismatch == nil || mismatch.Mention && !mention {
			mismatch = &rules.Labelled{Claims: claims, Opens: opens, Mention: mention}
			if end.layer != nil && end.next == nil && end.layer.Confirmed && end.layer.Kind != unwrap.Shortener {
				mismatch.Through = end.layer.Via
			}
		}
	}
	return mismatch
}

// asRead returns a label as the eye takes it: "․" is a dot, and emphasis does not cut a name. If
// only its marks set a name apart, as in "**bank.example**Login", they stay.
func asRead(label string) string {
	label = norm.NFKC.String(weburl.Visible(label))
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

// isMention reports whether a name may be a product's: one among words, or one like "ASP.NET".
func isMention(name, label string) bool {
	if strings.Contains(name, "/") || strings.HasPrefix(strings.ToLower(name), "www.") {
		return false
	}
	ending := name[strings.LastIndexByte(name, '.')+1:]
	return strings.Contains(strings.TrimSpace(label), " ") || ending != strings.ToLower(ending) && !strings.EqualFold(ending, "com")
}

// originOf returns the whole text if r has no origin.
func originOf(r *reading) string {
	if r.url == nil || r.url.Origin == nil {
		return r.text
	}
	return *r.url.Origin
}
