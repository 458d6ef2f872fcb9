package secret

import (
	"regexp"
	"strings"
	"testing"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// Each row is a text, with «» round what is hidden.
var rows = []string{
	"https://pat:«443»@h.example:443/443",
	"https://pat:«a://b»@h.example/",
	"https://pat:«cut-off»",
	"http://localhost:port/a",
	"http://2001:db8::1/",
	"postgres://app:«a/b»@db.example/main?user=«ana»@corp.example",
	"postgres://app:«pw»@db:5432/main?application_name=a@b",
	"https://ci:«pw»@registry/@scope/pkg",
	"https://ci:«pw»@github.com/acme/tool.git@v1.2",
	"https://x:«y»@evil.example/«a/b»@bank.example/",
	"http://web:8080/img/logo@2x.png",
	"http://web:8080/find?to=«ana»@corp.example",
	"smtp://«ana»@corp.example:«pw»@mail.example:587",
	"https://a.example@b.example@c.example/",
	"https://administrator1@h.example/",
	"app:«s3cret»@tcp(db:3306)/main",
	"git@github.com:acme/tool.git",
	"/fetch?proxy=user:«p$ss»@proxy:3128&x=1",

	"jdbc:sqlserver://db.example:1433;user=«sa»@srv.example;password=«p@ss.com»;encrypt=true",
	"sqlserver://db.example:1433;user=sa;password=«p@ss.com»",
	"Server=h; Password = «a b;c»; Database=d",
	"Server=h;Pwd={«a;x=}}b»};Database=d",
	"Server=h;Access Key=«ab»;Database=d",
	"host=h password='«a b=c»' dbname=d",
	"h:6380,password=«a,b»,ssl=True",

	"https://h.example/?password=«a&b#c»&x=1",
	"https://h.example/?token=«a»#top",
	"https://h.example/?reset_password=1&pageToken=CAoQAA9x7Yz1AbC&key=title&code=SUMMER2024",
	"https://h.example/?code=US&state=CA",
	"https://h.example/?auth[api_key]=«abc»&ticket=«T-1»",
	"https://h.example/?X-Amz-Credential=«AK»%2F20240102%2Feu%2Fs3%2Faws4_request",
	"https://token=a.evil.example/",
	"https://password=«x»@evil.example/«a»",

	"https://h.example/«AKIAIOSFODNN7EXAMPLE»/asia-pacific/task-list-for-the-long-weekend/robot:2",
	"https://h.example/login/oauth2callback",
	"https://h.example/verify-email/«6345797a-07ad-089b-a3fb-e62441b1cd1a»",
	"https://github.com/acme/login/commit/c7de0912047523b70030e8c847bb0189bc28a67e",
	"https://h.example/hooks/use-effect-in-react-18",
	"https://hooks.slack.com/%73ervices/T0/B0/«x»",
	"https://discord.com/api/webhooks/1/«x»/messages/2",
	"https://events.pagerduty.com/integration/«x»/enqueue",
	"https://teams.microsoft.com/meet/123?p=«x»",
	"https://discord.com/developers/docs/webhooks/a/b",

	"https://h.example/lib@latest.json?to=«ana»@corp.lan&v=pkg@v1.2&email=«ana»@cor",
	"https://h.example/#!/reset-password/«Zq7xKw93Lm2P»",
	"https://h.example/?next=/invite/«Zq7xKw93Lm2P»&x=1",
	"/services/T0/B0/«x»",
	"mongodb://h.example/?authMechanismProperties=AWS_SESSION_TOKEN:«ab»",
	"https://h.example/?h=Authorization:«%20Bearer%20ab»&x=1",
	"https://x-access-token:«pw»@h.example/a",
	"https://h.example/«Zq7xKw93Lm2P»/x?token=«Zq7xKw93Lm2P»",
	"reg.example:5000/app:1.2@sha256:abcdef0123",

	"https://bank.example%2Flogin@evil.example/?next=//paypal.com@evil.example",
	"eN\r\r0000",
	"https://cdn.discordapp.com/attachments/1/2/a.png?ex=1&hm=«abc»&",
	"https://chat.googleapis.com/v1/spaces/A/messages?key=«ABC»",
	"https://mattermost.h.example/hooks/«abcdefgh»",
	"https://h.example/reset/MTQ/«bd09851876491905ba19»/",
	"https://api.telegram.org/bot1:«v4Z0mNBI»/getMe",
	"https://h.example/reset-password?t=«Qw7rTy9Z»&id=7",
	"https://h.example/watch?t=Qw7rTy9Zx4cVb2&q=reset",
	"myapp://cb?code=«melxtxab»",
	"https://h.example/?x=«eyAiYWxnIjoiSFMyNTYifQ.eyJhIjoxfQ.sig»",
	"https://proxy.example/hooks.slack.com/services/T1/B1/«x»",
	"https://h.example/pkg@1.0.0.zip/«ana»@163.com?password_policy=strong",
	"https://social.example/@ana@other.example",
	"https://h.example/pkg@1.2.3/«ana»@corp.example.html",
}

var (
	finder = NewFinder([]string{"Ticket"})
	hidden = regexp.MustCompile("«.*?»")
	plain  = strings.NewReplacer("«", "", "»", "")
)

func redactURL(text string) string {
	p := weburl.Split(text)
	return Redact(text, SpareHost(&p, finder.FindInURL(&p)), Exact).String()
}

func TestEachRowOfTheTablesHidesItsExample(t *testing.T) {
	for _, data := range []string{nameTable, pathTable} {
		for row := range table.Rows(data) {
			example := row[len(row)-1]
			if got, want := new(Finder).Redact(plain.Replace(example)), hidden.ReplaceAllString(example, Hidden); got != want {
				t.Errorf("\n got %s\nwant %s", got, want)
			}
		}
	}
	for row := range table.Rows(prefixTable) {
		if marks := finder.Find("?v=" + row[4]); len(marks) != 1 || marks[0].Value != row[4] || marks[0].Issuer != strings.TrimPrefix(row[3], "-") {
			t.Errorf("%s: got %+v", row[4], marks)
		}
	}
}

func TestRedact(t *testing.T) {
	for _, row := range rows {
		if got, want := redactURL(plain.Replace(row)), hidden.ReplaceAllString(row, Hidden); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestAPlaceNeverWeakensAName(t *testing.T) {
	for text, want := range map[string]string{
		"https://h.example/verify?id=7":                   "https://h.example/verify?id=" + Hidden,
		"https://h.example/verify?code=abcdefgh&state=on": "https://h.example/verify?code=" + Hidden + "&state=on",
	} {
		if got := NewFinder([]string{"id"}).Redact(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, row := range rows {
		f.Add(plain.Replace(row))
	}
	f.Fuzz(func(t *testing.T, text string) {
		start := 0
		for _, m := range finder.Find(text) {
			if m.Start < start || m.Len() <= 0 || m.End > len(text) {
				t.Fatalf("%q: mark %+v is out of order or of range", text, m)
			}
			start = m.Start
		}
	})
}
