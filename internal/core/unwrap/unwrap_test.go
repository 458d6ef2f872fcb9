package unwrap

import (
	"testing"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/fixture"
)

func parse(tb testing.TB, text string) *weburl.URL {
	tb.Helper()
	u, err := weburl.Parse(text, "")
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return u
}

func TestCases(t *testing.T) {
	for _, c := range fixture.Cases(t, "wrappers") {
		t.Run(c.Name, func(t *testing.T) {
			var got []string
			for link := range extract.Links([]extract.Piece{{Text: c.Text, Argument: true}}, false) {
				u := parse(t, link.Text)
				for layer, ok := Open(u); ok; layer, ok = Open(u) {
					u = parse(t, layer.Target)
				}
				got = append(got, u.Href)
			}
			if len(got) != 1 || got[0] != c.Destination {
				t.Errorf("got %q, want %q", got, c.Destination)
			}
		})
	}
}
