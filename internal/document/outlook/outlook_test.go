package outlook

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/urlbot/internal/fixture"
)

func uncompressed(rtf string) []byte {
	return []byte("\x00\x00\x00\x00\x00\x00\x00\x00MELA\x00\x00\x00\x00" + rtf)
}

func replyList(name, address string) []byte {
	id := slices.Concat([]byte("\x00\x00\x00\x00\x81\x2b\x1f\xa4\xbe\xa3\x10\x19\x9d\x6e\x00\xdd\x01\x0f\x54\x02\x00\x00\x01\x80"), wide(name+"\x00SMTP\x00"+address+"\x00"))
	return append(le.AppendUint32(make([]byte, 8), uint32(len(id))), id...)
}

var mails = []struct {
	name string
	file storage
	want *Message
	err  error
}{
	{
		name: "header from properties",
		file: mail(map[property]string{propSubject: "Hé\r\nFrom: x", propSenderName: `A "B"`, propSenderAddress: "/O=EXCHANGE", propSenderSMTP: "a@a.example"}).
			with(name(propReplyEntries, typeBinary), replyList("C", "c@c.example")),
		want: &Message{Header: `From: "A \"B\"" <a@a.example>` + "\r\nReply-To: \"C\" <c@c.example>\r\nSubject: Hé  From: x\r\n"},
	}, {
		name: "transport header first",
		file: mail(map[property]string{propHeader: "FROM: a@a.example\r\n\r\n--part\r\n", propSenderSMTP: "b@b.example", propSubject: "Hi"}),
		want: &Message{Header: "FROM: a@a.example\r\nSubject: Hi\r\n"},
	}, {
		name: "code page from the RTF",
		file: mail(nil).with(name(propText, typeANSI), []byte("\x93\xfa\x00")).with(name(propRTF, typeBinary), uncompressed(`{\rtf1\ansicpg932 \'96\'7b}`)),
		want: &Message{Text: "日", HTML: "本"},
	}, {
		name: "two bodies that differ",
		file: mail(map[property]string{propHTML: "one"}).with(name(propRTF, typeBinary), uncompressed(`{\rtf1 two}`)),
		want: &Message{HTML: "one", Attachments: []Attachment{{Inline: true, Message: &Message{HTML: "two"}}}},
	}, {
		name: "attachments",
		file: mail(nil).
			attach(mail(map[property]string{propLongFileName: "a.bin"}).with(name(propAttachData, typeBinary), make([]byte, 5000))).
			attach(mail(nil).with(name(propAttachData, typeObject), mail(map[property]string{propText: "inner"}))).
			attach(mail(nil).with(name(propAttachData, typeObject), storage{"CONTENTS": []byte("OLE")})),
		want: &Message{Attachments: []Attachment{{Name: "a.bin", Data: make([]byte, 5000)}, {Message: &Message{Text: "inner"}}, {}}},
	}, {
		name: "damaged body",
		file: mail(map[property]string{propText: "kept"}).with(name(propRTF, typeBinary), []byte("junk")),
		want: &Message{Text: "kept"},
		err:  errDamaged,
	}, {
		name: "old Word file",
		file: storage{"WordDocument": []byte("text")},
		err:  ErrNotMail,
	},
}

func TestRead(t *testing.T) {
	for _, c := range mails {
		t.Run(c.name, func(t *testing.T) {
			got, err := Read(compound(c.file))
			if diff := cmp.Diff(c.want, got); diff != "" || !errors.Is(err, c.err) {
				t.Errorf("error %v, message:\n%s", err, diff)
			}
		})
	}
}

func TestNesting(t *testing.T) {
	for depth, want := range map[int]error{maxDepth: nil, maxDepth + 1: errDeep, 100: errDeep} {
		file := mail(nil)
		for range depth {
			file = mail(nil).attach(mail(nil).with(name(propAttachData, typeObject), file))
		}
		if _, err := Read(compound(file)); !errors.Is(err, want) {
			t.Errorf("depth %d: error %v", depth, err)
		}
	}
}

func TestEndlessStream(t *testing.T) {
	text := name(propText, typeANSI)
	data := compound(mail(nil).with(text, bytes.Repeat([]byte("a"), 4096)))
	put(data[bytes.Index(data, wide(text))+120:], 1<<31) // its size
	put(data[len(data)-512:], 0)                         // its first sector follows itself
	if m, err := Read(data); !errors.Is(err, errDamaged) || m.Text == "" || len(m.Text) > len(data) {
		t.Errorf("%d bytes of text, error %v", len(m.Text), err)
	}
}

func outline(m *Message) string {
	text := m.Header + m.Text + m.HTML
	for _, a := range m.Attachments {
		text += fmt.Sprintf("[%s %t %d]", a.Name, a.Inline, len(a.Data))
		if a.Message != nil {
			text += outline(a.Message)
		}
	}
	return text
}

func TestSamples(t *testing.T) {
	for file, want := range map[string]string{
		"attachAndInline": "[attach.png false 1558][image001.png true 809]",
		"attachedEml":     "<p>sample</p>",
		"htmlLink":        `<a href="https://google.com/">https://google.com/</a>`,
		"htmlLink2":       `<a href="https://google.com/">Google</a>`,
		"msgInMsg":        "この電子メール",
		"nonUnicodeCP932": "Subject: 日本語 Non Unicode タイトル",
		"test1":           "Subject: title\r\nbody",
	} {
		m, err := Read(fixture.Shared(t, "data/msg/"+file+".msg"))
		if err != nil || !strings.Contains(outline(m), want) {
			t.Errorf("%s: error %v, or it lacks %q", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range mails {
		f.Add(compound(c.file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Read(data); m == nil && err == nil || m != nil && strings.Contains(m.Header, "\r\n\r\n") {
			t.Errorf("message %v, error %v", m, err)
		}
	})
}
