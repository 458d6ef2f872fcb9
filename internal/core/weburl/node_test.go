package weburl

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/net/idna"

	"example.com/urlbot/internal/ascii"
)

const hostnamesInNode = `
const hosts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(hosts.map(h => { try { return new URL("https://" + h + "/").hostname } catch { return "" } })))`

func generatedHosts(n int) []string {
	pieces := strings.Split("a|B|example|com|.|.|.|-|_|+|0|1|08|255|256|0x|0X7f|4294967296|%41|%2e|%|%00|%C3%A9|[|]|::|::1|ffff:|:80|@|\\| |*|"+
		"xn--|xn--a|xn--mnchen-3ya|é|ü|ß|ς|Ü|ａ|１|。|．|\u00ad|\u200b|\u200d|\u0301|а|日本|भारत|א|ب|٣|™|☃|℀|<", "|")
	random := rand.New(rand.NewPCG(1, 2))
	hosts := make([]string, n)
	for i := range hosts {
		for range 1 + random.IntN(5) {
			hosts[i] += pieces[random.IntN(len(pieces))]
		}
		if random.IntN(10) == 0 {
			hosts[i] = "[" + hosts[i] + "]"
		}
	}
	return hosts
}

func breaksOnlyBidiRule(written string) bool {
	withoutBidi := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.Transitional(false))
	_, lenientErr := withoutBidi.ToASCII(Unescape(written))
	_, err := browserIDNA.ToASCII(Unescape(written))
	return err != nil && lenientErr == nil
}

func TestHostsAgreeWithNode(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs node")
	}
	hosts := generatedHosts(100_000)
	input, err := json.Marshal(hosts)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", "-e", hostnamesInNode)
	node.Stdin = bytes.NewReader(input)
	output, err := node.Output()
	var theirs []string
	if err != nil || json.Unmarshal(output, &theirs) != nil || len(theirs) != len(hosts) {
		t.Fatalf("node failed: %v", err)
	}

	explained := map[string]int{}
	for i, host := range hosts {
		ours, written := "", Split("https://"+host).Host.Of("https://"+host)
		if u, err := Parse("https://"+host+"/", ""); err == nil {
			ours = u.Host.ASCII
		}
		switch {
		case ours == theirs[i]:
		case theirs[i] == "" && strings.Contains(ours, "xn--") && ascii.Only(Unescape(written)):
			explained["the standard now accepts any ASCII name, and Node still checks its Punycode"]++
		case ours == "" && breaksOnlyBidiRule(written):
			explained["Node applies only part of the Bidi rule"]++
		case ours == "" && (strings.Contains(theirs[i]+".", "-.") || strings.Contains(theirs[i], "xn--xn--")):
			explained["Node accepts Punycode that decodes to ASCII or to more Punycode"]++
		default:
			t.Errorf("%+q: urlbot %q, Node %q", host, ours, theirs[i])
		}
	}
	t.Logf("%d hosts; differences: %v", len(hosts), explained)
}
