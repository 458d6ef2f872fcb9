package redact

import (
	"bytes"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A keyPath is a service's path that is a secret past a keyword and some IDs.
type keyPath struct {
	service   string
	kind      Kind
	hostWords string // each is part of the host, so that a defanged or damaged one matches too
	keyword   string
	ids       int
	single    bool // the secret is one segment, and ordinary ones may follow
}

var keyPaths = []keyPath{
	{"Slack", Webhook, "hooks slack", "services", 2, false},
	{"Slack", Webhook, "hooks slack", "workflows", 3, false},
	{"Slack", Webhook, "hooks slack", "triggers", 2, false},
	{"Slack", Webhook, "hooks slack", "commands", 2, false},
	{"Slack", Webhook, "hooks slack", "actions", 2, false},
	{"Slack", Webhook, "hooks slack", "app", 2, false},
	{"Discord", Webhook, "discord", "webhooks", 1, true},
	{"Discord", Webhook, "discord", "interactions", 1, true},
	{"Teams", Webhook, "", "incomingwebhook", 0, false},
	{"Zapier", Webhook, "zapier", "catch", 0, false},
	{"Tines", Webhook, "tines", "webhook", 0, false},
	{"IFTTT", Webhook, "maker ifttt", "use", 0, false},
	{"IFTTT", Webhook, "maker ifttt", "key", 0, false},
	{"Mattermost", Webhook, "mattermost", "hooks", 0, true},
	{"PagerDuty", Webhook, "events pagerduty", "integration", 0, true},
	{"Alchemy", Token, "g. alchemy", "v2", 0, true},
	{"Infura", Token, "infura", "v3", 0, true},
}

func (k *keyPath) serves(host, pathBefore string) bool {
	for word := range strings.FieldsSeq(k.hostWords) {
		if !strings.Contains(strings.ToLower(host), word) {
			return false
		}
	}
	return !strings.Contains(pathBefore, "/docs/")
}

// keywordKind says what a random-looking segment is, on any host, after a segment with this word.
func keywordKind(word string) (Kind, bool) {
	switch word {
	case "hook", "hooks", "webhook", "webhooks":
		return Webhook, true
	case "reset", "resetpassword", "passwordreset", "password", "recover", "recovery", "forgot",
		"invite", "invites", "invitation", "invitations", "magic", "magiclink", "signin", "login",
		"verify", "verification", "confirm", "confirmation", "activate", "activation":
		return OneTimeLink, true
	case "token", "apikey", "secret":
		return Token, true
	}
	return 0, false
}

// findInRoutes looks at the paths that stand in a query or a fragment: "#/reset/<token>".
func (s *scan) findInRoutes() {
	for end := fieldEnd(s.text, 0); end < len(s.text); {
		start := end + 1
		end = fieldEnd(s.text, start)
		route := s.text[start:end]
		route = route[:nextURL(route, 0)]
		if slash := strings.IndexByte(route, '/'); slash >= 0 {
			path := weburl.Span{Start: strings.LastIndexByte(route[:slash], '=') + 1, End: len(route)}
			s.findInPath(&weburl.Parts{Text: route, Path: path}, start)
		}
	}
}

// hostOf returns the host that a path is on, also if the path stands alone, as in a log, or behind
// a proxy's address.
func hostOf(p *weburl.Parts, path string) string {
	switch host := p.Host.Of(p.Text); {
	case host == "" && strings.HasPrefix(path, "/services/T"), strings.Contains(path, "hooks.slack.com/"):
		return "hooks.slack.com"
	case host == "" && strings.HasPrefix(path, "/api/webhooks/"), strings.Contains(path, "discord.com/api/"):
		return "discord.com"
	default:
		return host
	}
}

// findInPath marks the secret segments of p, which starts at the given offset.
func (s *scan) findInPath(p *weburl.Parts, offset int) {
	if p.Path.Len() < len("/use/x") {
		return
	}
	path := strings.ReplaceAll(p.Path.Of(p.Text), `\`, "/")
	offset += p.Path.Start
	var (
		kind     Kind
		within   int  // segments for which the last keyword still counts
		expected bool // that keyword is seldom followed by anything but a secret
		buffer   [32]byte
	)
	for field := range weburl.Fields(path, weburl.Span{End: len(path)}, '/') {
		segment := field.Of(path)
		switch {
		case segment == "" || segment == ".":
			continue
		case within > 0 && (looksRandom(segment) || expected && mayBeRandom(segment)) && !isFileName(segment):
			s.mark(Mark{Span: weburl.Span{Start: offset + field.Start, End: offset + field.End}, Kind: kind})
			continue
		case slices.Contains([]string{"commit", "blob", "tree", "raw"}, segment):
			within = 0
		}
		if within--; len(segment) > len(buffer) {
			continue
		}
		word := foldName(buffer[:0], segment)
		for i := range keyPaths {
			if k := &keyPaths[i]; k.keyword == string(word) && k.serves(hostOf(p, path[:min(len(path), 256)]), path[:min(field.Start, 64)]) {
				s.markKey(k, weburl.Span{Start: offset + field.End, End: offset + len(path)})
				return
			}
		}
		if announced, ok := segmentKind(segment, string(word)); ok {
			kind, within = announced, 2
			expected = kind != OneTimeLink || bytes.Contains(word, []byte("reset")) || bytes.HasPrefix(word, []byte("invit"))
		}
	}
}

// segmentKind also knows "reset-password" and "verify_email", but not the title of an article.
func segmentKind(segment, folded string) (Kind, bool) {
	if kind, ok := keywordKind(folded); ok || len(segment)-len(folded) > 2 || len(segment) == len(folded) {
		return kind, ok
	}
	for word := range strings.FieldsFuncSeq(segment, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		if kind, ok := keywordKind(strings.ToLower(word)); ok {
			return kind, true
		}
	}
	return 0, false
}

func isFileName(segment string) bool {
	dot := strings.LastIndexByte(segment, '.')
	return dot > 0 && len(segment)-dot <= len(".html") && ascii.Skip(segment, dot+1, ascii.IsLower) == len(segment)
}

// markKey hides what follows the IDs in rest, or the last segment if there are too few.
func (s *scan) markKey(k *keyPath, rest weburl.Span) {
	secret, ids := weburl.Span{}, 0
	for field := range weburl.Fields(s.text, rest, '/') {
		switch segment := field.Of(s.text); {
		case segment == "" || segment == ".":
		case ids <= k.ids:
			secret = field
			if ids++; len(segment) >= 20 && looksRandom(segment) {
				ids = k.ids + 1 // too long for an ID
			}
		case !k.single || looksRandom(segment):
			secret.End = field.End
		}
	}
	if ids > k.ids || !isDigits(secret.Of(s.text)) {
		s.mark(Mark{Span: secret, Kind: k.kind, Detail: k.service})
	}
}
