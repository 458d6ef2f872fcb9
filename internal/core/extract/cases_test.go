package extract

import (
	"slices"
	"testing"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/fixture"
)

func linksOf(p Piece) []Link { return slices.Collect(Links([]Piece{p}, false)) }

func TestCases(t *testing.T) {
	for _, c := range fixture.Cases(t, "extract") {
		for _, argument := range []bool{false, true} {
			var got []string
			for _, link := range linksOf(Piece{Text: c.Text, Argument: argument}) {
				u, err := weburl.Parse(link.Text, "")
				if err != nil {
					t.Errorf("%s: %q: %v", c.Name, link.Text, err)
					continue
				}
				if other, err := weburl.Parse(link.Untouched, ""); err == nil && other.Host != nil && isRealHost(other.Host.Name()) {
					t.Errorf("%s: Untouched %q names a real host", c.Name, link.Untouched)
				}
				if !slices.Contains(got, u.Href) {
					got = append(got, u.Href)
				}
			}
			if !slices.Equal(got, c.URLs) {
				t.Errorf("%s (argument: %t): got %q, want %q", c.Name, argument, got, c.URLs)
			}
		}
	}
}

// The redactor sees one link at a time, so every secret must be inside one.
func TestSecretCasesStayWhole(t *testing.T) {
	for _, c := range fixture.Cases(t, "secrets") {
		if indexSpace(c.Text) >= 0 || c.Text[0] == '[' {
			continue
		}
		for _, p := range []Piece{{Text: c.Text, Argument: true}, {Text: "it fails with " + c.Text + " since Monday"}} {
			if links := linksOf(p); len(links) != 1 || links[0].Raw != c.Text {
				t.Errorf("%s: %q gave %+v", c.Name, p.Text, links)
			}
		}
	}
}
