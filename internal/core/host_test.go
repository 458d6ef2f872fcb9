package core

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
)

func TestNoGuessChangesTheHost(t *testing.T) {
	lures := []string{
		"paypal.com", "www.", "=2F", "=3D", "=40", "=2E", "%2F", "%40", "[.]", "[at]", "(dot)", `\.`, `\/`, `\u002f`, "&amp;", "&lt;", "&#47;", ",", ";", "|", "'", `"`,
		")", "]", "](", "<", ">", ":", ":443", "@", ".", "。", "”", "—", "あ", "!", "*", "token=", "password=", "xoxb-12345678", "hxxp", "a", "-",
	}
	rests := append([]string{"/", "?", "#", "?a=3D&b=3D", "?u=3Dhttps://b.example", "x@bank.example/", "<img/src=//b.example>"}, lures...)
	join := func(t *rapid.T, parts []string, label string) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 4).Draw(t, label), "")
	}
	rapid.Check(t, func(t *rapid.T) {
		host := rapid.SampledFrom([]string{"@evil.example", ".evil.example", "@203.0.113.9", "evil.com"}).Draw(t, "host")
		text := "https://" + join(t, lures, "before") + host + rapid.SampledFrom([]string{"/", "?", "#", ":8443/"}).Draw(t, "end") + join(t, rests, "after")
		browser, err := weburl.Parse(text, "")
		if err != nil || !browser.Host.IsReal() {
			return // it needs repair
		}
		want := checker.CheckURL(text, exact).Links[0].URL
		if want == nil || want.Host.Site() != browser.Host.Site() {
			t.Fatalf("%s opens %s, and batch gives %s", text, browser.Host.ASCII, toJSON(t, want))
		}
		links := checker.Check(document.Typed(text), exact).Links
		if len(links) == 0 || links[0].URL == nil || links[0].URL.Host.ASCII != want.Host.ASCII {
			t.Fatalf("%s opens %s, and check gives %s", text, want.Host.ASCII, toJSON(t, links))
		}
		// In a sentence too, unless nobody could register that site, or it is Markdown.
		links = checker.Check(document.Typed("see "+text+" now"), exact).Links
		opens := func(l Link) bool { return l.URL != nil && l.URL.Host != nil && l.URL.Host.Name() == want.Host.Name() }
		if !strings.ContainsAny(want.Host.Site(), `,;'"()!*=&`) && !strings.Contains(text, "](") && !slices.ContainsFunc(links, opens) {
			t.Fatalf("%s opens %s, and in a sentence gives %s", text, want.Host.ASCII, toJSON(t, links))
		}
		if cleaned := checker.Clean(text, secret.Revealed); cleaned.Error == "" && cleaned.URL != text {
			t.Fatalf("%s is cleaned to %s", text, cleaned.URL)
		}
	})
}

func TestHidingNeverLowersAVerdict(t *testing.T) {
	for _, text := range []string{
		"https://xoxb-12345678-www-paypal.com.evil.example/",
		"https://a.example/?token=https://paypa1.com/",
		"https://a.example/?t=" + b64(`{"alg":"x"}`) + "." + b64(`{"next":"https://paypa1.com/"}`) + ".s",
		"https://a.example/login/" + b64("https://paypa1.com/signin"),
		"https://ghp_12345678.bank.example@evil.example/",
		"https://a.example/token/invoice7Qx9Lm2Vb8.pdf.exe",
		"password=paypa1.com/login",
		"Reset your password: paypa1.com/reset",
	} {
		if report := checker.Check(document.Typed(text), Options{}); report.Verdict != Danger {
			t.Errorf("%s: %s", text, toJSON(t, report))
		}
	}
}
