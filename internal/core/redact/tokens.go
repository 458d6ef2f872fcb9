package redact

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A tokenShape is a prefix by which an issuer makes its tokens known.
type tokenShape struct {
	issuer   string
	prefixes string // separated by spaces
	minBody  int
	ordinary bool // ordinary text has the prefix too: it must start a word, and a random body follow
}

var tokenShapes = []tokenShape{
	{"GitHub", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 8, false},
	{"GitLab", "glpat- gldt- glrt- glptt- glcbt-", 8, false},
	{"Slack", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxd- xoxe- xapp-1-", 8, false},
	{"Stripe", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 8, false},
	{"AWS", "AKIA ASIA", 16, true},
	{"Google", "AIza ya29.", 16, true},
	{"Google", "GOCSPX-", 8, false},
	{"Anthropic", "sk-ant-", 12, true},
	{"OpenAI", "sk-", 20, true},
	{"Hugging Face", "hf_", 20, true},
	{"npm", "npm_", 12, true},
	{"PyPI", "pypi-AgE", 12, false},
	{"SendGrid", "SG.", 20, true},
	{"Shopify", "shpat_ shpss_ shpca_ shppa_", 8, false},
	{"DigitalOcean", "dop_v1_ doo_v1_ dor_v1_", 8, false},
	{"Docker", "dckr_pat_", 8, false},
	{"Vault", "hvs. hvb.", 20, true},
	{"Atlassian", "ATATT3", 12, false},
	{"Linear", "lin_api_", 8, false},
	{"Notion", "ntn_", 20, true},
	{"Figma", "figd_", 12, false},
	{"Postman", "PMAK-", 12, false},
	{"Grafana", "glsa_ glc_", 20, true},
	{"Sentry", "sntrys_ sntryu_", 12, false},
	{"Telegram", "bot", 6, true},
	{"", "eyJ eyA ewo ew0", 0, false}, // a JWT: "{" and a quote, a space or a line break, in base64
}

type tokenPrefix struct {
	prefix string
	shape  *tokenShape
}

// The prefixes by their first byte, and whether any starts with two given bytes.
var tokenPrefixes, mayStartToken = func() (byFirst [128][]tokenPrefix, pairs [128][128]bool) {
	for i := range tokenShapes {
		for prefix := range strings.FieldsSeq(tokenShapes[i].prefixes) {
			byFirst[prefix[0]] = append(byFirst[prefix[0]], tokenPrefix{prefix, &tokenShapes[i]})
			pairs[prefix[0]][prefix[1]] = true
		}
	}
	return byFirst, pairs
}()

// findTokens marks well-known token shapes wherever they stand.
func (s *scan) findTokens() {
	text := s.text
	for i := 0; i+10 < len(text); i++ {
		if mayStartToken[text[i]&0x7f][text[i+1]&0x7f] {
			i = max(i, s.findToken(i)-1)
		}
	}
}

// findToken marks the token at start, if there is one, and returns where to search on.
func (s *scan) findToken(start int) int {
	text := s.text
	for _, candidate := range tokenPrefixes[text[start]&0x7f] {
		shape, prefix := candidate.shape, candidate.prefix
		if !strings.HasPrefix(text[start:], prefix) || shape.ordinary && start > 0 && ascii.IsAlnum(text[start-1]) {
			continue
		}
		body := start + len(prefix)
		switch shape.issuer {
		case "":
			return s.findJWT(start)
		case "Telegram": // "bot<id>:<secret>"
			colon := ascii.Skip(text, body, ascii.IsDigit)
			if colon == body || colon == len(text) || text[colon] != ':' {
				return colon
			}
			start, body = colon+1, colon+1
		}
		end := ascii.Skip(text, body, isWord)
		if strings.HasSuffix(prefix, ".") {
			end = ascii.Skip(text, body, isDottedWord)
		}
		if end-body >= shape.minBody && (!shape.ordinary || prefix == "bot" || isTokenBody(prefix, text[body:end])) {
			s.mark(Mark{Span: weburl.Span{Start: start, End: end}, Kind: Token, Detail: shape.issuer})
			return end
		}
		if end-body > 256 {
			return end - 256 // so that a chain of prefixes is not read again and again
		}
	}
	return start
}

func isDottedWord(c byte) bool { return isWord(c) || c == '.' }

func isTokenBody(prefix, body string) bool {
	if prefix == "AKIA" || prefix == "ASIA" {
		return ascii.Skip(body, 0, func(c byte) bool { return ascii.IsUpper(c) || ascii.IsDigit(c) }) >= 16
	}
	return looksRandom(body)
}
