package document

import (
	"bytes"
	"path/filepath"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"example.com/urlbot/internal/ascii"
)

// A Format is a kind of file.
type Format uint8

// The formats.
const (
	Undecided Format = iota // it takes more of the file to tell
	Plain
	Page
	Mail
)

// MaxHead is the most of a file's start that its format is told from.
const MaxHead = 1 << 20

// Sniff tells the format from the start of a file, which may be all of it. It decides as early as
// it can, so that a slow log is answered line by line.
func Sniff(head []byte, isAll bool) Format {
	format := sniffMail(head, isAll)
	if start := bytes.TrimSpace(head); len(start) == 0 || start[0] == '<' {
		format = sniffPage(start)
	}
	if format == Undecided && isAll {
		return Plain
	}
	return format
}

// FormatNamed returns the format that a file's name claims, or [Undecided].
func FormatNamed(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".eml":
		return Mail
	case ".html", ".htm":
		return Page
	}
	return Undecided
}

// sniffPage goes by the first element.
func sniffPage(start []byte) Format {
	for z := html.NewTokenizer(bytes.NewReader(start)); ; {
		switch kind := z.Next(); {
		case kind == html.ErrorToken:
			return Undecided
		case kind == html.DoctypeToken && bytes.HasSuffix(z.Raw(), []byte(">")):
			return Page
		case kind == html.TextToken && len(bytes.TrimSpace(z.Raw())) > 0 && string(z.Raw()) != "<":
			return Plain
		case kind == html.StartTagToken || kind == html.SelfClosingTagToken || kind == html.EndTagToken:
			if name, _ := z.TagName(); isElement(atom.Lookup(name)) {
				return Page
			}
			return Plain
		}
	}
}

// sniffMail looks for a header that names a sender, and ends as a mail's does.
func sniffMail(head []byte, isAll bool) Format {
	var hasSender, hasMailField bool
	if len(head) < len("From ") && !isAll || bytes.HasPrefix(head, []byte("From ")) && !bytes.Contains(head, []byte("\n")) {
		return Undecided
	}
	for line := range bytes.Lines(skipPreamble(head)) {
		name, value, isField := strings.Cut(strings.ToLower(string(line[:min(len(line), 256)])), ":")
		isWhole := line[len(line)-1] == '\n'
		switch {
		case isWhole && len(bytes.TrimSpace(line)) == 0 && hasSender && hasMailField:
			return Mail
		case !isWhole && !isField && len(line) < 80, ascii.IsBlank(line[0]):
		case !isField || !ascii.All(name, ascii.IsWord) || !hasSender && !hasMailField && !isMailField(name):
			return Plain
		default:
			hasSender = hasSender || name == "from" && strings.Contains(value, "@") || name == "received" || name == "return-path"
			hasMailField = hasMailField || name == "subject" || name == "message-id" || name == "mime-version" || name == "content-type"
		}
	}
	return Undecided
}

// isMailField reports whether mail programs write a header of this lower-case name.
func isMailField(name string) bool {
	first, _, _ := strings.Cut(name, "-")
	switch first {
	case "from", "to", "cc", "bcc", "sender", "reply", "date", "subject", "message", "mime", "content", "received", "return", "delivered",
		"authentication", "arc", "dkim", "domainkey", "x", "list", "in", "references", "thread", "accept", "feedback", "precedence",
		"user", "organization", "errors", "envelope", "resent", "auto", "importance", "priority", "autocrypt", "bimi", "msip_labels":
		return true
	}
	return false
}
