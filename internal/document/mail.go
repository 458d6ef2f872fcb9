package document

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
)

// mail reads one mail. What is damaged is noted, and the rest is still read.
func (r *reader) mail(at place, raw []byte) {
	if !r.countFile() {
		return
	}
	h, body, err := readHeader(skipPreamble(withLineFeeds(raw)))
	r.skip(at, err)
	r.withHeader(at, h, func() { r.part(at, h, body, "") })
}

// withHeader reads a mail's own header, and lists its sender after those of the mails that body
// finds inside: a report is about the mail that it forwards.
func (r *reader) withHeader(at place, h header, body func()) {
	r.prose(at.in("subject"), decodeWords(h.get("subject")))
	before := len(r.Pieces)
	body()
	if e := h.envelope(r.Pieces[before:]); !e.isEmpty() {
		r.Mails = append(r.Mails, e)
	}
}

// part reads a mail's body, or a part of one. A digest has mails where no type is declared.
func (r *reader) part(at place, h header, body []byte, parent string) {
	var stray strings.Builder // text that only looks like a header
	for _, f := range h {
		if !isMailField(f.name) {
			stray.WriteString(strings.TrimPrefix(f.name+": ", ": ") + f.value + "\n")
		}
	}
	r.prose(at, strings.TrimSpace(stray.String()))

	declared, params := h.token("content-type"), parameters(h.get("content-type"))
	if declared == "" && parent == "multipart/digest" {
		declared = "message/rfc822"
	}
	if strings.HasPrefix(declared, "multipart/") {
		r.parts(at, declared, params["boundary"], body)
		return
	}
	c := content{declared: declared, name: decodeWords(cmp.Or(parameters(h.get("content-disposition"))["filename"], params["name"]))}
	data, err := undoTransfer(h.token("content-transfer-encoding"), body)
	r.skip(at.in(c.name), err)
	isAttached, isBinary := h.token("content-disposition") == "attachment", IsBinary(data)
	isText := params["charset"] != "" || !isBinary
	c.data, c.isInline = data, !isAttached && h.get("content-id") != ""

	switch {
	case isSignature(c):
	case c.name == "" && !isAttached && isText && slices.Contains([]string{"", "text/plain", "text/html"}, declared):
		text := inUTF8(params["charset"], data)
		if strings.EqualFold(params["format"], "flowed") && strings.EqualFold(params["delsp"], "yes") {
			text = unflow(text)
		}
		r.body(at, text, declared == "text/html")
	case c.name == "" && formatDeclared(declared) == Mail:
		r.file(at.in("attached mail"), c)
	default:
		if isAttached || isBinary {
			c.name = cmp.Or(c.name, "attachment")
		}
		if strings.HasPrefix(strings.ToLower(params["charset"]), "utf-16") && isBinary { // it has no byte order mark
			r.prose(at.in(c.name), inUTF8(params["charset"], data))
		}
		r.file(at, c)
	}
}

func (r *reader) body(at place, text string, isHTML bool) {
	if at = at.in("body"); isHTML || Sniff([]byte(text[:min(len(text), 4096)]), true) == Page {
		r.page(at, text, true)
	} else {
		r.prose(at, text)
	}
}

// isSignature knows an S/MIME signature, which shows the reader nothing.
func isSignature(c content) bool {
	return strings.HasSuffix(c.declared, "pkcs7-signature") && bytes.HasPrefix(c.data, []byte{0x30}) && FormatNamed(c.name) == Undecided &&
		(c.name == "" || strings.HasSuffix(c.name, ".p7s"))
}

// parts splits a body at its boundary.
func (r *reader) parts(at place, declared, boundary string, body []byte) {
	if at.depth++; at.depth > maxDepth || r.ctx.Err() != nil {
		r.skip(at, cmp.Or(r.ctx.Err(), errTooDeep))
		return
	}
	read := func(raw []byte) {
		h, body, err := readHeader(raw)
		r.skip(at, err)
		r.part(at, h, body, declared)
	}
	delimiter, start, position := []byte("--"+boundary), -1, 0
	for line := range bytes.Lines(body) {
		rest, found := bytes.CutPrefix(bytes.TrimRight(line, " \t\r\n"), delimiter)
		if last := string(rest) == "--"; found && (last || len(rest) == 0) {
			if start >= 0 {
				read(bytes.TrimSuffix(bytes.TrimSuffix(body[start:position], []byte("\n")), []byte("\r")))
			}
			if start = position + len(line); last {
				r.epilogue(at, bytes.TrimSpace(body[start:]))
				return
			}
		}
		position += len(line)
	}
	if start < 0 {
		r.skip(at, errors.New("a boundary is missing, so its parts were searched as plain text"))
		r.body(at, string(body), false)
		return
	}
	r.skip(at, errors.New("it is cut off"))
	read(body[start:])
}

// epilogue reads what was put after the last part: a list's footer, or the next of several mails.
func (r *reader) epilogue(at place, text []byte) {
	if _, rest, _ := bytes.Cut(text, []byte("\n")); sniffMail(text, true) == Mail || sniffMail(rest, true) == Mail {
		r.mail(at, text)
	} else {
		r.body(at, string(text), false)
	}
}
