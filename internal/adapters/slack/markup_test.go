package slack

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/document"
)

func text(s string) document.Piece           { return document.Piece{Text: s} }
func link(href, label string) document.Piece { return document.Piece{Href: href, Text: label} }

func TestMarkupIsUndone(t *testing.T) {
	for markup, want := range map[string][]document.Piece{
		"<https://a.example/?x=1&amp;copy=2&amp;amp;y>": {link("https://a.example/?x=1&copy=2&amp;y", "")},
		"https://a.example/?x=1&copy=2&q=<script>":      {text("https://a.example/?x=1&copy=2&q=<script>")},
		"&lt;https://a.example|b&gt;":                   {text("<https://a.example|b>")},
		"<http://a.example|a.example>":                  {link("http://a.example", "a.example")},
		"<javascript:alert(1)|a &amp; b>":               {link("javascript:alert(1)", "a & b")},
		"(<https://a.example/x.>).":                     {text("("), link("https://a.example/x.", ""), text(").")},
		"请看<https://a.example/x>谢谢":                     {text("请看"), link("https://a.example/x", ""), text("谢谢")},
		"<@U1> a<#C1|general>b <!here>":                 {text("  a b  ")},
		"<!date^1^{date}^https://a.example|today>":      {link("https://a.example", "today")},
		"```htp://a``` *b_c.io* _/d_ __e__":             {text("htp://a b_c.io /d __e__")},

		// What Slack cut out of a word goes back into it.
		"db://pat:<mailto:pw@h.example|pw@h.example>/x":           {text("db://pat:pw@h.example/x")},
		"db://pat:é!<mailto:pw@xn--9ca.example|pw@é.example>":     {text("db://pat:é!pw@é.example")},
		"db://pat:<http://summer.io|summer.io>!@h":                {text("db://pat:summer.io!@h")},
		"db://pat:<tel:5550001111|555-000-1111>@h":                {text("db://pat:555-000-1111@h")},
		"db://pat:pw<@U1>:5432":                                   {text("db://pat:pw@mention:5432")},
		"<https://pat:pw>:100:more@h.example":                     {text("https://pat:pw:100:more@h.example")},
		"<https://a.example/?token=ab>\"cd":                       {text("https://a.example/?token=ab\"cd")},
		"Server=<http://db.example|db.example>;Pwd=x":             {text("Server=db.example;Pwd=x")},
		"hxxps://www[.]<http://evil.example|evil.example>/x":      {text("hxxps://www[.]evil.example/x")},
		"jdbc:<postgresql://db.example/x>":                        {text("jdbc:postgresql://db.example/x")},
		"x<https://evil.example|https://bank.example>":            {text("x"), link("https://evil.example", "https://bank.example")},
		"<https://evil.example>.bank.example":                     {text("https://evil.example.bank.example"), link("https://evil.example", "")},
		"https://bank.example/<https://evil.example>":             {text("https://bank.example/https://evil.example"), link("https://evil.example", "")},
		"https://bank.example/<http://evil.example|evil.example>": {text("https://bank.example/evil.example"), link("http://evil.example", "evil.example")},
		"<mailto:help@evil.example|help@bank.example>":            {link("mailto:help@evil.example", "help@bank.example")},
		"<http://evil.example|evil.example>@bank.example":         {text("evil.example@bank.example"), link("http://evil.example", "evil.example")},
	} {
		if diff := cmp.Diff(want, pieces(parseMarkup(markup))); diff != "" {
			t.Errorf("%s:\n%s", markup, diff)
		}
	}
}

func TestRichTextIsRejoinedAndReadOnce(t *testing.T) {
	var m message
	err := adapters.Decode([]byte(`{"text":"http://[2001:db8:100:1::1]/ db://pat:pw@h.example","blocks":[{"type":"rich_text","elements":[
		{"type":"rich_text_section","elements":[
			{"type":"text","text":"http://[2001:db8"},{"type":"emoji","name":"100"},{"type":"text","text":"1::1]/ db://"},
			{"type":"text","text":"pat:","style":{"bold":true}},{"type":"link","url":"mailto:pw@h.example","text":"pw@h.example"}]}]}]}`), &m)
	want := []document.Piece{text("http://[2001:db8:100:1::1]/ db://pat:pw@h.example")}
	if diff := cmp.Diff(want, m.pieces(nil)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

// Whatever Slack links inside a database URL, the core gets the URL as it was typed.
func FuzzRejoin(f *testing.F) {
	for _, password := range []string{"pw", "a.com", "a.io/b@c.net#", "<a>&amp;", "x=y.example;"} {
		f.Add(password)
	}
	f.Fuzz(func(t *testing.T, password string) {
		pieces(parseMarkup(password)) // any text at all must not panic
		if leadingWord(password) != password {
			return
		}
		typed := "db://pat:" + password + "@h.example/x"
		markup := autolink(insideLinks, typed)
		if got := pieces(parseMarkup(markup)); !cmp.Equal(got, []document.Piece{text(typed)}) {
			t.Errorf("%s: got %+v", markup, got)
		}
	})
}

func BenchmarkMarkup(b *testing.B) {
	for name, unit := range map[string]string{"links": "see <https://a.example/x|this> ", "glued": "x<https://a.example>", "brackets": "<<a"} {
		markup := strings.Repeat(unit, 100_000/len(unit)) + ">"
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(markup)))
			for b.Loop() {
				pieces(parseMarkup(markup))
			}
		})
	}
}
