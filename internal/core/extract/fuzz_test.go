package extract

import (
	"slices"
	"strings"
	"testing"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/fixture"
)

func seed(f *testing.F) {
	f.Helper()
	for _, c := range searches {
		f.Add(c.text)
	}
	for _, name := range []string{"extract", "secrets"} {
		for _, c := range fixture.Cases(f, name) {
			f.Add(c.Text)
		}
	}
}

// Links stand in the text in order and apart, and MayHoldLink agrees that there are some.
func FuzzSearch(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		links, rest := linksOf(Piece{Text: text}), text
		for _, link := range links {
			var found bool
			if _, rest, found = strings.Cut(rest, link.Raw); !found || link.Raw == "" {
				t.Fatalf("%q is empty, out of order or overlaps another link", link.Raw)
			}
		}
		if got := MayHoldLink([]byte(text)); got != (len(links) > 0) {
			t.Fatalf("MayHoldLink is %t, with %d links", got, len(links))
		}
	})
}

// Wherever a secret is planted, the span of Raw that it is traced to holds it.
func FuzzRawSpan(f *testing.F) {
	const secret = "QZJ"
	for _, c := range searches {
		f.Add(c.text, uint(len(c.text)*3/4))
	}
	f.Fuzz(func(t *testing.T, text string, at uint) {
		at %= uint(len(text) + 1)
		text = text[:at] + secret + text[at:]
		pieces := []Piece{{Text: text}, {Text: text, Argument: true}, {Href: text}}
		for _, link := range slices.AppendSeq(slices.Collect(Links(pieces, false)), Links(pieces, true)) {
			if whole := link.RawSpan(weburl.Span{End: len(link.Text)}); whole.Start < 0 || whole.End > len(link.Raw) {
				t.Fatalf("%+v: %v is outside Raw", link, whole)
			}
			i := strings.Index(link.Text, secret)
			if i < 0 || strings.Count(link.Text, secret) > 1 || strings.Count(link.Raw, secret) != 1 {
				continue
			}
			if got := link.RawSpan(weburl.Span{Start: i, End: i + len(secret)}).Of(link.Raw); !strings.Contains(got, secret) {
				t.Fatalf("%+v: traced to %q", link, got)
			}
		}
	})
}

func TestRawSpan(t *testing.T) {
	for _, c := range []struct{ text, part, want string }{
		{"hxxps[://]u:a[.]b@a[.]example", "a.b", "a[.]b"},
		{"a[.]example/?a=1&amp;t=x&amp;y", "x&y", "x&amp;y"},
		{"see https://a.example/?a=3D1&t=3Dse=\r\ncr=3Dt&b=3D2", "secr=t", "se=\r\ncr=3Dt"},
		{"https%3A%2F%2Fa.example%3Ft%3D%41b%43", "AbC", "%41b%43"},
		{"aHR0cHM6Ly91OnB3QGEuZXhhbXBsZQ", "pw", "aHR0cHM6Ly91OnB3QGEuZXhhbXBsZQ"},
	} {
		link := linksOf(Piece{Text: c.text})[0]
		i := strings.Index(link.Text, c.part)
		if got := link.RawSpan(weburl.Span{Start: i, End: i + len(c.part)}).Of(link.Raw); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
