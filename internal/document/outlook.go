package document

import (
	"cmp"
	"errors"

	"example.com/urlbot/internal/document/outlook"
)

func (r *reader) outlook(at place, data []byte) error {
	m, err := outlook.Read(data)
	if errors.Is(err, outlook.ErrNotMail) {
		return errors.New("it is an old or a locked Office file, or another of Windows' compound files")
	}
	if m != nil {
		r.outlookMail(at, m)
	}
	return err
}

func (r *reader) richText(at place, data []byte) error {
	m, err := outlook.ReadRTF(data)
	if m != nil {
		r.outlookMail(at, m)
	}
	return err
}

func (r *reader) outlookMail(at place, m *outlook.Message) {
	h, _, err := readHeader([]byte(m.Header))
	r.skip(at, err)
	r.withHeader(at, h, func() {
		r.body(at, m.HTML, true)
		r.body(at, m.Text, false)
		for _, a := range m.Attachments {
			switch name := cmp.Or(a.Name, "attachment"); {
			case a.Message != nil:
				r.outlookMail(at.in(a.Name), a.Message)
			case a.Data == nil:
				r.skip(at.in(name), errors.New("it is an embedded object, or only a reference to a file"))
			default:
				r.file(at, content{name: name, data: a.Data, isInline: a.Inline})
			}
		}
	})
}
