package value

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"
	"testing"

	"example.com/urlbot/internal/core/weburl"
)

func treeOf(link string) *Node {
	return new((&Decoder{Budget: 1 << 16}).URL(new(weburl.Split(link)), weburl.Span{}))
}

func (n *Node) texts(kind Kind) (found []string) {
	if n.Kind == kind {
		found = append(found, n.Text.S)
	}
	for _, child := range n.Children {
		found = append(found, child.texts(kind)...)
	}
	return found
}

func inBase64(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }

func compressed(s string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write([]byte(s))
	_ = w.Close()
	return inBase64(out.String())
}

func TestCodecsCompose(t *testing.T) {
	const a, b = "https://a.example/one", "https://b.example/two"
	layers := map[string]func(string) string{
		"percent": url.QueryEscape,
		"base64":  inBase64,
		"hex":     func(s string) string { return hex.EncodeToString([]byte(s)) },
		"zlib":    compressed,
		"form":    func(s string) string { return "x=1&y=" + url.QueryEscape(s) },
	}
	for _, inner := range []string{
		`{"n":1,"to":["` + a + `","` + strings.ReplaceAll(b, "/", `\/`) + `"]}`,
		`(a:!('` + a + `'),b:'` + b + `')`,
		`<r xmlns="http://ns.example/x" to="` + a + `">` + b + `</r>`,
		"see " + a + " and " + b,
	} {
		for first, encodeFirst := range layers {
			for second, encodeSecond := range layers {
				link := "https://app.example/?v=" + url.QueryEscape(encodeSecond(encodeFirst(inner)))
				if got := treeOf(link).texts(URL); !slices.Equal(got, []string{a, b}) {
					t.Errorf("%s in %s in %s: got %q", inner, first, second, got)
				}
			}
		}
	}
}

func TestWhatIsPastALimitIsUnread(t *testing.T) {
	for _, v := range []string{compressed(strings.Repeat("bomb ", 1<<16)), "a%" + strings.Repeat("25", 2*maxDepth) + "3Db"} {
		if treeOf("https://app.example/?v="+v).texts(Unread) == nil {
			t.Errorf("%.40s was read", v)
		}
	}
}

// FuzzTree holds that each node lies inside its parent, which carrying a mark upwards relies on.
func FuzzTree(f *testing.F) {
	f.Add(`https://u%40@a.example/https%3A//b.example?j={"a":"\/x"}&r=(a:'b!'c')#/r?x=` + compressed("https://c.example/a/long/enough/path"))
	f.Fuzz(func(t *testing.T, link string) {
		var check func(*Node)
		check = func(n *Node) {
			for _, child := range n.Children {
				if !(weburl.Span{End: len(n.Text.S)}).Contains(child.Span) {
					t.Fatalf("%v is outside %q", child.Span, n.Text.S)
				}
				check(child)
			}
		}
		check(treeOf(link))
	})
}
