package document

import (
	"strings"
	"testing"
)

func TestIsBinary(t *testing.T) {
	for text, want := range map[string]bool{
		"\x1f\x8b\x08": true, "PK\x03\x04": true, "%PDF-1.7": true, "junk\n%PDF-1.4\n1 0 obj": true, "h\x00t\x00t\x00p\x00:\x00": true,
		"a\x00b": false, strings.Repeat("\x00", 400) + "log": false, "": false, "\x1b[31mred\x1b[0m": false,
		"MZ is a country's code": false, "BMW 320\n": false, "upload began with %PDF-1.7\n": false,
	} {
		if got := IsBinary([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
