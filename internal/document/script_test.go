package document

import (
	"slices"
	"strings"
	"testing"
)

func TestScriptsGiveUpTheirAddresses(t *testing.T) {
	const want = "https://a.example/"
	for _, script := range []string{
		`location = "ht" + 'tps://a.' +\n"example/"`,
		`var a = "https://a.ex", b = "ample/"; location.href = a + b`,
		`u = "https://a"; u += ".example/"; go(u)`,
		"const h = 'a.example'; open(`https://${h}/`)",
		`location.replace(window.atob("aHR0cHM6" + "Ly9hLmV4YW1wbGUv"))`,
		`location = "\x68ttps:\/\/\u0061.example/"`,
		`location = ["https:", "", "a.example", ""].join("/")`,
		`location = "/elpmaxe.a//:sptth".split("").reverse().join("")`,
		`location = String.fromCharCode(104, 0x74) + "tps://a.example/"`,
		`document.write(unescape("%3Ca href=%22https://a%2Eexample/%22%3E"))`,
		`eval(atob("bG9jYXRpb249J2h0dHBzOi8vYS4nKydleGFtcGxlLyc="))`,
		`location = "https://aXX".replace("XX", ".example/")`,
		`location = "ht#tps:/#/a.exa#mple/".replace(/#/g, "")`,
		`location = "https:||a.example|".split("|").join("/").trim()`,
		`x.replace(/"/g, ""); location = "https://a.example/"`,
	} {
		doc := open("a.html", "<body><script>"+strings.ReplaceAll(script, `\n`, "\n")+"</script>")
		if len(doc.Unread) > 0 || !slices.ContainsFunc(doc.Pieces, func(p Piece) bool { return p.Text == want || p.Href == want }) ||
			slices.ContainsFunc(doc.Pieces, func(p Piece) bool { return strings.HasPrefix(p.Text, "https:") && p.Text != want }) {
			t.Errorf("%s gives %+v, %q", script, doc.Pieces, doc.Unread)
		}
	}
}

func TestAScriptThatIsNotUnderstoodIsUnread(t *testing.T) {
	for script, want := range map[string]bool{
		`document.write(atob(parts.map(f).join("")))`:            true,
		`eval(CryptoJS.AES.decrypt(a, b))`:                       true,
		`a = "xx";` + strings.Repeat("a = a + a;", 64):           true,
		`location = "https://a.example/".slice(3)`:               true,
		`new Blob([atob("` + strings.Repeat("AAFB", 40) + `")])`: true,
		`if (a == b) location.reload()`:                          false,
	} {
		if doc := open("a.html", "<body><script>"+script); (len(doc.Unread) > 0) != want {
			t.Errorf("%.50s gives %q", script, doc.Unread)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("a='h'+`${a}`;a+=atob('aA==').replace(/a/g,'b');[a,'\\x41'].join(String.fromCharCode(1))//x")
	f.Fuzz(func(t *testing.T, script string) {
		size := 0
		texts, _ := readScript(script)
		for _, text := range texts {
			size += len(text)
		}
		if size > 64*len(script)+1<<18 {
			t.Errorf("%d bytes gave %d", len(script), size)
		}
	})
}
