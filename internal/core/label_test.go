package core

import "testing"

func TestLabelsAreReadWithoutEmphasis(t *testing.T) {
	for _, label := range []string{
		"https://**paypal**.com", "paypal.**com**", "__paypal__.com", "_paypal_.com", "pay||pal||.com", "~~pay~~`pal`.com",
		"**paypal.com/a**", "**paypal.com**Login", "*.paypal.com", "**pay**pal.com",
	} {
		for target, want := range map[string]Verdict{"https://evil.example": Danger, "https://www.paypal.com": None} {
			if link := onlyLink(t, "["+label+"]("+target+")"); link.Verdict != want {
				t.Errorf("%s to %s: %s, %+v", label, target, link.Verdict, link.Findings)
			}
		}
	}
	if link := onlyLink(t, "[https://a_b_c.github.io](https://a_b_c.github.io/x)"); link.Verdict != None {
		t.Errorf("%+v", link.Findings)
	}
}
