package slack

import (
	"cmp"
	"strings"
	"unicode"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
)

// pieces turns spans into what the core reads.
//
// Slack links whatever looks like an address, even inside a word: "db://pat:pw@host.example"
// may arrive as the text "db://pat:" and a link to "mailto:pw@host.example". Apart, the password
// would be reported as a link of its own. So a link that only repeats what was typed, and that
// touches other text, becomes text again.
func pieces(spans []span) []document.Piece {
	var (
		found, swallowed []document.Piece
		text             strings.Builder
		before           word // the end of text, back to the last space
	)
	write := func(s string) {
		text.WriteString(s)
		before.add(s)
	}
	flush := func() {
		if s := unstyle(text.String()); strings.TrimSpace(s) != "" {
			found = append(found, document.Piece{Text: s})
		}
		found, swallowed, before = append(found, swallowed...), nil, word{}
		text.Reset()
	}
	spans = joinLabels(spans)
	for i, s := range spans {
		var next string
		if i+1 < len(spans) && spans[i+1].href == "" {
			next = spans[i+1].text
		}
		after := leadingWord(next)
		typed, automatic := s.typed()
		switch {
		case s.href == "":
			write(s.text)
		case s == mention && before.inURL: // the "@host" after a password was someone's name
			write("@mention")
		case s == mention:
			write(" ")
		case automatic && (s.isContact() || before.joins || joins(after)):
			if s.losesSite(before, typed+after) {
				swallowed = append(swallowed, document.Piece{Href: s.href, Text: s.text})
			}
			write(typed)
		case automatic && endsLabel(next): // pasted Markdown, whose label Slack has made a link too
			swallowed = append(swallowed, document.Piece{Href: s.href})
			write(typed)
		default:
			flush()
			found = append(found, document.Piece{Href: s.href, Text: s.text})
		}
	}
	flush()
	return found
}

// joinLabels makes one link of those that a change of style has cut apart.
func joinLabels(spans []span) []span {
	joined := make([]span, 0, len(spans))
	for i := 0; i < len(spans); i++ {
		s := spans[i]
		labels := []string{s.text}
		for s.href != "" && s.text != "" && i+2 < len(spans) {
			between, next := spans[i+1], spans[i+2]
			if between.href != "" || strings.Trim(weburl.Visible(between.text), "*_~`") != "" || next.href != s.href || next == s {
				break
			}
			labels = append(labels, cmp.Or(next.text, next.href))
			i += 2
		}
		joined = append(joined, span{strings.Join(labels, ""), s.href})
	}
	return joined
}

// endsLabel reports whether text closes the label of a Markdown link that began before it.
func endsLabel(text string) bool {
	label, _, closed := strings.Cut(text, "](")
	return closed && !strings.Contains(label, "[")
}

// typed returns the text from which Slack made the link, unless someone chose its label.
func (s span) typed() (text string, automatic bool) {
	switch {
	case s.text == "" || s.text == s.href:
		return s.href, true
	case strings.HasPrefix(s.href, "tel:"):
		return s.text, !strings.ContainsFunc(s.text, unicode.IsLetter)
	case strings.HasPrefix(s.href, "mailto:"): // the host may have become Punycode
		local, host, isAddress := strings.Cut(s.text, "@")
		linked, sameLocal := strings.CutPrefix(s.href, "mailto:"+local+"@")
		return s.text, isAddress && sameLocal && (linked == host || hostOf("http://"+linked) == hostOf("http://"+host))
	}
	return s.text, s.href == "http://"+s.text || s.href == "https://"+s.text
}

// isContact reports whether Slack made the link from a bare e-mail address or phone number.
func (s span) isContact() bool {
	return s.text != "" && s.text != s.href && (strings.HasPrefix(s.href, "mailto:") || strings.HasPrefix(s.href, "tel:"))
}

// losesSite reports whether rejoining would hide a real site that a click opens, as in
// "<https://evil.example>.bank.example". A bare name after ":" or "=" may be a password, and
// one after a defanged dot is only the end of a host.
func (s span) losesSite(before word, joined string) bool {
	if bare := cmp.Or(s.text, s.href) != s.href; bare && before.inValue {
		return false
	}
	host := hostOf(s.href)
	return strings.Contains(host, ".") && (before.joins || host != cmp.Or(hostOf(joined), hostOf("http://"+joined)))
}

func hostOf(text string) string {
	u, err := weburl.Parse(text, "")
	if err != nil || u.Host == nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return u.Host.Name()
}

// A word is what is known of the text that runs up to a link without a space.
type word struct {
	joins   bool // it is more than the punctuation or foreign script around a link
	inValue bool // what follows may be a password, or the rest of a defanged host
	inURL   bool
}

func (w *word) add(text string) {
	if space := strings.LastIndexFunc(text, unicode.IsSpace); space >= 0 {
		*w, text = word{}, text[space:]
	}
	w.joins = w.joins || joins(text)
	scheme, rest, isURL := strings.Cut(text, "://")
	w.inURL = w.inURL || isURL
	w.inValue = w.inValue || isURL && rest == "" || strings.ContainsAny(scheme+rest, ":=]")
}

func joins(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return isAlphanumeric(r) || r == '@' })
}

func leadingWord(text string) string {
	if space := strings.IndexFunc(text, unicode.IsSpace); space >= 0 {
		return text[:space]
	}
	return text
}
