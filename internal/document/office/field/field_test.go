package field

import "testing"

var codes = []struct {
	code   string
	kind   Kind
	target string
}{
	{` HYPERLINK "https://a.example/" \o "tip" `, Hyperlink, "https://a.example/"},
	{`hyperlink \t "_blank" \h https://a.example/ \l "top"`, Hyperlink, "https://a.example/#top"},
	{`HYPERLINK"https://a.example/`, Hyperlink, "https://a.example/"},
	{`HYPERLINK \l "_Toc1"`, "", ""},
	{`INCLUDEPICTURE \d "\\\\a.example\\b.png" \* MERGEFORMAT`, Picture, `\\a.example\b.png`},
	{`INCLUDETEXT "https://a.example/" mark`, Text, "https://a.example/"},
	{`LINK Excel.Sheet.8 "https://a.example/" "R1C1" \a`, Object, "https://a.example/"},
	{`DDEAUTO c:\\app.exe "topic"`, DDE, `c:\app.exe`},
	{`PAGE \* MERGEFORMAT`, "", ""},
}

func TestTarget(t *testing.T) {
	for _, c := range codes {
		if kind, target := Target(c.code); kind != c.kind || target != c.target {
			t.Errorf("Target(%q) = %q, %q", c.code, kind, target)
		}
	}
}

func FuzzTarget(f *testing.F) {
	for _, c := range codes {
		f.Add(c.code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if _, target := Target(code); len(target) > len(code) {
			t.Errorf("the target grew: %q", target)
		}
	})
}
