package weburl

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/idna"

	"example.com/urlbot/internal/fixture"
)

// wptRows reads a web-platform-tests file, in which strings are comments.
func wptRows[T any](t *testing.T, name string) []T {
	t.Helper()
	var entries []json.RawMessage
	if err := json.Unmarshal(fixture.Shared(t, "data/wpt/"+name), &entries); err != nil {
		t.Fatal(err)
	}
	var rows []T
	for _, entry := range entries {
		var row T
		if json.Unmarshal(entry, &row) == nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// browserFields are the properties of a browser's URL object.
type browserFields struct {
	Href, Protocol, Username, Password, Host, Hostname, Port, Pathname, Search, Hash string
}

func fieldsOf(u *URL) browserFields {
	withMark := func(mark, s string) string {
		if s == "" {
			return ""
		}
		return mark + s
	}
	f := browserFields{
		Href: u.Href, Protocol: u.Scheme + ":", Username: u.Username, Pathname: u.Path,
		Search: withMark("?", u.Query), Hash: withMark("#", u.Fragment),
	}
	if u.HasPassword {
		f.Password = Split(u.Href).Password.Of(u.Href)
	}
	if u.Port != nil && !u.PortIsDefault {
		f.Port = strconv.Itoa(*u.Port)
	}
	if u.Host != nil {
		f.Hostname, f.Host = u.Host.ASCII, u.Host.ASCII+withMark(":", f.Port)
	}
	return f
}

func TestWebPlatformURLs(t *testing.T) {
	rows := wptRows[struct {
		browserFields
		Input, Base, Origin string
		Failure             bool
	}](t, "urltestdata.json")
	if len(rows) != 891 {
		t.Fatalf("read %d rows, want 891", len(rows))
	}
	for _, row := range rows {
		u, err := Parse(row.Input, row.Base)
		if (err != nil) != row.Failure {
			t.Errorf("Parse(%q, %q): error %v, want failure %v", row.Input, row.Base, err, row.Failure)
		}
		if err != nil || row.Failure {
			continue
		}
		if diff := cmp.Diff(row.browserFields, fieldsOf(u)); diff != "" {
			t.Errorf("Parse(%q, %q):\n%s", row.Input, row.Base, diff)
		}
		origin := "null"
		if u.Origin != nil {
			origin = *u.Origin
		}
		if row.Origin != "" && origin != row.Origin {
			t.Errorf("Parse(%q, %q): origin %s, want %s", row.Input, row.Base, origin, row.Origin)
		}
	}
}

// The tables are for Unicode 17. With an older one, newer characters may be refused, but no name
// may become another host.
func TestWebPlatformNames(t *testing.T) {
	current := !strings.HasPrefix(idna.UnicodeVersion, "15.")
	for _, file := range []string{"IdnaTestV2.json", "toascii.json"} {
		agreed, total := 0, 0
		for _, row := range wptRows[struct{ Input, Output string }](t, file) {
			if row.Input == "" {
				continue
			}
			got := ""
			if u, err := Parse("https://"+row.Input+"/x", ""); err == nil {
				got = u.Host.ASCII
			}
			total++
			if got == row.Output {
				agreed++
			} else if current || got != "" {
				t.Errorf("%s: %+q gives %q, want %q", file, row.Input, got, row.Output)
			}
		}
		t.Logf("%s: %d of %d with Unicode %s", file, agreed, total, idna.UnicodeVersion)
	}
}
