package document

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReadHTML(t *testing.T) {
	for source, want := range map[string]pieces{
		`See <a href=" https://a.example/?x=1&amp;y=2&copy=3 ">pay<b>pal</b>.com</a>`: {
			{Text: "See"}, {Text: "paypal.com", Href: "https://a.example/?x=1&y=2&copy=3"}},
		`<a href="login">Go</a><base href="https://a.example/x/">`:                   {{Text: "Go", Href: "https://a.example/x/login"}},
		`<style>a.link{background:URL( 'https://a.example/' ),url(data:,x)}</style>`: {{Href: "https://a.example/"}},
		`<iframe srcdoc="<a href='https://a.example/'>x</a>"></iframe>`:              {{Text: "x", Href: "https://a.example/"}},
		`<a href="#top">Top</a>`: {{Text: "#top\nTop"}},
		`<meta http-equiv=Refresh content="0; URL='https://a.example/'">`: {{Href: "https://a.example/"}},
		`<!--[if mso]><v:rect href="https://a.example/"><![endif]-->`:     {{Href: "https://a.example/"}},
		`<noscript><a href="https://a.example/">x</a></noscript>`:         {{Text: "x", Href: "https://a.example/"}},
		`<style>a.link{}</style><td>a.example</td><td>b.example</td>`:     {{Text: "a.example\n\nb.example"}},

		`<form href="https://a.example/" action="https://b.example/">`:        {{Href: "https://a.example/"}, {Href: "https://b.example/"}},
		`<object data="https://a.example/">`:                                  {{Href: "https://a.example/"}},
		`<svg><style><a href="https://a.example/">x</a>`:                      {{Text: "x", Href: "https://a.example/"}},
		`<svg></svg><style><!--</style><a href="https://a.example/">x</a>-->`: {{Text: "x", Href: "https://a.example/"}, {Text: "-->"}},
		`<a href="/\evil.example/x">`:                                         {{Href: "//evil.example/x"}},
	} {
		if diff := cmp.Diff(want, parsePage(source, true).resolved("")); diff != "" {
			t.Errorf("%s\n%s", source, diff)
		}
	}
}

func TestRelativeLinksGoWhereABrowserSendsThem(t *testing.T) {
	const (
		evil  = `<base href="https://evil.example/">`
		decoy = `<base href="https://bank.example/">`
		link  = `<a href="x"></a>`
	)
	for source, want := range map[string]string{
		evil + `<a href="https:bank.example/x">`:                                     "https://evil.example/bank.example/x",
		evil + `<a href="http:bank.example/x">`:                                      "http:bank.example/x",
		evil + `<a href="_://bank.example/x">`:                                       "https://evil.example/_://bank.example/x",
		evil + `<a href="&nbsp;https://bank.example/x">`:                             "https://evil.example/%C2%A0https://bank.example/x",
		evil + `<a href="ht&#10;tps://bank.example/x">`:                              "https://bank.example/x",
		evil + evil + link:                                                           "https://evil.example/x",
		`<iframe srcdoc="<a href=x>"></iframe>` + evil:                               "https://evil.example/x",
		`<template>` + decoy + `</template>` + evil + link:                           "https://evil.example/x",
		`<svg><template></svg>` + evil + link:                                        "https://evil.example/x https://page.example/x",
		`<!--[if mso]>` + decoy + `<template><![endif]-->` + evil + link:             "https://bank.example/x https://evil.example/x",
		`<!--[if mso]>` + decoy + `<![endif]-->` + link:                              "https://bank.example/x https://page.example/x",
		`<base href="">` + decoy + link:                                              "https://page.example/x https://bank.example/x",
		`<base href=//a><base href=//b><base href=//c><base href=//d>` + evil + link: "https://a/x https://b/x https://c/x https://d/x https://evil.example/",
	} {
		var hrefs []string
		for _, piece := range parsePage(source, true).resolved("https://page.example/") {
			hrefs = append(hrefs, piece.Href)
		}
		if got := strings.Join(slices.Compact(hrefs), " "); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
