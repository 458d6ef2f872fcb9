package rules

import (
	"slices"
	"testing"
	"time"

	"example.com/urlbot/internal/core/weburl"
)

func timestampSubject(tb testing.TB, text string) *Subject {
	tb.Helper()
	u, err := weburl.Parse(text, "")
	if err != nil {
		tb.Fatal(err)
	}
	return &Subject{URL: u, rule: timestamp, Env: &Env{Now: func() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }}}
}

func TestTimestamp(t *testing.T) {
	const then = " 2024-01-02 03:04:05 UTC."
	for text, want := range map[string][]string{
		"https://acme.slack.com/archives/C1/p1704164645000100":                             {"The Slack message was posted at" + then},
		"https://acme.slack.com/archives/C1/p1704164645000100?thread_ts=1704164645.000100": {"The Slack message was posted at" + then},
		"https://acme.slack.com/archives/C1/p1704164645000100?thread_ts=1704164600.000100": {
			"The Slack message was posted at" + then, "Its thread began at 2024-01-02 03:03:20 UTC.",
		},
		"https://discord.com/channels/@me/2/1191577628180480000":           {"The Discord message was posted at" + then},
		"https://discord.com/channels/1/1191577628180480000/":              {"The Discord channel was made at" + then},
		"https://discord.com/api/webhooks/1191577628180480000/x":           {"The Discord webhook was made at" + then},
		"https://discord.com/users/1191577628180480000":                    {"The Discord account was made at" + then},
		"https://cdn.discordapp.com/attachments/1/1191577628180480000/a":   {"The file was uploaded to Discord at" + then},
		"https://cdn.discordapp.com/attachments/1/2/a.png?is=65937d25":     {"The link was issued at" + then},
		"https://x.com/a/status/1742018897638326272":                       {"The post was made at" + then},
		"https://www.tiktok.com/@a/video/7319331417274449920":              {"The TikTok post was made at" + then},
		"https://www.linkedin.com/posts/a-activity-7147784587182080000-Ab": {"The LinkedIn post was made at" + then},
		"https://www.instagram.com/p/C1lQWBXgAAA/":                         {"The Instagram post was made at" + then},
		"https://social.example/@a/111684134174720000":                     {"It looks like a Mastodon post made at" + then},
		"https://mail.google.com/mail/u/0/#inbox/18cc820d88800000":         {"The Gmail message arrived at" + then},
		"https://www.google.com/url?ust=1704164645000000":                  {"Google's ust parameter holds the time" + then},
		"https://a.example/968b8080-a91b-11ee-8000-010000000000":           {"A version 1 UUID in it was made at" + then},
		"urn:uuid:1EEA91B9-68B8-6080-8000-010000000000":                    {"A version 6 UUID in it was made at" + then},
		"https://a.example/?id=018cc820-d888-7000-8000-000000000000":       {"A version 7 UUID in it was made at" + then},
		"https://a.example/order_01HK421P480000000000000000.pdf":           {"An ID in it looks like a ULID made at" + then},
		"https://a.example/#/doc/65937d250123456789abcdef":                 {"An ID in it looks like a MongoDB ObjectId made at" + then},
		"https://a.example/0ujtsYcgvSTl8PAuAdqWYSMnLOv":                    {"An ID in it looks like a KSUID made at 2017-10-10 04:00:47 UTC."},

		"https://eur04.safelinks.protection.outlook.com/?data=05%7C02%7C%7Ca%7Cb%7C0%7C0%7C638397614450000000%7CUnknown": {
			"Safe Links seems to have wrapped it at" + then,
		},

		"https://a.example/channels/1/2/1191577628180480000":               nil, // not its own site
		"https://slack.com.evil.example/archives/C1/p1704164645000100":     nil,
		"https://twitter.com/a/status/20":                                  nil, // a serial number
		"https://twitter.com/a/status/29000000000":                         nil,
		"https://a.example/018cc820-d888-4000-8000-000000000000":           nil, // random
		"https://a.example/ffcc8200-d888-7000-8000-000000000000":           nil, // in the far future
		"https://a.example/05937d250123456789abcdef":                       nil, // too early
		"https://a.example/commit/65937d2547523b70030e8c847bb0189bc28a67e": nil,
		"https://a.example/ThisIsAVeryLongTitleInCamel":                    nil,
	} {
		s := timestampSubject(t, text)
		timestamp.Run(s)
		var got []string
		for _, f := range s.findings {
			got = append(got, f.Message)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func BenchmarkTimestampOfOrdinaryURL(b *testing.B) {
	s := timestampSubject(b, "https://blog.example/2024/01/how-we-made-our-builds-twice-as-fast?utm_source=feed")
	b.ReportAllocs()
	for b.Loop() {
		timestamp.Run(s)
	}
}
