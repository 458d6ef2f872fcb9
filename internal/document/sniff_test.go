package document

import (
	"strings"
	"testing"
)

func TestCheckIsText(t *testing.T) {
	for text, want := range map[string]string{
		"\x1f\x8b\x08":                      "zcat",
		"PK\x03\x04":                        "zip",
		"\xd0\xcf\x11\xe0":                  ".eml",
		"%PDF-1.7":                          "PDF",
		"h\x00t\x00t\x00p\x00:\x00":         "UTF-16",
		"\x00h\x00t\x00t\x00p\x00:":         "UTF-16",
		"a\x00b":                            "",
		strings.Repeat("\x00", 400) + "log": "",
		"":                                  "",
	} {
		err := CheckIsText([]byte(text))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
