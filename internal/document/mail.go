package document

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // teaches message the charsets beyond UTF-8
	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxMailDepth = 20

// A mailReader gathers the text and the links of mails and their attachments.
type mailReader struct{ Document }

// skipPreamble skips blank lines, and the "From " line that mailbox files put before a header.
func skipPreamble(text []byte) []byte {
	text = bytes.TrimLeft(text, "\r\n")
	if bytes.HasPrefix(text, []byte("From ")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

// readMailbox reads one mail, or each of a mailbox. What is damaged is noted, and the rest is still read.
func readMailbox(data []byte) Document {
	if bytes.IndexByte(data, '\n') < 0 { // lines that end in CR alone would all pass for one header
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	var m mailReader
	start, at := 0, 0
	for line := range bytes.Lines(data) {
		if at > 0 && bytes.HasPrefix(line, []byte("From ")) && bytes.HasPrefix(data, []byte("From ")) && sniffMail(data[at:], true) == Mail {
			m.entity(skipPreamble(data[start:at]), 0)
			start = at
		}
		at += len(line)
	}
	m.entity(skipPreamble(data[start:]), 0)
	return m.Document
}

func (m *mailReader) damaged(what string) {
	m.skip("The mail is damaged, and links may be missing: " + what + ".")
}

func (m *mailReader) text(s string) {
	if strings.TrimSpace(s) != "" {
		m.Pieces = append(m.Pieces, Text(s)...)
	}
}

// entity reads a message, or a part of one.
func (m *mailReader) entity(raw []byte, depth int) {
	if depth > maxMailDepth {
		m.damaged("parts are nested more than 20 deep")
		return
	}
	r := bufio.NewReader(bytes.NewReader(raw))
	fields, err := textproto.ReadHeader(r)
	if err != nil {
		m.damaged("a header is malformed, so what follows it was searched as plain text")
		m.text(string(raw))
		return
	}
	h := message.Header{Header: fields}
	subject, _ := h.Text("Subject") // as written, if its charset is unknown
	m.text(subject)
	for f := h.Fields(); f.Next(); {
		if !isMailField(strings.ToLower(f.Key())) { // text that only looks like a header
			m.text(f.Value())
		}
	}

	body, _ := io.ReadAll(r) // reading from memory does not fail
	switch mediaType, ext := typeOf(h); kindOf(mediaType, ext) {
	case otherPart:
		disposition, _, _ := h.ContentDisposition()
		if kind := unreadName(mediaType, ext, disposition == "attachment"); kind != "" {
			if name, _ := (&mail.AttachmentHeader{Header: h}).Filename(); name != "" {
				kind = fmt.Sprintf(`"%.200s", %s`, name, kind)
			}
			m.skip("An attachment was not read, and may hold links: " + kind + ".")
		}
	case multiPart:
		m.parts(h, body, depth+1)
	case messagePart:
		m.entity(skipPreamble(m.decode(h, body)), depth+1)
	case htmlPart:
		m.Pieces = append(m.Pieces, readPage(string(m.decode(h, body)), "", true)...)
	case calendarPart:
		m.text(strings.NewReplacer("\r\n ", "", "\n ", "", `\n`, "\n").Replace(string(m.decode(h, body))))
	case textPart:
		text := string(m.decode(h, body))
		if _, params, _ := h.ContentType(); strings.EqualFold(params["format"], "flowed") && strings.EqualFold(params["delsp"], "yes") {
			text = unflow(text)
		}
		m.text(text)
	}
}

// decode undoes a part's transfer encoding and charset.
func (m *mailReader) decode(h message.Header, body []byte) []byte {
	const field = "Content-Transfer-Encoding"
	clean := true
	switch strings.ToLower(h.Get(field)) {
	case "quoted-printable":
		body = decodeQuotedPrintable(body)
		h.Del(field)
	case "base64":
		body, clean = decodeBase64(body)
		h.Del(field)
	}
	e, err := message.New(h, bytes.NewReader(body))
	if err != nil {
		m.damaged("a part has an unknown charset or encoding")
	}
	if body, err = io.ReadAll(transform.NewReader(e.Body, unicode.BOMOverride(transform.Nop))); err != nil || !clean {
		m.damaged("a part is cut off or badly encoded")
	}
	return body
}

// parts splits at the boundary itself, because the library's reader gives up on all that follows
// one bad header.
func (m *mailReader) parts(h message.Header, body []byte, depth int) {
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
				m.text(string(body[start:])) // a list's footer, or whatever else was put after the end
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

// typeOf returns a part's media type and the extension of its name, in lower case.
func typeOf(h message.Header) (mediaType, ext string) {
	mediaType, _, _ = h.ContentType() // as written, if it is malformed
	name, _ := (&mail.AttachmentHeader{Header: h}).Filename()
	return strings.ToLower(mediaType), strings.ToLower(path.Ext(name))
}

// kindOf goes by a file's name too: that, and not its media type, decides what opens it.
func kindOf(mediaType, ext string) partKind {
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

// unreadName names the kind of a part that is not read, or returns "" if ordinary mail is full of them.
func unreadName(mediaType, ext string, isAttached bool) string {
	is := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(mediaType+ext, sign) })
	}
	switch {
	case is("pdf"):
		return "a PDF"
	case is("officedocument", "opendocument", "msword", "ms-excel", "ms-powerpoint", "rtf", ".doc", ".xls", ".ppt", ".one"):
		return "an office file"
	case is("zip", "compressed", ".rar", ".7z", ".tar", ".gz", ".iso"):
		return "an archive"
	case isAttached && is("image/", ".png", ".jpg", ".jpeg", ".gif"):
		return "a picture"
	case is("image/", "audio/", "video/", "message/", "-signature", "pgp-keys", ".png", ".jpg", ".jpeg", ".gif"):
		return ""
	}
	return "a file of another type"
}
