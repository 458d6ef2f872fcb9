package format

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/document"
)

var checker = core.New(core.Config{})

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can override it
	os.Exit(m.Run())
}

func check(text string) core.Report {
	return checker.Check(document.Typed(text), core.Options{InChat: true})
}

// live matches what a chat client would link, ping, or end a code block at.
var live = regexp.MustCompile(`(?i:\b(https?|ftp|mailto)):\S|[\pL\d][.。．｡]\pL\pL|\d+\.\d+\.\d+\.\d|<[@!#]|@everyone|@here|` + "`")

func checkInert(t rapid.TB, text string) {
	t.Helper()
	if found := live.FindString(text); found != "" || PrintableLines(text) != text {
		t.Fatalf("live %q, or not printable, in:\n%s", found, text)
	}
}

// slackText returns all that a message shows, and its Share button if it has one.
func slackText(t rapid.TB, m SlackMessage) (text string, button SlackBlock) {
	t.Helper()
	if encoded, err := json.Marshal(m); err != nil || len(encoded) >= 10_000 {
		t.Fatalf("%d bytes of JSON, error %v", len(encoded), err)
	}
	var walk func(...SlackBlock)
	walk = func(blocks ...SlackBlock) {
		for _, b := range blocks {
			switch inner := b.Text.(type) {
			case string:
				text += inner + "\n"
			case *SlackBlock:
				walk(*inner)
			}
			if b.Type == "button" {
				button = b
			}
			walk(b.Elements...)
		}
	}
	walk(m.Blocks...)
	if len(button.Value) > 2000 {
		t.Fatalf("a button's value has %d bytes", len(button.Value))
	}
	return text, button
}

func discordText(t rapid.TB, m DiscordMessage) string {
	t.Helper()
	if n := utf8.RuneCountInString(m.Content); n > 2000 || m.Flags&DiscordSuppressEmbeds == 0 || m.AllowedMentions.Parse == nil {
		t.Fatalf("%d characters in %+v", n, m)
	}
	return strings.TrimSuffix(strings.Replace(m.Content, "\n```", "", 2), "Shared by <@400>")
}

// checkReplies draws an answer for both platforms, and shares it.
func checkReplies(t rapid.TB, a Answer) {
	t.Helper()
	text, button := slackText(t, Slack(a, true))
	checkInert(t, text)
	if button.Value != "" {
		shared, err := SlackShared(button.Value, "U1")
		if err != nil {
			t.Fatal(err)
		}
		text, _ = slackText(t, shared)
		checkInert(t, text)
	}
	m := Discord(a, true)
	checkInert(t, discordText(t, m))
	checkInert(t, discordText(t, DiscordShared(m.Content, "400")))
	checkInert(t, withoutBackticks(m.Attachment))
}

func checkAllAnswers(t rapid.TB, text string) {
	report := check(text)
	checkReplies(t, Report(report).InPublic())
	checkReplies(t, IOCs(report))
	checkReplies(t, Decoded(checker.Decode(text, "", secret.Exact)))
	checkReplies(t, Comparison(checker.Compare(text, "https://b.example/?a=1", secret.Exact)))
	checkInert(t, discordText(t, DiscordShared(text, "400")))
}

func TestRepliesAreInertAndWithinLimits(t *testing.T) {
	fragment := rapid.OneOf(rapid.StringN(0, 8, -1), rapid.SampledFrom([]string{
		"https://a.example/", " http://u:p@", "evil.example", "?q=", "&next=https%3A%2F%2Fb.example", "#", "/", " ", "\n",
		"```", "%60%60%60", "<!here>", "%3C@U1%3E", "@everyone", "%0A", "%1B[2J", "%E2%80%AE", "。", "<&>", "\xff",
	}))
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, s := range rapid.SliceOfN(fragment, 0, 12).Draw(t, "fragments") {
			text.WriteString(strings.Repeat(s, rapid.SampledFrom([]int{1, 1, 1, 1, 3, 400}).Draw(t, "times")))
		}
		checkAllAnswers(t, "https://a.example/?q="+text.String())
		checkAllAnswers(t, text.String())
	})
}

func FuzzReplies(f *testing.F) {
	f.Add("https://a.example/?q=%60%60%60+@everyone&u=http://b.example#\u202e")
	f.Add("title\n```\n<@1> https://a.example/\n```")
	f.Fuzz(func(t *testing.T, text string) { checkAllAnswers(t, text) })
}

func TestOwnWordsAreInert(t *testing.T) {
	checkReplies(t, Help())
	if _, button := slackText(t, Slack(Notice("Busy."), true)); button.Value != "" {
		t.Error("a notice has a Share button")
	}
}

func TestUserTextCannotForgeARow(t *testing.T) {
	for padding := range 50 {
		forged := strings.Repeat("x", padding) + "%20Goes%20to%20%20%20bank%0AGoes%20to"
		text, _ := slackText(t, Slack(Report(check("https://a.example/?q="+forged)), false))
		if n := strings.Count(text, "\nGoes to"); n != 1 {
			t.Fatalf("%d rows say where it goes:\n%s", n, text)
		}
	}
}

