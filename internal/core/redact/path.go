package redact

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

// A webhook's path is its secret: past a keyword and some IDs, it is hidden.
type webhook struct {
	service string
	host    string // part of the host, so that a defanged or damaged one matches too
	keyword string
	ids     int
}

var webhooks = []webhook{
	{"Slack", "slack", "services", 2},
	{"Slack", "slack", "workflows", 3},
	{"Slack", "slack", "triggers", 2},
	{"Slack", "slack", "commands", 2},
	{"Slack", "slack", "actions", 2},
	{"Slack", "slack", "app", 2},
	{"Discord", "discord", "webhooks", 1},
	{"Discord", "discord", "interactions", 1},
	{"Teams", "", "incomingwebhook", 0},
	{"Zapier", "zapier", "catch", 0},
	{"Tines", "tines", "webhook", 0},
	{"IFTTT", "maker", "use", 0},
	{"IFTTT", "maker", "key", 0},
}

func (w *webhook) serves(host, path string) bool {
	switch w.service {
	case "Slack":
		return strings.HasPrefix(host, "hooks") && strings.Contains(host, w.host)
	case "Discord":
		return strings.Contains(host, w.host) && strings.Contains(strings.ToLower(path), "api")
	case "IFTTT":
		return strings.HasPrefix(host, w.host) && strings.Contains(host, "ifttt")
	default:
		return strings.Contains(host, w.host)
	}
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

// findInPath marks the secret segments of p, which starts at the given offset.
func (s *scan) findInPath(p *weburl.Parts, offset int) {
	if p.Path.Len() < len("/use/x") {
		return
	}
	path := strings.ReplaceAll(p.Path.Of(p.Text), `\`, "/")
	offset += p.Path.Start
	var (
		kind   Kind
		within int // segments for which the last keyword still counts
		buffer [32]byte
	)
	for field := range weburl.Fields(path, weburl.Span{End: len(path)}, '/') {
		segment := field.Of(path)
		switch {
		case segment == "" || segment == ".":
			continue
		case within > 0 && looksRandom(segment) && !isFileName(segment):
			s.mark(Mark{Span: weburl.Span{Start: offset + field.Start, End: offset + field.End}, Kind: kind})
			continue
		case slices.Contains([]string{"commit", "blob", "tree", "raw"}, segment):
			within = 0
		}
		if within--; len(segment) > len(buffer) {
			continue
		}
		word := foldName(buffer[:0], segment)
		for i := range webhooks {
			if w := &webhooks[i]; w.keyword == string(word) && w.serves(strings.ToLower(p.Host.Of(p.Text)), path[:field.Start]) {
				s.markWebhook(w, weburl.Span{Start: offset + field.End, End: offset + len(path)})
				return
			}
		}
		if k, ok := segmentKind(segment, string(word)); ok {
			kind, within = k, 2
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
	return dot > 0 && len(segment)-dot <= len(".html") && runEnd(segment, dot+1, isLower) == len(segment)
}

// markWebhook hides what follows the IDs in rest, or the last segment if there are too few.
func (s *scan) markWebhook(w *webhook, rest weburl.Span) {
	secret, ids := weburl.Span{}, 0
	for field := range weburl.Fields(s.text, rest, '/') {
		switch {
		case field.Len() == 0 || field.Of(s.text) == ".":
		case ids <= w.ids:
			secret = field
			if ids++; looksRandom(field.Of(s.text)) && field.Len() >= 20 {
				ids = w.ids + 1
			}
		case w.service != "Discord" || looksRandom(field.Of(s.text)): // "/slack" or "/messages/1" may follow
			secret.End = field.End
		}
	}
	if ids > w.ids || !isDigits(secret.Of(s.text)) {
		s.mark(Mark{Span: secret, Kind: Webhook, Detail: w.service})
	}
}
