package document

import (
	"testing"
)

func TestTable(t *testing.T) {
	const row = "https://a.example/x,bob,allowed\r\n"
	for _, c := range []struct {
		text  string
		named bool
		want  Table
	}{
		{"\r\nURL,\"User name\",Action\r\n" + row, false, Table{',', 3}},
		{"url;user\n", false, Table{';', 2}},
		{row + row, true, Table{',', 3}},
		{row + row, false, Table{}},
		{row + "https://b.example/\n", true, Table{}},
		{"Hello, world\n", false, Table{}},
	} {
		if got := TableOf([]byte(c.text), c.named); got != c.want {
			t.Errorf("%q: got %v, want %v", c.text, got, c.want)
		}
	}
}
