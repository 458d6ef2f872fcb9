package weburl

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParse(t *testing.T, text string) *URL {
	t.Helper()
	u, err := Parse(text, "")
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return u
}

func TestHostForms(t *testing.T) {
	for text, want := range map[string]Host{
		"https://भारत.example":     {"भारत.example", "xn--h2brj9c.example", "भारत.example", "भारत.example", Domain, "example", ReservedSuffix},
		"https://A.Shop.co.uk./":   {"A.Shop.co.uk.", "a.shop.co.uk.", "a.shop.co.uk.", "shop.co.uk", Domain, "co.uk", ICANNSuffix},
		"https://a.ana.github.io":  {"a.ana.github.io", "a.ana.github.io", "a.ana.github.io", "ana.github.io", Domain, "github.io", PrivateSuffix},
		"https://a_b.münchen.de":   {"a_b.münchen.de", "a_b.xn--mnchen-3ya.de", "a_b.münchen.de", "münchen.de", Domain, "de", ICANNSuffix},
		"https://xn--a.com":        {"xn--a.com", "xn--a.com", "xn--a.com", "xn--a.com", Domain, "com", ICANNSuffix},
		"https://FAẞ.de":           {"FAẞ.de", "xn--fa-hia.de", "faß.de", "faß.de", Domain, "de", ICANNSuffix},
		"http://+1":                {"+1", "+1", "+1", "", Domain, "+1", UnlistedSuffix},
		"http://0x7f.1":            {Written: "0x7f.1", ASCII: "127.0.0.1", Unicode: "127.0.0.1", Kind: IPv4},
		"http://[0:0::1]:80":       {Written: "[0:0::1]", ASCII: "[::1]", Unicode: "[::1]", Kind: IPv6},
		"postgres://DB.corp.com/x": {"DB.corp.com", "DB.corp.com", "DB.corp.com", "corp.com", Opaque, "com", ICANNSuffix},
	} {
		want.Domain, _ = domainToASCII(want.Domain)
		if diff := cmp.Diff(want, *mustParse(t, text).Host); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestSplitFirstDecodeAfter(t *testing.T) {
	u := mustParse(t, "https://a.example/a%2Fb/c+d/%2520/%E7?a[]=1&a[]=2&q=x%26y+z&flag&=v&bad=%zz&caf%C3%A9=%C3")
	if diff := cmp.Diff([]string{"a/b", "c+d", "%20", "%E7"}, u.Segments); diff != "" {
		t.Error(diff)
	}
	want := []Param{{"a[]", "1"}, {"a[]", "2"}, {"q", "x&y z"}, {"flag", ""}, {"", "v"}, {"bad", "%zz"}, {"café", "%C3"}}
	if diff := cmp.Diff(want, u.Params); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsNameCauseAndPosition(t *testing.T) {
	for text, want := range map[string]string{
		"https://exa mple.com/":    "the host holds a space (at character 12)",
		"https://é%20x.com/":       "the host holds a space, percent-encoded (at character 10)",
		"https://bad%host/":        `the host holds the character "%" (at character 12)`,
		"https://a.example:99999/": "the port is out of range: the highest is 65535 (at character 19)",
		"https://a.example:80x/":   "the port is not a number (at character 21)",
		"http://2001:db8::1/":      "the port is not a number; an IPv6 address needs [brackets] (at character 13)",
		"https://":                 "the host is missing (at character 9)",
		"https://[::1/":            "the IPv6 address does not end with ] (at character 13)",
		"https://[[::1]]/":         "the host is in brackets but is not a valid IPv6 address (at character 9)",
		"https://1.2.3.256/":       "the host ends in a number but is not a valid IPv4 address (at character 9)",
		"https://1.2.-3.4/":        "the host ends in a number but is not a valid IPv4 address (at character 9)",
		"https://a\u200db.com/":    "the host is not a valid international name (at character 9)",
		"a/b":                      "it has no scheme such as https:, and no base that it could be relative to (at character 1)",

		"https://a/" + strings.Repeat("a", MaxLength):          "the URL is longer than the limit of 64 KiB",
		"https://" + strings.Repeat("a", MaxUserinfo) + ":b@c": "the user info (all before the @) is longer than the limit of 4 KiB",
	} {
		if _, err := Parse(text, ""); err == nil || err.Error() != want {
			t.Errorf("Parse(%.40q): got %v, want %s", text, err, want)
		}
	}
}

var fuzzSeeds = []string{
	"https://a.example/b?c=d#e", "http://é.example/%2e/x", "https://u:p@[::1]:8/\\x", "file:///C|/a/..", "x://h:1/a b?#", "../a", "data: ?x",
}

// The shortcut for URLs in normal form gives what the parser gives.
func FuzzReadNormal(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := Split(Strip(EscapeInvalid(text)))
		if quick := readNormal(&p); quick != nil {
			full, err := parseWithLibrary(&p, nil)
			if diff := cmp.Diff(full, quick); err != nil || diff != "" {
				t.Fatalf("%q: %v\n%s", text, err, diff)
			}
		}
	})
}

// An href parses to itself, and the splitter finds the host that the parser found.
func FuzzParse(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed, "")
		f.Add(seed, "file://h/C:/a")
	}
	f.Fuzz(func(t *testing.T, text, base string) {
		u, err := Parse(EscapeInvalid(text), EscapeInvalid(base))
		if err != nil {
			return
		}
		if u.Host != nil && IsSpecial(u.Scheme) {
			if again := ParseHost(u.Host.Written); again == nil || again.ASCII != u.Host.ASCII {
				t.Fatalf("%q: host %+v, but as written it is %+v", text, u.Host, again)
			}
		}
		if again, err := Parse(u.Href, ""); len(u.Href) < MaxHost && u.Scheme != "file" && (err != nil || again.Href != u.Href) {
			t.Fatalf("%q: href %q parses to %+v, %v", text, u.Href, again, err)
		}
	})
}
