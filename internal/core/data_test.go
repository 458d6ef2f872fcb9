package core

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"example.com/urlbot/internal/fixture"
)

var localPart = regexp.MustCompile(`\w+@`)

// Hiding and rules must not change what the parser reads.
func TestCheckURLReadsAsABrowser(t *testing.T) {
	var entries []json.RawMessage
	if err := json.Unmarshal(fixture.Shared(t, "data/wpt/urltestdata.json"), &entries); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		var row struct {
			Input, Base, Href, Password string
			Failure                     bool
		}
		if json.Unmarshal(entry, &row) != nil {
			continue // a comment
		}
		want := strings.Replace(row.Href, ":"+row.Password+"@", ":[hidden]@", min(1, len(row.Password)))
		link, got := checker.CheckURL(row.Input, row.Base).Links[0], ""
		if link.URL != nil {
			got = link.URL.Href
		}
		if row.Password == "" && strings.Contains(got, "[hidden]@") {
			want = localPart.ReplaceAllString(strings.Replace(want, "::", ":", 1), "[hidden]@")
		}
		if got != want || row.Failure && (link.Error == "" || link.Verdict == None) {
			t.Errorf("%q on %q: got %q (%s), want %q", row.Input, row.Base, got, link.Error, want)
		}
	}
}

func TestOrdinaryURLsAreReadWhole(t *testing.T) {
	for _, text := range fixture.SharedLines(t, "data/ordinary-urls.txt") {
		links := checker.Check(Typed(text)).Links
		if len(links) != 1 || links[0].URL == nil || links[0].Input != text && !strings.Contains(links[0].Input, "[hidden]") {
			t.Errorf("%s: %s", text, toJSON(t, links))
		}
	}
}

func BenchmarkCheckURL(b *testing.B) {
	for _, file := range []string{"ordinary-urls.txt", "phishing-urls.txt"} {
		urls := fixture.SharedLines(b, "data/"+file)
		b.Run(file, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				checker.CheckURL(urls[i%len(urls)], "")
			}
		})
	}
}