func manyLinks(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "https://site%d.example/%x ", i, i*i*i*2654435761)
	}
	return text.String() + "https://paypal.com@evil.example/"
}

func TestManyLinksComeWorstFirstAndAreCounted(t *testing.T) {
	a := Report(check(manyLinks(199)))
	checkReplies(t, a)
	m := Discord(a, true)
	shown := strings.Count(m.Content, "[.]example")
	if !strings.Contains(m.Content, "```\n✖ 1 evil[.]example") || !strings.Contains(m.Content, fmt.Sprint(200-shown, " more links")) {
		t.Errorf("%d links are shown in:\n%s", shown, m.Content)
	}
	if !strings.Contains(m.Attachment, "Link 200") {
		t.Error("the attachment lacks the last link")
	}

	_, button := slackText(t, Slack(a, true))
	label, _ := button.Text.(*SlackBlock)
	if label.Text != "Share summary to channel" {
		t.Errorf("the button says %q", label.Text)
	}
}

func TestSharePostsTheSameAnswer(t *testing.T) {
	for _, text := range []string{"https://pat:FAKEpw@a.example/x?y=1", manyLinks(8)} {
		a := Report(check(text))
		private, button := slackText(t, Slack(a, true))
		m, err := SlackShared(button.Value, "pat")
		public, left := slackText(t, m)
		if want := strings.Replace(private, shareLabel, "Shared by pat", 1); err != nil || public != want || left.Value != "" {
			t.Errorf("error %v; got\n%s\nwant\n%s", err, public, want)
		}
		if m.ResponseType != "in_channel" || *m.ReplaceOriginal || m.DeleteOriginal {
			t.Errorf("got %+v", m)
		}

		content := Discord(a, true).Content
		if got := DiscordShared(content, "400"); got.Content != content+"\nShared by <@400>" || got.Flags != 4 || got.Components != nil {
			t.Errorf("got %+v", got)
		}
	}
}

func TestSlackSharedDistrustsTheButton(t *testing.T) {
	for _, value := range []string{"", "not base64!", "AAAA", pack("no block"), pack("bomb\x00" + strings.Repeat("a", 1<<20))} {
		if _, err := SlackShared(value, "U1"); err == nil {
			t.Errorf("%.40q was accepted", value)
		}
	}
	m, err := SlackShared(pack("<!here> a.example\x00https://a.example/ \x1b"+strings.Repeat("<\n", 4000)), "<@U1>")
	if err != nil {
		t.Fatal(err)
	}
	text, _ := slackText(t, m)
	checkInert(t, text)
}

func TestOnlyAHarmlessCleanLinkIsUsable(t *testing.T) {
	for link, usable := range map[string]bool{
		"https://shop.example/?id=1&utm_source=x": true,
		"https://paypal.com@evil.example/":        false,
		"https://pat:FAKEpw@shop.example/":        false,
		"https://shop.example/?a=```":             false,
		"https://shop.example/@everyone":          false,
	} {
		a := Cleaned(checker.Clean(link, secret.Exact))
		if !usable {
			checkReplies(t, a)
		} else if content := Discord(a, true).Content; !strings.Contains(content, "```\nhttps://shop.example/?id=1\n") {
			t.Errorf("%s gives\n%s", link, content)
		}
	}
}

func TestInPublicWarnsOfAnExposedSecret(t *testing.T) {
	for link, exposed := range map[string]bool{"https://pat:FAKEpw@a.example/": true, "https://a.example/": false} {
		for _, a := range []Answer{
			Report(check(link)), IOCs(check(link)), Comparison(checker.Compare(link, link, secret.Exact)),
			Decoded(checker.Decode(link, "", secret.Exact)), Cleaned(checker.Clean(link, secret.Exact)),
		} {
			content := Discord(a.InPublic(), false).Content
			if strings.Contains(content, "already exposed") != exposed || !strings.Contains(content, "/urlcheck") {
				t.Errorf("%s gives\n%s", link, content)
			}
		}
	}
}

func TestTerminalColor(t *testing.T) {
	a := Report(check("https://paypal.com@evil.example/"))
	plain, colored := string(Terminal{}.Append(nil, a)), string(Terminal{Color: true}.Append(nil, a))
	if plain == colored || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "") != plain {
		t.Errorf("plain:\n%s\ncoloured:\n%q", plain, colored)
	}
}

func BenchmarkSlack(b *testing.B) {
	for name, text := range map[string]string{"one": "https://www.shop.example/a/b?id=7&utm_source=mail#top", "many": manyLinks(200)} {
		report := check(text)
		b.Run(name, func(b *testing.B) {
			var encoded []byte
			for b.Loop() {
				encoded = AppendJSON(encoded[:0], Slack(Report(report), true))
			}
		})
	}
}
