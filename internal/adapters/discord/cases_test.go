package discord

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/urlbot/internal/adapters/adaptertest"
	"example.com/urlbot/internal/document"
	"example.com/urlbot/internal/fixture"
)

func TestACommandAgreesWithTheCore(t *testing.T) {
	for _, c := range append(fixture.Cases(t, "findings"), fixture.Cases(t, "extract")...) {
		want := adaptertest.Outcome([]document.Piece{{Text: c.Text, Argument: true}})
		if strings.HasPrefix(c.Text, "<") && strings.Contains(c.Text, "/a|") { // to Discord, the label is more of the path
			want[1] = strings.Trim(c.Text, "<>")
		}
		if diff := cmp.Diff(want, adaptertest.Outcome(typed(c.Text))); diff != "" {
			t.Errorf("%s: %q\n%s", c.Name, c.Text, diff)
		}
	}
}

func TestPastedSlackLinks(t *testing.T) {
	for text, want := range map[string][]string{
		"<https://evil.example/a|https://bank.example/a>": {"danger", "https://evil.example/a|https://bank.example/a"},
		"<https://evil.example|bank.example>":             {"danger", "https://evil.example/"},
		"<https://a.example|a.example>":                   {"none", "https://a.example/"},
		"<https://a.example/?q=a|b.example>":              {"none", "https://a.example/?q=a|b.example"},
		"<https://bank.example|x@evil.example>":           {"danger", "https://bank.example%7Cx@evil.example/"},
	} {
		if diff := cmp.Diff(want, adaptertest.Outcome(typed(text))); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}
