package format

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"café भारत 日本":          "café भारत 日本",
		"a\nb\x1b[31m\x7f":      "a[U+000A]b[U+001B][31m[U+007F]",
		"\u202egpj\u200b\u009b": "[U+202E]gpj[U+200B][U+009B]",
		"\u00a0\u3164\u2800":    "[U+00A0][U+3164][U+2800]",
		"\ufe0f\U000e0041":      "[U+FE0F][U+E0041]",
		"caf\xe9":               "caf%E9",
	} {
		if got := Printable(text); got != want {
			t.Errorf("Printable(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDefang(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://www.163.com/a":     "hxxps://www[.]163[.]com/a",
		"http:a.example":            "hxxp:a[.]example",
		"ftp://10.0.0.1/":           "ftp[:]//10[.]0[.]0[.]1/",
		"slack://open mailto:a@b.c": "slack[:]//open mailto[:]a@b[.]c",
		"例え。テスト a．b a｡b":            "例え[。]テスト a[．]b a[｡]b",
		"<!here> <@U1> <#C1>":       "<[!]here> <[@]U1> <[#]C1>",
		"@everyone @Here @pat":      "[@]everyone [@]Here @pat",
		"Done. Note: 1.5 h, ../a.":  "Done. Note: 1.5 h, ../a.",
	} {
		if got := defang(text); got != want || defang(got) != got {
			t.Errorf("defang(%q) = %q and then %q, want %q", text, got, defang(got), want)
		}
	}
}

func TestShortenKeepsTheEndOfAHost(t *testing.T) {
	host := "bank.example." + strings.Repeat("a.", 200) + "evil.example"
	path := "/" + strings.Repeat("é", 300)
	for _, text := range []string{host, host + path, "https://" + host + path, "See https://" + host + path + " now"} {
		if got := shorten(text, 60); len(got) > 120 || !strings.Contains(got, ".evil.example") || Printable(got) != got {
			t.Errorf("got %q", got)
		}
	}
}

func TestAppendJSON(t *testing.T) {
	got := string(AppendJSON([]byte("é "), "<a&b> é\n\x7f\u009b\u202e\u200b\U000e0041"))
	if want := `é "<a&b> é\n\u007f\u009b\u202e\u200b\udb40\udc41"` + "\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextCell(t *testing.T) {
	for text, want := range map[string]string{
		"a,b": `"a,b"`, `a"b`: `"a""b"`, "=1+1": `"'=1+1"`, "@a": `"'@a"`, "-1": `"'-1"`, "+1": `"'+1"`,
	} {
		if got := textCell(text); got != want {
			t.Errorf("textCell(%q) = %s, want %s", text, got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("https://a.example/\u202e?<!here> 1.5 。a `")
	f.Fuzz(func(t *testing.T, text string) {
		checkInert(t, defang(withoutBackticks(Printable(text))))

		valid := string([]rune(text))
		line := strings.TrimSuffix(string(AppendJSON(nil, valid)), "\n")
		var back string
		if err := json.Unmarshal([]byte(line), &back); err != nil || back != valid || Printable(line) != line {
			t.Errorf("JSON %s reads back as %q, error %v", line, back, err)
		}
	})
}
