package discord

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// tags matches mentions of users, roles, channels and commands, custom emoji and timestamps, at
// either edge of a word.
var tags = sync.OnceValue(func() *regexp.Regexp {
	const run = `(?:<(?:@[!&]?|#|a?:\w+:|/[\w -]+:|t:-?)\d+(?::[a-zA-Z])?>)+`
	return regexp.MustCompile(`(?:^|\s)` + run + `[,:]?|` + run + `(?:\s|$)`)
})

// markers come in pairs, around code, spoilers and emphasis. Longer ones are tried first.
var markers = [...]string{"```", "``", "`", "||", "***", "**", "__", "~~"}

// What may stand between a marker and the edge of its word.
const (
	openingPunctuation = `("'`
	closingPunctuation = `)"'.,;:!?`
)

// addMarkdown adds text without Discord's markup. Masked links stay, as the core reads those.
//
// Markup counts only at the edge of a word. Inside one it belongs to the link, perhaps to its
// password, and removing it could change the host or cut a secret in two.
func (p *pieces) addMarkdown(markdown string) {
	if strings.Contains(markdown, "<") {
		markdown = tags().ReplaceAllLiteralString(markdown, " ")
	}
	spans := newSpans(markdown)
	var text strings.Builder
	for rest := markdown; rest != ""; {
		var space, word string
		space, word, rest = nextWord(rest)
		before, inner, after := spans.strip(word, len(markdown)-len(rest)-len(word))
		text.WriteString(space + before)
		if href, ok := angleLink(inner); ok {
			p.add(strings.TrimSpace(text.String()), "")
			p.add(slackLabel(href), href)
			text.Reset()
		} else {
			text.WriteString(inner)
		}
		if after != "" {
			text.WriteString(" " + after) // apart, so that it cannot join the link
		}
	}
	p.add(strings.TrimSpace(text.String()), "")
}

func nextWord(text string) (space, word, rest string) {
	word = strings.TrimLeftFunc(text, unicode.IsSpace)
	space = text[:len(text)-len(word)]
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		return space, word[:end], word[end:]
	}
	return space, word, ""
}

// angleLink reads <scheme://…>, which is how one posts a link without a preview.
func angleLink(word string) (href string, ok bool) {
	href, opened := strings.CutPrefix(word, "<")
	href, closed := strings.CutSuffix(href, ">")
	scheme, rest, _ := strings.Cut(href, "://")
	// No host holds a bar, so "<https://a.example|label>" opens nothing: the core reads it as Slack's.
	host, label, barred := strings.Cut(rest, "|")
	pasted := barred && !strings.ContainsAny(host, `/\?#`) && !strings.Contains(label, "@")
	return href, opened && closed && (scheme == "https" || scheme == "http") && !strings.ContainsAny(href, "<>[") && !pasted
}

// slackLabel returns what reads as the label in Slack's <link|label>. Discord opens all of it, so
// it stays in the link as well. A bar in a password or a query's value sets off no label.
func slackLabel(href string) string {
	target, label, _ := strings.Cut(href, "|")
	if strings.Contains(label, "@") || strings.Contains(target, "=") && !strings.HasPrefix(label, "http") {
		return ""
	}
	return label
}

// spans follows which markers are open.
type spans struct {
	last [len(markers)]int // where each marker occurs last
	open [len(markers)]bool
}

func newSpans(text string) *spans {
	s := new(spans)
	for i, marker := range markers {
		s.last[i] = strings.LastIndex(text, marker)
	}
	return s
}

// strip takes the markers off both ends of the word at offset, and returns the punctuation that
// stood outside them apart.
func (s *spans) strip(word string, offset int) (before, inner, after string) {
	inner = word
	if rest := strings.TrimLeft(word, openingPunctuation); s.opens(rest, offset+len(word)-len(rest)) >= 0 {
		before, inner = word[:len(word)-len(rest)], rest
	}
	for {
		i := s.opens(inner, offset+len(word)-len(inner))
		if i < 0 {
			break
		}
		s.open[i], inner = true, inner[len(markers[i]):]
	}
	if rest := strings.TrimRight(inner, closingPunctuation); s.closes(rest) >= 0 {
		inner, after = rest, inner[len(rest):]
	}
	for i := s.closes(inner); i >= 0; i = s.closes(inner) {
		s.open[i], inner = false, strings.TrimSuffix(inner, markers[i])
	}
	return before, inner, after
}

// opens returns the marker that starts a span at the start of text, or -1.
func (s *spans) opens(text string, offset int) int {
	i := slices.IndexFunc(markers[:], func(marker string) bool { return strings.HasPrefix(text, marker) })
	if i < 0 || s.open[i] || s.last[i] < offset+len(markers[i]) {
		return -1
	}
	return i
}

// closes returns the open marker at the end of text, or -1.
func (s *spans) closes(text string) int {
	for i, marker := range markers {
		if s.open[i] && strings.HasSuffix(text, marker) {
			return i
		}
	}
	return -1
}
