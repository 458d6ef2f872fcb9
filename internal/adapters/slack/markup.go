package slack

import (
	"strings"
	"unicode/utf8"
)

// A span is a run of a message: plain text, or a link with its label.
type span struct{ text, href string }

// Slack escapes these three and nothing else. A general HTML unescape would ruin "&copy=1".
var entities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")

func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	return entities.Replace(s)
}

// parseMarkup undoes mrkdwn. A slash command's text may come unescaped, so angle brackets that
// Slack would not have written, as in "?q=<script>", stay text.
func parseMarkup(text string) []span {
	var spans []span
	start := 0 // of the text not yet taken
	for from := 0; ; {
		length := strings.IndexByte(text[from:], '>')
		if length < 0 {
			return append(spans, span{text: unescape(text[start:])})
		}
		end := from + length
		if open := strings.LastIndexByte(text[from:end], '<'); open >= 0 {
			if s, ok := parseAngles(text[from+open+1 : end]); ok {
				spans = append(spans, span{text: unescape(text[start : from+open])}, s)
				start = end + 1
			}
		}
		from = end + 1
	}
}

// parseAngles reads what stands between < and >.
func parseAngles(inside string) (span, bool) {
	target, label, labelled := strings.Cut(inside, "|")
	scheme, rest, hasScheme := strings.Cut(target, ":")
	switch {
	case strings.HasPrefix(target, "!date^"): // !date^time^format^link
		if fields := strings.SplitN(target, "^", 4); len(fields) == 4 {
			return span{unescape(label), unescape(fields[3])}, true
		}
		return mention, true
	case isMention(target):
		return mention, true
	case hasScheme && isScheme(scheme) && (labelled || strings.HasPrefix(rest, "//") || scheme == "mailto" || scheme == "tel"):
		return span{unescape(label), unescape(target)}, true
	}
	return span{}, false
}

// mention stands for a person, channel or group. See [pieces] for what becomes of it.
var mention = span{href: "@"}

func isMention(target string) bool {
	for _, prefix := range []string{"@U", "@W", "@B", "#C", "#G", "!here", "!channel", "!everyone", "!subteam^"} {
		if strings.HasPrefix(target, prefix) {
			return true
		}
	}
	return false
}

func isScheme(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !isAlphanumeric(r) && r != '+' && r != '-' && r != '.'
	})
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// unstyle takes the marks of code, bold, italics and strike-through off the ends of words that
// may be addresses. "__init__" stays as it is.
func unstyle(text string) string {
	if !strings.ContainsAny(text, "`*_~") {
		return text
	}
	var out strings.Builder
	for text != "" {
		word := leadingWord(text)
		if word == "" {
			_, size := utf8.DecodeRuneInString(text)
			out.WriteString(text[:size])
			text = text[size:]
			continue
		}
		text = text[len(word):]
		word = strings.Trim(word, "`")
		address := strings.ContainsAny(word, ":./%")
		for address && len(word) > 2 && word[0] == word[len(word)-1] && strings.IndexByte("*_~", word[0]) >= 0 {
			word = word[1 : len(word)-1]
		}
		out.WriteString(word)
	}
	return out.String()
}
