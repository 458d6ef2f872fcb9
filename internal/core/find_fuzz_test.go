package core

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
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

func FuzzSearch(f *testing.F) {
	seed(f)
	f.Fuzz(checkSearch)
}

// Byte mutation is slow to spell the scanner's anchors, so this joins them at random.
func TestJumblesAreSearched(t *testing.T) {
	parts := append(strings.Split("@/?#\"'()[]{}<>,;|\\:=.&%_- \n”。あéa1`", ""), "a.com", "http://", "hxxp", "[.]", " [.] ", "[-]", "[www]",
		"[at]", "[:]", "](", "<a ", "href=", "</a>", "pwd=", "host=", "password=", "jdbc:", "javascript:", "mailto:", "=3D", "=\n",
		`\\`, "&amp;", "aHR0c", "1.1.1.1", "localhost", "redis://", "u:", "%3A%2F", `\u0026`, ":80", "www.")
	random := rand.New(rand.NewPCG(3, 4))
	for range 50000 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		checkSearch(t, text.String())
	}
}

// checkSearch checks that links stand in the text in order and apart, and that MayHoldLink misses none.
func checkSearch(t *testing.T, text string) {
	links, rest := slices.Collect(checker.newReader(Options{}).find([]document.Piece{{Text: text}})), text
	for _, link := range links {
		var found bool
		if _, rest, found = strings.Cut(rest, link.Raw); !found || link.Raw == "" {
			t.Fatalf("%q: %q is empty, out of order or overlaps another link", text, link.Raw)
		}
	}
	if len(links) > 0 && (checker.secrets.Find(text) == nil || strings.Contains(text, "@")) && !strings.ContainsAny(text, "\r\n") && !extract.MayHoldLink([]byte(text)) {
		t.Fatalf("%q: MayHoldLink misses %d links", text, len(links))
	}
}

// Wherever a secret is planted, the span of Raw that it is traced to holds it.
func FuzzSource(f *testing.F) {
	const planted = "QZJ"
	for _, c := range searches {
		f.Add(c.text, uint(len(c.text)*3/4))
	}
	f.Fuzz(func(t *testing.T, text string, at uint) {
		at %= uint(len(text) + 1)
		text = text[:at] + planted + text[at:]
		pieces := []document.Piece{{Text: text}, {Text: text, Argument: true}, {Href: text}}
		for _, link := range append(linksIn("", pieces...), linksIn("https://base.example/", pieces...)...) {
			if whole := link.Text.Source(weburl.Span{End: len(link.Text.S)}); whole.Start < 0 || whole.End > len(link.Raw) {
				t.Fatalf("%+v: %v is outside Raw", link, whole)
			}
			i := strings.Index(link.Text.S, planted)
			if i < 0 || strings.Count(link.Text.S, planted) > 1 || strings.Count(link.Raw, planted) != 1 {
				continue
			}
			if got := link.Text.Source(weburl.Span{Start: i, End: i + len(planted)}).Of(link.Raw); !strings.Contains(got, planted) {
				t.Fatalf("%+v: traced to %q", link, got)
			}
		}
	})
}

func TestRepairsAreTracedBack(t *testing.T) {
	for _, c := range []struct{ text, part, want string }{
		{"hxxps[://]u:a[.]b@a[.]example", "a.b", "a[.]b"},
		{"a[.]example/?a=1&amp;t=x&amp;y", "x&y", "x&amp;y"},
		{"https%3A%2F%2Fa.example%3Ft%3D%41b%43", "AbC", "%41b%43"},
		{"aHR0cHM6Ly91OnB3QGEuZXhhbXBsZQ", "pw", "aHR0cHM6Ly91OnB3QGEuZXhhbXBsZQ"},
	} {
		link := linksOf(document.Piece{Text: c.text})[0]
		i := strings.Index(link.Text.S, c.part)
		if got := link.Text.Source(weburl.Span{Start: i, End: i + len(c.part)}).Of(link.Raw); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
