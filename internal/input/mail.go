package input

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // teaches message the charsets beyond UTF-8
	"github.com/emersion/go-message/mail"

	"example.com/urlbot/internal/core/extract"
)

const maxMailDepth = 20

// A Mail is the text and the links of a mail and its attachments.
type Mail struct {
	Pieces []extract.Piece
	Damage []string // what kept parts from being read, in words that never quote them
}

// StartsLikeMail reports whether t opens with a mail's header. It consumes nothing.
func (t *Text) StartsLikeMail() bool {
	t.pending = t.fill(t.pending)
	var from, mailOnly bool
	for line := range bytes.Lines(skipPreamble(t.pending)) {
		if len(bytes.TrimSpace(line)) == 0 || line[len(line)-1] != '\n' {
			break
		}
		if line[0] == ' ' || line[0] == '\t' {
			continue
		}
		name, _, ok := bytes.Cut(line, []byte(":"))
		if !ok || bytes.ContainsRune(name, ' ') {
			return false
		}
		switch strings.ToLower(string(name)) {
		case "from", "received", "return-path":
			from = true
		case "subject", "message-id", "mime-version", "content-type":
			mailOnly = true
		}
	}
	return from && mailOnly
}

// skipPreamble skips blank lines, and the "From " line that mailbox files put before a header.
func skipPreamble(text []byte) []byte {
	text = bytes.TrimLeft(text, "\r\n")
	if bytes.HasPrefix(text, []byte("From ")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

// ReadMail reads the rest of t as one mail. What is damaged is noted, and the rest is still read.
func (t *Text) ReadMail() (Mail, error) {
	for t.err == nil {
		t.pending = t.fill(t.pending)
	}
	if !errors.Is(t.err, io.EOF) {
		return Mail{}, t.err
	}
	if bytes.IndexByte(t.pending, '\n') < 0 { // lines that end in CR alone would all pass for one header
		t.pending = bytes.ReplaceAll(t.pending, []byte("\r"), []byte("\n"))
	}
	var m Mail
	m.entity(skipPreamble(t.pending), 0)
	return m, nil
}

func (m *Mail) damaged(what string) {
	if !slices.Contains(m.Damage, what) {
		m.Damage = append(m.Damage, what)
	}
}

func (m *Mail) text(s string) {
	if strings.TrimSpace(s) != "" {
		m.Pieces = append(m.Pieces, extract.Piece{Text: s})
	}
}

// entity reads a message, or a part of one.
func (m *Mail) entity(raw []byte, depth int) {
	if depth > maxMailDepth {
		m.damaged("parts are nested more than 20 deep")
		return
	}
	e, openErr := message.Read(bytes.NewReader(raw))
	if e == nil {
		m.damaged("a header is malformed, so what follows it was searched as plain text")
		m.text(string(raw))
		return
	}
	subject, _ := e.Header.Text("Subject") // as written, if its charset is unknown
	m.text(subject)

	kind := kindOf(e.Header)
	if kind == otherPart {
		return
	}
	if openErr != nil {
		m.damaged("a part has an unknown charset or encoding")
	}
	body, err := io.ReadAll(e.Body)
	if err != nil {
		m.damaged("a part is cut off or badly encoded")
	}
	body, _ = io.ReadAll(decodeBOM(bytes.NewReader(body))) // reading from memory does not fail

	switch kind {
	case multiPart:
		m.parts(e.Header, body, depth+1)
	case messagePart:
		m.entity(skipPreamble(body), depth+1)
	case htmlPart:
		m.Pieces = append(m.Pieces, readHTML(string(body))...)
	case calendarPart:
		m.text(strings.NewReplacer("\r\n ", "", "\n ", "", `\n`, "\n").Replace(string(body)))
	default:
		m.text(string(body))
	}
}

// parts splits at the boundary itself, because the library's reader gives up on all that follows
// one bad header.
func (m *Mail) parts(h message.Header, body []byte, depth int) {
	_, params, _ := h.ContentType()
	boundary := []byte("--" + params["boundary"])
	start, at := -1, 0
	for line := range bytes.Lines(body) {
		rest, found := bytes.CutPrefix(bytes.TrimRight(line, " \t\r\n"), boundary)
		if last := string(rest) == "--"; found && (last || len(rest) == 0) {
			if start >= 0 {
				m.entity(bytes.TrimRight(body[start:at], "\r\n"), depth)
			}
			if start = at + len(line); last {
				return
			}
		}
		at += len(line)
	}
	if start < 0 {
		m.damaged("a boundary is missing, so its parts were searched as plain text")
		m.text(string(body))
		return
	}
	m.damaged("it is cut off")
	m.entity(body[start:], depth)
}

type partKind int

const (
	otherPart partKind = iota // an image, a PDF…
	textPart
	htmlPart
	calendarPart
	messagePart
	multiPart
)

// kindOf goes by a file's name too: that, and not its media type, decides what opens it.
func kindOf(h message.Header) partKind {
	mediaType, _, _ := h.ContentType() // as written, if it is malformed
	mediaType = strings.ToLower(mediaType)
	name, _ := (&mail.AttachmentHeader{Header: h}).Filename()
	ext := strings.ToLower(path.Ext(name))
	switch {
	case strings.HasPrefix(mediaType, "multipart/"):
		return multiPart
	case mediaType == "message/rfc822", mediaType == "message/global", ext == ".eml":
		return messagePart
	case strings.HasPrefix(mediaType, "text/html"), mediaType == "application/xhtml+xml", mediaType == "image/svg+xml",
		slices.Contains([]string{".html", ".htm", ".shtml", ".xhtml", ".svg"}, ext):
		return htmlPart
	case mediaType == "text/calendar", ext == ".ics":
		return calendarPart
	case strings.HasPrefix(mediaType, "text/"), ext == ".txt", ext == ".url":
		return textPart
	default:
		return otherPart
	}
}
