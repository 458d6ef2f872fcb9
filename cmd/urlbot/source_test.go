package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/document"
	"example.com/urlbot/internal/fixture"
)

func TestAFormatIsKnownByItsContent(t *testing.T) {
	const anchor = `<a href="https://evil.example/?a=1&amp;b=2">https://bank.example/</a>`
	c := newConsole(t)
	for name, text := range map[string]string{
		"page.html": "\n<!-- saved -->\n<!DOCTYPE html>\n<body><p>Sign in:\n" + strings.Replace(anchor, " ", "\n", 1) + "\n</body>\n",
		"mail.eml": "Received: by mx.example\r\nFrom: a@a.example\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" +
			strings.NewReplacer("=", "=3D", "evil", "ev=\r\nil").Replace(anchor),
	} {
		c.setInput(text)
		want, _ := c.run("check", "--json")
		if !strings.Contains(want, "label-mismatch") {
			t.Fatalf("%s gives %s", name, want)
		}
		if got, _ := c.run("check", "--json", "--", text); got != want {
			t.Errorf("%s, pasted, gives\n%swant\n%s", name, got, want)
		}
		pipe := exec.CommandContext(t.Context(), "urlbot", "check", "--json")
		pipe.Stdin = iotest.OneByteReader(strings.NewReader(text))
		if got, err := pipe.Output(); err != nil || string(got) != want {
			t.Errorf("%s, a byte at a time, gives\n%swant\n%s%v", name, got, want, err)
		}
	}
}

func TestAFileIsReadToItsEnd(t *testing.T) {
	c := newConsole(t)
	for _, form := range []string{`<a href="%s">more</a>`, `"%s",`} {
		var text bytes.Buffer
		for i := range document.MaxChatLinks + 1 {
			fmt.Fprintf(&text, form, fmt.Sprint("https://shop.example/", i))
		}
		c.setInput(text.String() + fmt.Sprintf(form, "https://paypal.com@evil.example/"))
		stdout, _ := c.run("check", "--json")
		if got := summarise(fixture.JSONLines[core.Report](t, []byte(stdout))); got.links != document.MaxChatLinks+2 || got.verdict != core.Danger {
			t.Errorf("%s: %d links, %s", form, got.links, got.verdict)
		}
	}
}

func TestOutlookMails(t *testing.T) {
	c := newConsole(t)
	for _, name := range []string{"attachAndInline", "attachedEml", "htmlLink", "htmlLink2", "msgInMsg", "nonUnicodeCP932", "test1"} {
		c.setInput(string(fixture.Shared(t, "data/msg/"+name+".msg")))
		stdout, _ := c.run("check", "--json")
		report := fixture.JSONLines[core.Report](t, []byte(stdout))[0]
		hasLink := slices.ContainsFunc(summarise([]core.Report{report}).hosts, func(h string) bool { return strings.HasSuffix(h, "google.com") })
		if report.Mail == nil || strings.Contains(report.Error, "damaged") || strings.HasPrefix(name, "htmlLink") && !hasLink {
			t.Errorf("%s gives %s", name, stdout)
		}
	}
}
