package core

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"iter"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
	"example.com/urlbot/internal/lines"
)

func TestMain(m *testing.M) {
	// Seeded and quick, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// In each of these, %[1]s is a host and %[2]s the secret.
var hidingPlaces = []string{
	"https://pat:%[2]s@%[1]s/a",
	"https://pat:%[2]s@%[1]s",
	"redis://:%[2]s@%[1]s:6379/0",
	"https://pat:x@%[2]s@%[1]s/",
	"https://pat:%[2]s/x@%[1]s/",
	"https://pat:12#%[2]s@%[1]s/",
	"https://pat:12/%[2]s@%[1]s/",
	"postgres://app:x?%[2]s@%[1]s/db?sslmode=require",
	"postgres://app:x@y/%[2]s@db:5432/main",
	"mongodb://app:%[2]s@%[1]s:1,b.example:2/db",
	"https://ghp_%[2]s@%[1]s/r.git",
	"https://%[2]s:x-oauth-basic@%[1]s/r.git",
	"https://%[1]s/a?x=1&token=%[2]s&y=2",
	"https://%[1]s/a?API-Key=%[2]s",
	"https://%[1]s/a?%%70assword=a%%26%[2]s",
	"https://%[1]s/a?user[password]=a#%[2]s",
	"https://%[1]s/a?password=a%%40%[2]s.com",
	"https://%[1]s/a?password=https://%[2]s.com/",
	"https://%[1]s/#/reset/%[2]s",
	"https://%[1]s/#/reset/%[2]s=https://b.example/",
	"https://%[1]s/?xoxb-%[2]s-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.token=1234567",
	"https://%[1]s/a;jsessionid=%[2]s?x=1",
	"https://%[1]s/cb#access_token=%[2]s&state=1",
	"https://%[1]s/#/cb?code=%[2]s&state=1",
	"https://%[1]s/a/glpat-%[2]s/b",
	"https://xoxb-%[2]s.%[1]s/",
	"https://%[1]s/?x=eyJhbGciOiJIUzI1NiJ9.eyJpZCI6NX0.%[2]s",
	"https://%[1]s/?u=%[2]s@corp.example",
	"https://%[1]s/?s=%%7B%%22password%%22%%3A%%22%[2]s%%22%%7D",
	"https://%[1]s/reset-password/%[2]s",
	"https://hooks.slack.com/services/T0/B0/%[2]s?via=%[1]s",
	"https://discord.com/api/v10/webhooks/1/%[2]s/slack?via=%[1]s",
	"https://api.telegram.org/bot1:%[2]s/x?via=%[1]s",
}

func b64(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }

var wrappings = []func(string) string{
	func(u string) string {
		return "https://eur04.safelinks.protection.outlook.com/?url=" + url.QueryEscape(u) + "&reserved=0"
	},
	func(u string) string { return "https://www.bing.com/ck/a?p=1&u=a1" + b64(u) + "&ntb=1" },
	func(u string) string { return "https://x.mjt.lu/lnk/a/2/b/" + b64(u) },
	func(u string) string { return "https://secure-web.cisco.com/1a/" + url.QueryEscape(u) },
	func(u string) string { return "https://href.li/?" + u },
	func(u string) string { return "https://shop.example/out?next=" + url.QueryEscape(u) },
	func(u string) string { return "https://shop.example/out?next=" + u },
	func(u string) string { return "https://shop.example/out?state=" + b64(`{"next":"`+u+`"}`) },
	func(u string) string { return "https://shop.example/#" + base64.StdEncoding.EncodeToString([]byte(u)) },
	func(u string) string {
		encoded := strings.NewReplacer("-", "-2D", "_", "-5F", "%2F", "_", "%", "-").Replace(url.QueryEscape(u))
		return "https://urldefense.proofpoint.com/v2/url?u=" + encoded + "&d=a"
	},
	func(u string) string {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write([]byte("l=" + url.QueryEscape(u)))
		_ = w.Close()
		return "https://email.mg.sender.example/c/" + b64(packed.String())
	},
}

var damages = []func(string) string{
	func(u string) string { return u },
	func(u string) string { return "see " + u + ", please" },
	func(u string) string { return "<" + u + "|" + u + ">" },
	func(u string) string {
		return strings.Replace(strings.ReplaceAll(u, ".", "[.]"), "https:", "hxxps:", 1)
	},
	func(u string) string { return strings.Replace(u, "://", "[://]", 1) },
	func(u string) string { return strings.Replace(u, "https://", "htp://", 1) },
	func(u string) string { return strings.Replace(u, "https://", "https:/", 1) },
	func(u string) string { return strings.Replace(u, ".example", ".example:99999", 1) },
	func(u string) string { return strings.Replace(u, ".com", "^.com", 1) },
	func(u string) string { return u + "%" },
	url.QueryEscape,
}

// readings returns text as it stands and in each way that a reader could decode it.
func readings(text string) []string {
	all := []string{text}
	for range 3 {
		all = append(all, weburl.Unescape(all[len(all)-1]))
	}
	for word := range strings.FieldsFuncSeq(all[len(all)-1], func(r rune) bool { return strings.ContainsRune(`"=&?#.:`, r) }) {
		for skip := range min(4, len(word)) {
			aligned := word[skip:]
			decoded, _ := weburl.Base64(aligned[:len(aligned)/4*4])
			all = append(all, decoded)
		}
	}
	return all
}

func TestNoPlantedSecretComesOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		planted := "Zq7" + rapid.StringMatching(`[A-Za-z0-9]{8,20}`).Draw(t, "secret") + "x9K4m"
		host := rapid.SampledFrom([]string{"a.example", "sub.b.example", "bücher.example"}).Draw(t, "host")
		text := fmt.Sprintf(rapid.SampledFrom(hidingPlaces).Draw(t, "place"), host, planted)
		for range rapid.IntRange(0, 2).Draw(t, "layers") {
			text = wrappings[rapid.IntRange(0, len(wrappings)-1).Draw(t, "wrapping")](text)
		}
		text = damages[rapid.IntRange(0, len(damages)-1).Draw(t, "damage")](text)

		for _, result := range everyResult(text) {
			out := toJSON(t, result)
			for _, reading := range readings(out) {
				if strings.Contains(strings.ToLower(reading), strings.ToLower(planted[:10])) {
					t.Fatalf("%s\ngives %T %s", text, result, out)
				}
			}
		}
	})
}

