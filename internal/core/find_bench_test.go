package core

import (
	"strings"
	"testing"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/document"
)

func BenchmarkLinks(b *testing.B) {
	const url = "https://blog.example/2024/01/how-we-made-our-builds-faster?utm_source=feed"
	for name, p := range map[string]document.Piece{"argument": {Text: url, Argument: true}, "prose": {Text: "Have a look at " + url + ", please."}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, link := range linksOf(p) {
					if link.Text.S != url {
						b.Fatal(link.Text.S)
					}
				}
			}
		})
	}
}

func BenchmarkMayHoldLink(b *testing.B) {
	for name, line := range map[string]string{
		"access": `203.0.113.9 - - [02/Jan/2024:03:04:05 +0000] "GET /static/app.js?v=3 HTTP/1.1" 200 512 "-" "Mozilla/5.0 (X11; Linux x86_64) Chrome/120.0.0.0"`,
		"logfmt": `2024-01-02T03:04:05.678Z level=info caller=server.go:212 msg="request done" user=bob ip=10.0.0.1 version=v1.2.3 took=3.5ms`,
		"json":   `{"time":"2024-01-02T03:04:05Z","level":"info","logger":"app.worker","msg":"job finished","id":68123,"file":"report.csv"}`,
		"syslog": `Jan  2 03:04:05 web1 sshd[4121]: Accepted publickey for deploy from 10.0.0.1 port 51234 ssh2`,
	} {
		b.Run(name, func(b *testing.B) {
			data := []byte(line)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if extract.MayHoldLink(data) {
					b.Fatal("found a link")
				}
			}
		})
	}
}

// Each input is 1 MiB of one unit. Time that is not linear shows as seconds.
func BenchmarkHostileText(b *testing.B) {
	for _, c := range []struct{ head, unit, tail string }{
		{"", "a.", ""}, {"", "a.com,", "@"}, {"", "a.com/,", ""}, {"", "a[.]", ""}, {"", "1.", "/"}, {"", "a@", ""}, {"", "a:", "@h/"},
		{"", "[", "](a.com)"}, {"", "](", ""}, {"", "[a](b.com)", ""}, {"", "[a](<", ""}, {"", "[a](x://y)", ""},
		{"", "<http://a|", ""}, {"", "<a href=", ""}, {"<a ", "href=/", ""}, {"", `<a href="a.com">`, "</a>"}, {"<a ", "href=a.com ", ">x</a>"},
		{"", "http://", ""}, {"", "http://a,", "@"}, {"", "hxxp__a,", "/@"}, {"", "hxxp__a.com)", ""}, {"http://u:", "@a", ""}, {"http://a/", "(", ""},
		{"http://a/", "&", ""}, {"http://a/", ".", ""}, {"http://", "あa", ""}, {"http://", "a。", ""}, {"", "http://a.com”", ""},
		{"", "host=", ""}, {"", "host={ ", ""}, {"", "pwd=a,", ""}, {"", "user=a;", ""}, {"", ",password=", ""}, {"", "jdbc:a;b=c ", ""},
		{"", "=3D", ""}, {"", "a=\n", ""}, {"", "aHR0c+", ""}, {"", `\\a`, ""}, {"", "data:text/a,)", ""}, {"", "'javascript:a ", ""},
		{"", "aa%3A%2F)", ""}, {"", `\\aa\b)`, ""}, {"", "é.", ""}, {"", "é.é ", ""}, {"", " ", "="}, {"", "a_", ""},
		{"", "http://a.com\u00a0", ""}, {"", "http://a.com\u00a0@b.com/", ""}, {"", "GET /a HTTP/1 ", ""},
		{"", "host=", "://a.example"}, {"", "curl/u=", ""}, {"hxxp:", "/", "a.example"}, {"", "a.com<http://b>", ""},
	} {
		text := c.head + strings.Repeat(c.unit, 1<<20/len(c.unit)) + c.tail
		b.Run(c.head+c.unit+c.tail, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for _, link := range linksIn("", document.Piece{Text: text, Argument: true}, document.Piece{Text: text}) {
					if link.Raw == "" {
						b.Fatal("empty link")
					}
				}
			}
		})
	}
}
