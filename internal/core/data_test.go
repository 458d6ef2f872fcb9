package core

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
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
		link, got := checker.CheckURL(row.Input, Options{Base: row.Base, View: secret.Exact}).Links[0], ""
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
		links := checker.Check(document.Typed(text), exact).Links
		if len(links) != 1 || links[0].URL == nil || links[0].Input != text && !strings.Contains(links[0].Input, "[hidden]") {
			t.Errorf("%s: %s", text, toJSON(t, links))
		}
	}
}

// A word is one that a person could read if it has four letters, and three sites have it in a path.
func TestHonestURLsStayReadable(t *testing.T) {
	urls, word := fixture.SharedLines(t, "data/ordinary-urls.txt"), regexp.MustCompile(`[A-Z]?[a-z]{3,}`)
	sites := map[string]map[string]bool{}
	for _, text := range urls {
		p := weburl.Split(text)
		for _, w := range word.FindAllString(text[p.Path.Start:], -1) {
			if w = strings.ToLower(w); sites[w] == nil {
				sites[w] = map[string]bool{}
			}
			sites[w][p.Host.Of(text)] = true
		}
	}
	var changed, lost, secrets int
	for _, text := range urls {
		report := checker.Check(document.Typed(text), Options{})
		if report.Has(rules.Secret) {
			secrets++
		}
		if shown := report.Links[0].Input; shown != text {
			changed++
			if slices.ContainsFunc(word.FindAllString(text, -1), func(w string) bool { return len(sites[strings.ToLower(w)]) >= 3 && !strings.Contains(shown, w) }) {
				lost++
			}
		}
	}
	t.Logf("of %d URLs, %d are shortened or hidden in part, %d lose a word and %d hold a secret", len(urls), changed, lost, secrets)
	if lost*100 >= len(urls) || secrets*1000 >= len(urls) {
		t.Fail()
	}
}

func BenchmarkCheckURL(b *testing.B) {
	for _, file := range []string{"ordinary-urls.txt", "phishing-urls.txt"} {
		urls := fixture.SharedLines(b, "data/"+file)
		b.Run(file, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				checker.CheckURL(urls[i%len(urls)], exact)
			}
		})
	}
}
