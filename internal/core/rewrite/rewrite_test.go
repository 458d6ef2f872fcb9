package rewrite

import (
	"strings"
	"testing"

	"example.com/urlbot/internal/core/weburl"
)

func spanOf(text, part string) weburl.Span {
	return weburl.Span{End: len(part)}.Shift(strings.Index(text, part))
}

func TestSpansCarryBothWays(t *testing.T) {
	const source = ` a=%2541b\/c&amp;d\ud83d\ude00`
	text := Text{S: source}
	text.Strip()
	text.Unescape('%', Hex)
	text.Unescape('%', Hex)
	text.Unescape('\\', JSON)
	text.Unescape('&', Ampersand)
	if text.S != "a=Ab/c&d😀" {
		t.Fatalf("got %q", text.S)
	}
	for result, written := range map[string]string{"a=": "a=", "Ab": "%2541b", "/c&": `\/c&amp;`, "😀": `\ud83d\ude00`} {
		if got := text.Source(spanOf(text.S, result)).Of(source); got != written {
			t.Errorf("%q came from %q, want %q", result, got, written)
		}
		if got := text.Result(spanOf(source, written)).Of(text.S); got != result {
			t.Errorf("%q gave %q, want %q", written, got, result)
		}
	}
}

// FuzzNormalised holds that the edits, whatever they are, give the parser's href.
func FuzzNormalised(f *testing.F) {
	for _, seed := range []string{`HTTP://U:p w@Bücher.example:80\a/../b c?é#"`, "x:y", "http:0x7f.1", "file:c|/a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		written := weburl.Split(weburl.Strip(text))
		if u, err := written.Parse(""); err == nil {
			if got := Normalised(&written, u.Href); got.S != u.Href {
				t.Errorf("%q gives %q, want %q", text, got.S, u.Href)
			}
		}
	})
}
