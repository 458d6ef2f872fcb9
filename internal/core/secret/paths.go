package secret

import (
	_ "embed"
	"strconv"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// A pathRule is a row of paths.txt.
type pathRule struct {
	near       []string
	skip, take int
	bar        bar
	kind       Kind
	issuer     string
}

//go:embed paths.txt
var pathTable string

var pathRules = func() map[string][]pathRule {
	rules := map[string][]pathRule{}
	for row := range table.Rows(pathTable) {
		rule := pathRule{near: nearWords(row[1]), bar: bar(row[4]), kind: Kind(row[5]), issuer: strings.TrimPrefix(row[6], "-")}
		rule.skip, _ = strconv.Atoi(row[2])
		rule.take, _ = strconv.Atoi(row[3])
		for word := range strings.FieldsSeq(row[0]) {
			rules[word] = append(rules[word], rule)
		}
	}
	return rules
}()

var endsSegment = ascii.Set("/\\#?&\"'<>|),`")

func isSegmentByte(c byte) bool { return c > ' ' && !endsSegment[c] }

// findInPaths marks the secret segments of any path: a URL's, a route's after "#", or a log's.
func (s *scan) findInPaths() {
	var rule pathRule // the last one that applied, and what is left of it
	for i := ascii.Next(s.text, 0, '/'); i < len(s.text); {
		span := weburl.Between(i+1, ascii.Skip(s.text, i+1, isSegmentByte))
		switch segment := span.Of(s.text); {
		case segment == "" || segment == "." || segment == "!":
		case rule.skip > 0 && (len(segment) < 20 || !looksRandom(segment)): // or it is too long for an ID
			rule.skip--
		case rule.take > 1 && rule.bar == anyValue: // all the rest is one secret
			span.End = ascii.Skip(s.text, span.End, func(c byte) bool { return isSegmentByte(c) || c == '/' })
			s.mark(rule.kind, weburl.Between(span.Start, len(strings.TrimRight(s.text[:span.End], "/")))).Issuer = rule.issuer
			rule.take = 0
		case rule.take > 0 && (rule.bar == anyValue || rule.bar.isMetBy(segment) && !numberOrFile().MatchString(segment)):
			m := s.mark(rule.kind, span)
			m.Issuer, m.Guessed = rule.issuer, rule.bar != anyValue
			rule.take--
		default:
			if rule.take--; span.End+1 < len(s.text) {
				s.applyPathRule(&rule, span)
			}
		}
		if i = span.End; !ascii.In(ascii.At(s.text, i), `/\#`) {
			rule, i = pathRule{}, ascii.Next(s.text, i, '/')
		}
	}
}

// applyPathRule sets rule to that of a segment, if it has one. It knows "reset-password" and
// "verify_email", but not the words of a host or of an article's title.
func (s *scan) applyPathRule(rule *pathRule, span weburl.Span) {
	var buffer [32]byte
	segment := span.Of(s.text)
	if len(segment) > len(buffer) {
		return
	}
	try := func(word []byte) bool {
		for _, r := range pathRules[string(word)] {
			if s.isNear(r.near, span.Start, true) {
				*rule = r
				return true
			}
		}
		return false
	}
	folded := ascii.Fold(buffer[:0], weburl.Unescape(segment))
	if marks := len(segment) - len(folded); try(folded) || marks == 0 || marks > 2 || ascii.At(s.text, span.Start-2) == '/' {
		return
	}
	for start, end := 0, 0; start < len(segment); start = end + 1 {
		if end = ascii.Skip(segment, start, ascii.IsAlnum); try(ascii.Fold(buffer[:0], segment[start:end])) {
			return
		}
	}
}

// numberOrFile matches the segments that are no secret, however random.
var numberOrFile = table.Regexp(`^\d+$|\.[a-z]{1,4}$`)
