package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// markdownTarget matches what follows a label: the target, in angle brackets or not, and its end.
var markdownTarget = table.Regexp(`\]\([ \t]*(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))[ \t]*[)"']`)

// markdownLinks returns each "[label](target)" of the text.
func (s *scanner) markdownLinks() (links []match) {
	if !strings.Contains(s.text, "](") {
		return nil
	}
	floor := 0
	for _, at := range markdownTarget().FindAllStringSubmatchIndex(s.text, -1) {
		m := match{Span: weburl.Between(max(at[2], at[4]), max(at[3], at[5])), markup: weburl.Between(at[0], at[1]), marked: true}
		if open := openingBracket(s.text, floor, at[0]); open >= 0 {
			m.markup.Start, m.label = open, weburl.Between(open+1, at[0])
		}
		if floor = at[1]; isReference(m.Of(s.text), s.hasBase) {
			links = append(links, m)
		}
	}
	return links
}

// openingBracket returns the position of the "[" that the "]" at end closes, or -1.
func openingBracket(text string, floor, end int) int {
	for i, depth := end-1, 0; i >= floor && !strings.HasPrefix(text[i:], "\n\n"); i-- {
		if ascii.At(text, i-1) != '\\' {
			depth += strings.Count(text[i:i+1], "]") - strings.Count(text[i:i+1], "[")
		}
		if depth < 0 {
			return i
		}
	}
	return -1
}

// angled delimits "<link>" or Slack's "<link|label>". The host begins at host.
func (s *scanner) angled(start, host int) (match, bool) {
	end := ascii.Skip(s.text, host, func(c byte) bool { return c > ' ' && !ascii.In(c, "<|>") })
	m := match{Span: weburl.Between(start, end), markup: weburl.Between(start, end), marked: true}
	if ascii.At(s.text, end) == '|' {
		m.markup.End = ascii.Skip(s.text, end, func(c byte) bool { return !ascii.In(c, "<>\r\n") })
		m.label = weburl.Between(end+1, m.markup.End)
	} else if start == s.last.End+1 && !s.last.marked {
		m.label = s.last.Span // Outlook's plain text has "label<link>"
	}
	return m, ascii.At(s.text, m.markup.End) == '>'
}
