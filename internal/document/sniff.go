package document

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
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
	Calendar
	Shortcut
	RichText
)

// maxHead is the most of a file's start that its format is told from.
const maxHead = 1 << 20

// FormatOf tells the format of a whole file.
func FormatOf(data []byte) Format { return Sniff(data[:min(len(data), maxHead)], true) }

// Sniff tells the format from the start of a file, which may be all of it. It decides as early as
// it can, so that a slow log is answered line by line.
func Sniff(head []byte, isAll bool) Format {
	var format Format
	switch start := bytes.TrimSpace(head); {
	case len(start) == 0 || start[0] == '<':
		format = sniffPage(start)
	case hasPrefixFold(start, "BEGIN:VCALENDAR"):
		format = Calendar
	case hasPrefixFold(start, "[InternetShortcut") || hasPrefixFold(start, "[{000214A0-"):
		format = Shortcut
	case hasPrefixFold(start, `{\rtf`):
		format = RichText
	default:
		format = sniffMail(withLineFeeds(head), isAll)
	}
	if format == Undecided && isAll {
		return Plain
	}
	return format
}

func hasPrefixFold(text []byte, prefix string) bool {
	return bytes.EqualFold(text[:min(len(text), len(prefix))], []byte(prefix))
}

// FormatNamed returns the format that a file's name claims, or [Undecided].
func FormatNamed(name string) Format {
	switch strings.ToLower(filepath.Ext(strings.TrimRight(name, ". "))) {
	case ".eml", ".mbox", ".mht", ".mhtml":
		return Mail
	case ".html", ".htm", ".shtml", ".xhtml", ".svg", ".hta":
		return Page
	case ".ics":
		return Calendar
	case ".url":
		return Shortcut
	}
	return Undecided
}

func formatDeclared(mediaType string) Format {
	switch mediaType {
	case "message/rfc822", "message/global":
		return Mail
	case "text/html", "application/xhtml+xml", "image/svg+xml":
		return Page
	case "text/calendar":
		return Calendar
	case "text/plain":
		return Plain
	}
	return Undecided
}

// IsBinary reports whether a file that starts so is no text. Text may hold a stray NUL, a run of
// them after a crash, or by chance the letters that another type starts with.
func IsBinary(head []byte) bool {
	head = head[:min(len(head), 1024)]
	switch kind := mimetype.Detect(head); {
	case isText(kind):
		return false
	case kind.Is("application/pdf"):
		return sniffMail(head, true) != Mail && (bytes.Contains(head, []byte(" obj")) || hasPrefixFold(bytes.TrimSpace(head), "%PDF-"))
	case kind.Is("application/octet-stream"):
		odd := len(bytes.FieldsFunc(append([]byte("x"), head...), isControl)) - 1
		return odd > 3 && odd > len(head)/32
	default:
		return bytes.ContainsFunc(head, isControl) || !utf8.Valid(head[:min(len(head), 16)])
	}
}

func isText(kind *mimetype.MIME) bool {
	return kind != nil && (kind.Is("text/plain") || isText(kind.Parent()))
}

func isControl(r rune) bool { return r < '\t' || r > '\r' && r < ' ' && r != '\x1b' }

// Advice says how to make text of a stream that urlbot does not read as it is, or returns nil.
func Advice(head []byte) error {
	switch kind := mimetype.Detect(head); {
	case kind.Is("application/gzip"):
		return errors.New("the input is compressed with gzip, not text: pipe it through zcat")
	case kind.Is("application/zstd"), kind.Is("application/x-xz"), kind.Is("application/x-bzip2"):
		return errors.New("the input is compressed, not text: unpack it first")
	case kind.Is("application/octet-stream") && bytes.Count(head, []byte{0}) > len(head)/3:
		return errors.New("the input is binary, or UTF-16 with no byte order mark: save it as UTF-8 text")
	}
	return nil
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

// sniffMail looks for a header that names a sender, and ends as a mail's does. It asks for more
// input only after a field that mail programs write, so that "INFO: …" in a slow log is not held up.
func sniffMail(head []byte, isAll bool) Format {
	var hasSender, hasContent bool
	if len(head) < len("From ") && !isAll || bytes.HasPrefix(head, []byte("From ")) && !bytes.Contains(head, []byte("\n")) {
		return Undecided
	}
	mayBeMail := IsMailbox(head)
	for line := range bytes.Lines(skipPreamble(head)) {
		name, value, isField := strings.Cut(strings.ToLower(string(line[:min(len(line), 256)])), ":")
		isWhole := line[len(line)-1] == '\n'
		switch {
		case isWhole && len(bytes.TrimSpace(line)) == 0 && hasSender && hasContent:
			return Mail
		case !isWhole && !isField && len(line) < 80, ascii.IsBlank(line[0]):
		case !isField || !ascii.All(name, ascii.IsWord) || strings.HasPrefix(value, "//"):
			return Plain
		default:
			mayBeMail = mayBeMail || isMailField(name)
			hasSender = hasSender || name == "from" && (strings.Contains(value, "@") || strings.Contains(value, "=?")) || name == "received" || name == "return-path"
			hasContent = hasContent || name == "subject" || name == "message-id" || name == "mime-version" || name == "content-type"
		}
	}
	switch {
	case hasSender && len(head) >= maxHead:
		return Mail
	case !mayBeMail && bytes.IndexByte(bytes.TrimLeft(head, "\r\n"), '\n') >= 0:
		return Plain
	default:
		return Undecided
	}
}

// isMailField reports whether mail programs write a header of this lower-case name.
func isMailField(name string) bool {
	switch first, _, hasMore := strings.Cut(name, "-"); first {
	case "from", "to", "cc", "bcc", "sender", "date", "subject", "received", "references", "precedence", "organization", "importance",
		"priority", "autocrypt", "msip_labels":
		return true
	case "reply", "message", "mime", "content", "return", "delivered", "authentication", "arc", "dkim", "domainkey", "x", "list", "in",
		"thread", "accept", "feedback", "user", "errors", "envelope", "resent", "auto", "bimi":
		return hasMore
	}
	return false
}