// Byte mutation is slow to spell the things that the core looks for, so this joins them at random.
func TestJumblesAreAnswered(t *testing.T) {
	parts := append(strings.Split("@@//??##::==&&\"'()[]{}<>,;|\\.%-_ \t\né1a", ""), "https://", "https://a.co", "x://", "//", "file:", "jdbc:oracle:", "mailto:",
		"blob:", "u:p@", "a.co", ":80", "[::1]", "[.]", "[at]", "%2F", "%40", "%25", "%C3", "/../", "token=", "pwd=", "Server=", "code=", "Bearer ",
		"redirect_uri=", "utm_id=", "/reset/", "Zq7xKw93Lm2P", "ghp_12345678", "eyJhbGciOiJ4In0.eyJ9.", "eJxL", "aHR0cHM6Ly91OnBAYS5jbw", "[hidden]", "](",
		"https://www.google.com/url?q=", "https://href.li/?", "https://a-co.translate.goog", "https://urldefense.com/v3/__", "__;!!", "\xff")
	jumble := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 10), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(t *rapid.T) {
		text, other := jumble.Draw(t, "text"), jumble.Draw(t, "other")
		results := append(everyResult(text), everyResult("https://a.co"+text)...)
		results = append(results, checker.CheckURL(text, Options{Base: other, View: secret.Exact}), checker.CheckURL(text, Options{Base: "https://u:p@a.co/", View: secret.Exact}), checker.Compare(text, text+other, secret.Exact))
		for _, result := range results {
			if out := toJSON(t, result); strings.Contains(out, `\ufffd`) {
				t.Fatalf("%q and %q give a replacement character in %s", text, other, out)
			}
		}
	})
}

// Whatever surrounds a password, it stays hidden and the core does not panic.
func FuzzCheck(f *testing.F) {
	for _, wrap := range wrappings {
		f.Add(wrap("https://pat:pw@a.example/?next=//b.example#c"), "/a?b")
	}
	f.Add("Server=h;Pwd={a;b};", "jdbc:oracle:thin:a/b@h:1:s")
	f.Fuzz(func(t *testing.T, text, rest string) {
		toJSON(t, append(everyResult(text), checker.CheckURL(text, Options{Base: rest, View: secret.Exact}), checker.Compare(text, rest, secret.Exact)))

		const password = "Zq7planted9K"
		if strings.Contains(strings.ToLower(text+rest), "planted") {
			return
		}
		planted := "https://pat:" + password + "@a.example/" + rest
		if out := toJSON(t, append(everyResult(planted), checker.CheckURL(planted, exact), checker.CheckURL(text, Options{Base: planted, View: secret.Exact}))); strings.Contains(out, password) {
			t.Fatalf("%q gives %s", planted, out)
		}
	})
}

