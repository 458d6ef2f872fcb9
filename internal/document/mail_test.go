package document

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type pieces = []Piece

func multipart(parts ...string) string {
	return "Content-Type: multipart/mixed; boundary=B\n\n--B\n" + strings.Join(parts, "\n--B\n") + "\n--B--\n"
}

var mails = []struct {
	name, mail string
	want       pieces
	damage     string
}{
	{name: "quoted-printable and a charset",
		mail: "Subject: =?utf-8?q?caf=C3=A9?=\nContent-Type: text/plain; charset=iso-8859-1\n" +
			"Content-Transfer-Encoding: quoted-printable\n\nhttps://a.exam=\nple/?q=3Dcaf=E9",
		want: pieces{{Text: "café"}, {Text: "https://a.example/?q=café"}}},
	{name: "an attached mail, a page in disguise and an image",
		mail: multipart(
			"Content-Type: message/rfc822\n\nFrom: a@a.example\n\nhttps://inner.example/",
			"Content-Type: application/octet-stream; name=Invoice.HTM\nContent-Transfer-Encoding: base64\n\n"+
				base64.StdEncoding.EncodeToString([]byte(`<form action="https://form.example/">`)),
			"Content-Type: image/png\n\nhttps://metadata.example/"),
		want: pieces{{Text: "https://inner.example/"}, {Href: "https://form.example/"}}},
	{name: "an invitation with a folded line",
		mail: "Content-Type: text/calendar\n\nURL:https://a.exam\n ple/",
		want: pieces{{Text: "URL:https://a.example/"}}},
	{name: "bad base64 in one part",
		mail: multipart("Content-Transfer-Encoding: base64\n\n!!!!", "\nhttps://b.example/"),
		want: pieces{{Text: "https://b.example/"}}, damage: "badly encoded"},
	{name: "stray bytes in quoted-printable",
		mail: "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n=ZZ \x01<a href=3D\"https://ev= \nil.example/\">x</a>=",
		want: pieces{{Text: "=ZZ \x01"}, {Text: "x", Href: "https://evil.example/"}}},
	{name: "stray bytes and padding in base64",
		mail: "Content-Transfer-Encoding: BASE64\n\n!!aHR0cHM6Lw==\nL2IuZXhh*bXBsZS8",
		want: pieces{{Text: "https://b.example/"}}, damage: "badly encoded"},
	{name: "flowed text",
		mail: "Content-Type: text/plain; format=flowed; DelSp=Yes\n\nhttps://bank.example \n.evil.example/x\n> https://a.exa \n> mple/ \nend",
		want: pieces{{Text: "https://bank.example.evil.example/x\nhttps://a.example/\nend"}}},
	{name: "an unknown charset",
		mail: multipart("Content-Type: text/plain; charset=martian\n\nhttps://a.example/"),
		want: pieces{{Text: "https://a.example/"}}, damage: "unknown charset"},
	{name: "a bad header in one part",
		mail: multipart("no header https://a.example/", "Content-Transfer-Encoding: base64\n\naHR0cHM6Ly9iLmV4YW1wbGUv"),
		want: pieces{{Text: "no header https://a.example/"}, {Text: "https://b.example/"}}, damage: "header is malformed"},
	{name: "cut off",
		mail: "Content-Type: multipart/mixed; boundary=B\n\n--B\n\nhttps://a.example/",
		want: pieces{{Text: "https://a.example/"}}, damage: "cut off"},
	{name: "the wrong boundary",
		mail: "Content-Type: multipart/mixed; boundary=B\n\nhttps://a.example/",
		want: pieces{{Text: "https://a.example/"}}, damage: "boundary"},
	{name: "nested without end",
		mail: strings.Repeat("Content-Type: message/rfc822\n\n", 50), damage: "nested"},
}

func TestReadMail(t *testing.T) {
	for _, tt := range mails {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			got := Read([]byte(strings.ReplaceAll(tt.mail, "\n", ending)), Mail, "")
			if diff := cmp.Diff(tt.want, got.Pieces); diff != "" {
				t.Errorf("%s, %q:\n%s", tt.name, ending, diff)
			}
			if damage := strings.Join(got.Unread, ";"); !strings.Contains(damage, tt.damage) || tt.damage == "" && damage != "" {
				t.Errorf("%s, %q: damage is %q, want %q", tt.name, ending, damage, tt.damage)
			}
		}
	}
}

func TestUnreadAttachmentsAreNamed(t *testing.T) {
	var parts []string
	for _, kind := range []string{"image/png", "application/pkcs7-signature", "application/pdf", "application/pdf",
		"application/octet-stream; name=a.DOCX", "application/zip", "application/x-msdownload"} {
		parts = append(parts, "Content-Type: "+kind+"\n\nx")
	}
	var kinds []string
	for _, sentence := range Read([]byte(multipart(append(parts, "Content-Type: image/png\nContent-Disposition: attachment\n\nx")...)), Mail, "").Unread {
		_, kind, _ := strings.Cut(sentence, ": ")
		kinds = append(kinds, kind)
	}
	if diff := cmp.Diff([]string{"a PDF.", `"a.DOCX", an office file.`, "an archive.", "a file of another type.", "a picture."}, kinds); diff != "" {
		t.Error(diff)
	}
}

func TestStartsLikeMail(t *testing.T) {
	for text, want := range map[string]bool{
		"From: a@a.example\r\nSubject: hello\r\n\r\nbody":                 true,
		"From a Mon Jan 1\nReceived: by a\n\tid 1\nMIME-Version: 1.0\n\n": true,
		"https://a.example/\nhttps://b.example/\n":                        false,
		"Content-Type: text/html\nLocation: https://a.example/\n\n":       false,
		"From: alice\nSubject: report\nURL: https://a.example/\n":         false,
		"see this\nFrom: a@a.example\nSubject: hello\n":                   false,
	} {
		if got := Sniff([]byte(text), true) == Mail; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzReadMail(f *testing.F) {
	for _, tt := range mails {
		f.Add(tt.mail)
	}
	f.Add("Content-Type: text/html\n\n<base href=//a><!--[if a]><a href=b>c<![endif]--><meta http-equiv=refresh content='0;url=\"'>")
	f.Fuzz(func(t *testing.T, mail string) {
		got := Read([]byte(mail), Mail, "")
		for _, piece := range got.Pieces {
			if piece == (Piece{}) {
				t.Error("an empty piece")
			}
		}
	})
}
