package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOpaque(t *testing.T) {
	const lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name, alphabet string
		length, missed int // at most, of 5,000
	}{
		{"base62", lower + upper + digits, 16, 1}, {"base64url", lower + upper + digits + "-_", 22, 5}, {"base64", lower + upper + digits + "+/", 24, 25},
		{"base36", lower + digits, 16, 5}, {"base32", upper + "234567", 16, 5}, {"hex", "abcdef" + digits, 16, 1},
		{"letters", lower + upper, 16, 1}, {"lower case", lower, 20, 15}, {"digits", digits, 20, 0},
	} {
		missed := 0
		for range 5000 {
			token := make([]byte, c.length)
			for i := range token {
				token[i] = c.alphabet[random.IntN(len(c.alphabet))]
			}
			shown := Shorten("https://a.example/share/" + string(token) + "/report.pdf")
			if c.name == "base64" {
				shown = Shorten("https://a.example/share?v=" + string(token) + "&page=2")
			}
			if strings.Contains(shown, string(token[:10])) || strings.Contains(shown, string(token[c.length-10:])) {
				missed++
			}
		}
		if t.Logf("%s, %d characters: %d of 5,000 missed", c.name, c.length, missed); missed > c.missed {
			t.Fail()
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{
		"https://hc.example/156717b1-da03-42a3-af2e-df8db09c8a79":  "https://hc.example/156717…(36)",
		"/my-holiday-notes-IHQ2OrgdD1ARMn6l5kJ5-final.pdf":         "/my-holiday-notes-IHQ2Or…(20)-final.pdf",
		"?u=https%3A%2F%2Fa.example%2Fp%2F6QWmdMYsU%2BIXonf8mft2h": "?u=https%3A%2F%2Fa.example%2Fp%2F6QWmdM…(21)",
		"https://9d04d9qvfdrml1uzb6exg@a.example/":                 "https://9d04d9…(21)@a.example/",
		"s3://9d04d9qvfdrml1uzb6exg/key":                           "s3://9d04d9…(21)/key",
	} {
		if got := Shorten(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, text := range []string{
		"https://d9d04d9qvfdrml1uzb6exg.cloudfront.net/", "how-we-migrated-our-postgres-cluster", "internationalization", "AbstractSingletonProxyFactoryBean",
		"20240102T030405Z", "2027-01-02T12-00-00Z", "/archives/C024BE91L/p1704164645000100", "channels/1191577628180480000", "%D0%9F%D1%80%D0%B8%D0%B2%D0%B5%D1%82",
		"X509Certificate2Collection", "API_DescribeIpv6Pools.html", "ListObjectsV2Paginator",
		"Donaudampfschifffahrtsgesellschaft", "urlbot_0.2.0_linux_amd64.tar.gz", "AWS4-HMAC-SHA256", "watch?v=aB3dE5fG7hI",
	} {
		if got := Shorten(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}
