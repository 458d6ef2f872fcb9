package document

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

type pieces = []Piece

func open(name, data string) Document { return Open(context.Background(), name, []byte(data), "") }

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
	{name: "an attached mail, and a page in disguise",
		mail: multipart(
			"Content-Type: message/rfc822\n\nFrom: a@a.example\n\nhttps://inner.example/",
			"Content-Type: application/octet-stream; name=Invoice.HTM\nContent-Transfer-Encoding: base64\n\n"+
				base64.StdEncoding.EncodeToString([]byte(`<form action="https://form.example/">`))),
		want: pieces{{Text: "https://inner.example/"}, {Href: "https://form.example/"}}},
	{name: "an invitation with a folded line",
		mail: "Content-Type: text/calendar\n\nURL:https://a.exam\n ple/",
		want: pieces{{Text: "https://a.example/"}}},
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
		want: pieces{{Text: "https://a.example/"}}},
	{name: "a bad header in one part",
		mail: multipart("no header https://a.example/", "Content-Transfer-Encoding: base64\n\naHR0cHM6Ly9iLmV4YW1wbGUv"),
		want: pieces{{Text: "no header https://a.example/"}, {Text: "https://b.example/"}}},
	{name: "cut off",
		mail: "Content-Type: multipart/mixed; boundary=B\n\n--B\n\nhttps://a.example/",
		want: pieces{{Text: "https://a.example/"}}, damage: "cut off"},
	{name: "the wrong boundary",
		mail: "Content-Type: multipart/mixed; boundary=B\n\nhttps://a.example/",
		want: pieces{{Text: "https://a.example/"}}, damage: "boundary"},
	{name: "a header past its limit", mail: strings.Repeat("X-A: b\n", 1<<18), damage: "1 MiB"},
	{name: "a bad line in a header, and a semicolon too many",
		mail: "Content-Type: text/html;;\noops\nContent-Transfer-Encoding: base64;\n\nPGEgaHJlZj0vL2EuZXhhbXBsZT4=",
		want: pieces{{Text: "oops"}, {Href: "//a.example"}}},
	{name: "a page that is declared a picture",
		mail: "Content-Type: image/png\n\n<html><a href=//a.example>",
		want: pieces{{Href: "//a.example"}}},
	{name: "a page that starts as a picture does",
		mail: "Content-Type: text/html; name*0=a.ht; name*1=ml\n\nGIF89a\x01<a href=//a.example>",
		want: pieces{{Text: "GIF89a\x01"}, {Href: "//a.example"}}, damage: "a.html"},
	{name: "UTF-7", mail: "Content-Type: text/plain; charset=unicode-1-1-utf-7\n\nhttps://a+AC0-b.example/+-",
		want: pieces{{Text: "https://a-b.example/+"}}},
	{name: "two mails in a row",
		mail: multipart("\none") + "From: a@a.example\nContent-Type: text/plain\nContent-Transfer-Encoding: base64\n\ndHdv",
		want: pieces{{Text: "one"}, {Text: "two"}}},
	{name: "nested without end",
		mail: strings.Repeat("Content-Type: message/rfc822\n\n", 50), damage: "nested"},
}

func TestReadMail(t *testing.T) {
	for _, tt := range mails {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			got := open("a.eml", strings.ReplaceAll(tt.mail, "\n", ending))
			if diff := cmp.Diff(tt.want, got.Pieces, cmpopts.IgnoreFields(Piece{}, "Source")); diff != "" {
				t.Errorf("%s, %q:\n%s", tt.name, ending, diff)
			}
			if damage := strings.Join(got.Unread, ";"); !strings.Contains(damage, tt.damage) || tt.damage == "" && damage != "" {
				t.Errorf("%s, %q: damage is %q, want %q", tt.name, ending, damage, tt.damage)
			}
		}
	}
}

func TestEnvelope(t *testing.T) {
	for header, want := range map[string]Envelope{
		`From: "ceo@corp.example <a@b.example>" (c@d.example) <x@Evil.example>`: {From: Address{`ceo@corp.example <a@b.example> (c@d.example)`, "x", "evil.example"}},
		"From: Doe, Jane <j @ a.example>, k@b.example\n\n> From: Pay <p@c.example>": {
			From: Address{"Doe, Jane", "j", "a.example"}, Others: []string{"b.example", "c.example"}},
		"From: j.doe @ a.example": {From: Address{"", "j.doe", "a.example"}},
		"From: =?utf-8?q?Zo=C3=AB?= <z@a.example>\nReply-To: r@b.example\nReturn-Path: <>": {
			From: Address{"Zoë", "z", "a.example"}, ReplyTo: Address{"", "r", "b.example"}},
		"Authentication-Results: mx; SPF=pass (x; dmarc=pass) smtp.mailfrom=a;\n dmarc=fail\nAuthentication-Results: mx; dmarc=pass": {
			Authentication: "spf=pass dmarc=fail"},
		"From: reporter@corp.example\n" + multipart("Content-Type: message/rfc822\n\nFrom: x@evil.example\n\nhi"): {From: Address{"", "x", "evil.example"}},
	} {
		doc := open("a.eml", header+"\n\n")
		if diff := cmp.Diff(&want, doc.Sender()); diff != "" {
			t.Errorf("%s\n%s", header, diff)
		}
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
	f.Add("Content-Type: text/html\n\n<script>a='h'+`${a}`;a+=atob('aA==');[a,'\\x41'].join(String.fromCharCode(1))</script>")
	f.Add("Content-Type: text/calendar\n\nATTACH;ENCODING=BASE64:aA==\nFrom a\nB: c")
	f.Fuzz(func(t *testing.T, mail string) {
		got := open("a.eml", mail)
		for _, piece := range got.Pieces {
			if !utf8.ValidString(piece.Text + piece.Href + piece.Source) {
				t.Errorf("%q is not UTF-8", piece.Text)
			}
		}
		if slices.ContainsFunc(got.Unread, func(s string) bool { return strings.Contains(s, "urlbot failed") }) {
			t.Error("a reader panicked")
		}
	})
}
