package format

import (
	"bytes"
	"strings"
)

// ShareID names the Share button: Slack's action_id and Discord's custom_id.
const ShareID = "share"

const (
	shareLabel = "Share to channel"

	chatWidth     = 44  // what a phone shows of a code block
	chatWordLimit = 140 // bytes; the end that is kept holds a registrable domain
	leftOutRoom   = 80  // for the line that counts what was left out
)

// fit draws rows for a code block, as many as cost no more than room. The last line counts those
// that were left out.
func fit(rows []row, room int, cost func([]byte) int) (block string, whole bool) {
	p := pen{width: chatWidth, defang: true, fenced: true, wordLimit: chatWordLimit, resultLimit: room * 2 / 3}
	text := make([]byte, 0, 1024)
	var spent, keptRows, keptBytes int
	for i, r := range rows {
		start := len(text)
		text = p.appendRow(text, r)
		if spent += cost(text[start:]); spent > room {
			return string(text[:keptBytes]) + leftOut(rows[keptRows:]), false
		}
		if spent <= room-leftOutRoom && r.kind != gap && r.kind != heading {
			keptRows, keptBytes = i+1, len(text)
		}
	}
	return string(bytes.TrimSuffix(text, []byte("\n"))), !p.cut
}

func leftOut(rows []row) string {
	var links, details, lines int
	for _, r := range rows {
		switch {
		case r.kind == entry:
			links++
		case r.kind == heading:
			details++
		case r.kind != gap && details == 0:
			lines++
		}
	}
	var what string
	switch {
	case links > 0:
		what = Count(links, "more link") + ", and all details"
	case details == 0:
		what = Count(lines, "more row")
	case lines == 0:
		what = "the details of " + Count(details, "link")
	default:
		what = Count(lines, "row") + ", and the details of " + Count(details, "link")
	}
	return "… Left out: " + what
}

// ownWords draws a title or a footnote. They hold no user text, and are made inert all the same.
func ownWords(s string) string {
	const limit = 600
	return cutMiddle(defang(withoutBackticks(PrintableLines(s))), limit)
}

func withoutBackticks(s string) string { return strings.ReplaceAll(s, "`", "[U+0060]") }

// restore makes an answer of one that was drawn before. It came back from the platform, so it is
// trusted no more than any other text, and is made inert again when it is drawn.
func restore(title, block string) Answer {
	title, _, _ = strings.Cut(title, "\n")
	a := Answer{title: title}
	for line := range strings.SplitSeq(block, "\n") {
		if line == "" {
			a.gap()
		}
		a.add(verbatim, "", line)
	}
	return a
}