func TestEncodedCopiesAreHidden(t *testing.T) {
	hidden := regexp.MustCompile("«.*?»")
	for _, row := range []string{
		"https://h.example/#x«Ym9iQGNvcnAuZXhhbXBsZQ==»",
		"https://h.example/#«626f6240636f72702e6578616d706c65»",
		"https://h.example/?e=«bob»[at]corp[.]example",
		"https://h.example/?d=1%7C«ana»%40corp.example",
		"https://h.example/a/«YW5hQGNvcnAuZXhhbXBsZQ==»",
		"https://urldefense.com/v3/__https://h.example/?next=https*3A*2F*2Fkim*3A«pw»*40b.example*2F&e=«ann»*40corp.e",
		"https://h.example/?«token%" + strings.Repeat("25", 40) + "3Ds3cret»", // too deep to examine
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(row)
		if got, want := onlyLink(t, text).Input, hidden.ReplaceAllString(row, secret.Hidden); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

// In each of these, %s is a password. Those that end in a quote or a separator may hold spaces.
var (
	passwordsInText = []string{
		"curl -u admin:%s https://a.example/x", "wget --password %s https://a.example/", "export DB_PASS=%s URL=https://a.example/",
		"url: https://a.example/\npassword: %s\n", "token=%s", "curl -H 'X-Api-Key: %s' https://a.example/", "mysql -u root -p%s -h db.example",
		"host=db.example user=sa password=%s dbname=x", "cache.example:6380,password=%s,ssl=True", "app:%s@tcp(db.example:3306)/orders",
		"sqlplus scott/%s@db.example:1521/X", "oracle://scott/%s@db.example:1521/X", "jdbc:oracle:thin:scott/%s@//db.example:1521/X",
		"git::https://ci:%s@git.example/m.git", "redis://%s@cache.example", "<db><password>%s</password></db> https://a.example/",
	}
	passphrasesInText = []string{
		"Server=db.example;Uid=sa;Pwd=%s;Database=x", "Server=db.example;Password={%s};", `Server=db.example;Password="%s"`,
		"jdbc:sqlserver://db.example;user=sa;password=%s;encrypt=true", "host=db.example password='%s' dbname=x",
		"DATABASE_URL=postgres://pat:%s@db.example/x", `{"url":"https://a.example/","password":"%s"}`, "export SECRET='%s'",
	}
)

// drawPassword returns a text with a password in it, and the words of that password.
func drawPassword(t *rapid.T) (text string, words []string) {
	places, joints := passwordsInText, []string{".", "-", "!", "$", "/", ".com/", ".io."}
	if rapid.Bool().Draw(t, "spaces") {
		places, joints = passphrasesInText, append(joints, " ", ".com ")
	}
	words = rapid.SliceOfN(rapid.StringMatching(`zq[a-z]{4,8}[0-9]?`), 2, 3).Draw(t, "words")
	password, place := words[0], rapid.SampledFrom(places).Draw(t, "place")
	if strings.HasPrefix(place, "redis://") { // with no colon before it, a slash ends it for any reader
		joints = joints[:4]
	}
	for _, word := range words[1:] {
		password += rapid.SampledFrom(joints).Draw(t, "joint") + word
	}
	return fmt.Sprintf(place, password+rapid.SampledFrom([]string{"", ".com", ".io", ".is"}).Draw(t, "ending")), words
}

func TestNoPasswordPlantedInTextComesOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, words := drawPassword(t)
		text = fmt.Sprintf(rapid.SampledFrom([]string{"%s", "it fails:\n%s\nany idea?", "run `%s` now"}).Draw(t, "frame"), text)
		if report := checker.Check(document.Typed(text), exact); !report.Has(rules.Secret) {
			t.Fatalf("%s\nhas no finding: %s", text, toJSON(t, report))
		}
		for _, result := range everyResult(text) {
			if out := toJSON(t, result); slices.ContainsFunc(words, func(word string) bool { return strings.Contains(out, word) }) {
				t.Fatalf("%s\ngives %T %s", text, result, out)
			}
		}
	})
}

// Wherever a long line is cut, its parts give the same links and hide the same secrets.
func TestALongLineIsNeverCutInsideAnything(t *testing.T) {
	const maxLine = 4 << 10
	rapid.Check(t, func(t *rapid.T) {
		planted, words := drawPassword(t)
		planted = strings.ReplaceAll(planted, "\n", " ; ") + ` [see bank.example now](https://lure.example/) hxxp://evil [.] example/a`
		line := strings.Repeat("ab ", rapid.IntRange(maxLine/5, maxLine/2).Draw(t, "lead")) + planted + strings.Repeat(" cd", maxLine/2)
		text := lines.NewText(&chunks{line}, maxLine)
		text.CanCut = checker.CanCut
		var all string
		err := lines.Map(text, func(run iter.Seq[lines.Line], out *[]Report) {
			for part := range run {
				*out = append(*out, checker.Check(document.Document{Pieces: document.Text(string(part.Text))}, exact))
			}
		}, func(out *[]Report) error {
			all, *out = all+toJSON(t, *out), nil
			return nil
		})
		leaks := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(all, word) })
		if err != nil || leaks || strings.Count(all, "\n") < 2 || !strings.Contains(all, "label-mismatch") || !strings.Contains(all, `"http://evil.example/a"`) {
			t.Fatalf("%s\ngives %v %s", planted, err, all)
		}
	})
}

// chunks reads a text in small pieces, as a pipe gives it.
type chunks struct{ rest string }

func (c *chunks) Read(p []byte) (int, error) {
	if c.rest == "" {
		return 0, io.EOF
	}
	n := copy(p[:min(len(p), 100)], c.rest)
	c.rest = c.rest[n:]
	return n, nil
}
