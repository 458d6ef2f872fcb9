// Package outlook reads Outlook's .msg files, and the RTF in which they keep their bodies.
package outlook

import (
	"cmp"
	"errors"
	"strings"
)

// ErrNotMail is for a compound file of another kind, such as an old or a locked Office file.
var ErrNotMail = errors.New("it is not an Outlook mail")

var (
	errDamaged = errors.New("it is damaged")
	errDeep    = errors.New("it is nested too deeply")
	errCharset = errors.New("its character set is unknown")
)

const maxDepth = 20

// A Message is a mail, with its text in UTF-8.
type Message struct {
	// Header is the transport header, with From, Reply-To and Subject made from the mail's
	// properties where it lacks them. Each line ends in CRLF, and none is empty.
	Header      string
	Text, HTML  string
	Attachments []Attachment
}

// An Attachment has neither Data nor Message if it cannot be read, as when it is only referred to.
type Attachment struct {
	Name    string
	Inline  bool
	Data    []byte
	Message *Message // an attached mail
}

// Read reads a .msg file. With an error, it returns what it could read, or else nil.
func Read(data []byte) (*Message, error) {
	root, err := openCompound(data)
	if err != nil {
		return nil, err
	}
	if root.child(fixedStream) == nil && root.child("__nameid_version1.0") == nil {
		return nil, ErrNotMail
	}
	r := reader{budget: len(data)}
	message := r.message(root, 0)
	return message, r.err
}

type reader struct {
	budget int // bytes: sectors that loop or are shared could otherwise be read without end
	err    error
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) message(storage *entry, depth int) *Message {
	headerSize := topHeader
	if depth > 0 {
		headerSize = attachedMailHeader
	}
	p := r.properties(storage, headerSize)
	rtf, err := decompress(p.binary(propRTF))
	r.fail(err)
	body := convert(rtf, true)
	r.fail(body.err)
	p.codePage = p.ansiCodePage(body.codePage)

	m := &Message{Header: p.header(), Text: p.text(propText), HTML: p.html()}
	for _, child := range storage.children {
		if strings.HasPrefix(strings.ToLower(child.Name), "__attach_version1.0_") {
			m.Attachments = append(m.Attachments, r.attachment(child, p.codePage, depth))
		}
	}
	m.Attachments = append(m.Attachments, body.files...)
	if html := body.html.String(); m.HTML == "" {
		m.HTML = html
	} else if html != "" && html != m.HTML { // the mail's reader may show either
		m.Attachments = append(m.Attachments, Attachment{Inline: true, Message: &Message{HTML: html}})
	}
	return m
}

func (r *reader) attachment(storage *entry, page codePage, depth int) Attachment {
	const methodOLE, flagInHTML = 6, 4
	p := r.properties(storage, attachmentHeader)
	p.codePage = page
	a := Attachment{
		Name:   cmp.Or(p.text(propLongFileName), p.text(propFileName), p.text(propDisplayName)),
		Inline: p.number(propAttachFlags)&flagInHTML != 0 || p.number(propHidden)&0xFF != 0,
		Data:   p.binary(propAttachData),
	}
	switch inner := p.stream(propAttachData, typeObject); {
	case inner == nil || inner.child(fixedStream) == nil || p.number(propAttachMethod) == methodOLE:
	case depth == maxDepth:
		r.fail(errDeep)
	default:
		a.Message = r.message(inner, depth+1)
	}
	return a
}
