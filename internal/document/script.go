package document

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// A script is JavaScript whose strings are being worked out. Nothing is run: it knows literals,
// variables, "+" and the decoders that lures use, and passes over all else.
type script struct {
	text      string
	pos       int
	variables map[string]string
	joined    map[string]bool // the strings that were made into others
	budget    int             // how many more bytes it may make
	isOpaque  bool            // it decodes something that could not be worked out
}

var (
	decoder    = table.Regexp(`(^|\.)(atob|unescape|fromCharCode|decrypt)$|^_0x`)
	sink       = table.Regexp(`\b(eval|Function|write|writeln)\s*\(|location|innerHTML|Blob|_0x`)
	escape     = table.Regexp(`(?s)\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|u\{[[:xdigit:]]+\}|[0-3][0-7]{2}|.)|\$\{\w+\}`)
	assignment = table.Regexp(`^\+?=[^=]`)
	trim       = table.Regexp(`^\.(trim|toString)\(\)`)
	reshapes   = table.Regexp(`^\.(replace|split|substr|slice|concat)`)
	replace    = table.Regexp(`^\.(replace|replaceAll|split)\(\s*(?:["']([^"']+)["']|/((?:[^/\\\n]|\\.)+)/(\w*))\s*(?:,|\)\.join\()\s*["']([^"']*)["']\s*\)`)
	reverse    = table.Regexp(`^\.split\(["']{2}\)\.reverse\(\)\.join\(["']{2}\)`)
)

// readScript returns the strings and comments of a script. isOpaque says that it decodes something
// in a way that was not followed, and may run that or go there.
func readScript(text string) (texts []string, isOpaque bool) {
	s := script{text: text, variables: map[string]string{}, joined: map[string]bool{}, budget: min(8*len(text)+1<<16, 64<<20)}
	for target := ""; s.skipSpace() < len(text) && s.budget >= 0; {
		if len(texts) == maxPieces {
			return texts, true
		}
		start := s.pos
		if value, ok := s.sum(0); ok {
			texts, s.variables[target], target = append(texts, value), value, ""
			continue
		}
		s.pos = start
		switch name := s.name(); {
		case strings.HasPrefix(text[start:], "//"): // a comment, or a URL if a quote in a pattern has misled us
			s.pos = ascii.Skip(text, start, func(c byte) bool { return !ascii.In(c, "\n\"'") })
			texts = append(texts, text[ascii.SkipBack(text, 0, start, func(c byte) bool { return ascii.IsLetter(c) || c == ':' }):s.pos])
		case name == "":
			target, s.pos = "", s.pos+1
		case s.take("=") && !s.take("="):
			target = name
		case s.take("+="):
			more, _ := s.sum(0)
			s.variables[name] = s.join(s.variables[name], more)
			texts = append(texts, s.variables[name])
		default:
			s.isOpaque = s.isOpaque || decoder().MatchString(name)
		}
	}
	// "https://exam" is no link once it is joined to "ple.com", but "https://example.com" may still be used alone.
	return slices.DeleteFunc(texts, func(t string) bool { return s.joined[t] && new(weburl.Split(t)).RealHost() == nil }),
		s.budget < 0 || s.isOpaque && sink().MatchString(text)
}

func (s *script) skipSpace() int {
	s.pos = ascii.Skip(s.text, s.pos, func(c byte) bool { return c <= ' ' })
	return s.pos
}

func (s *script) take(token string) bool {
	ok := strings.HasPrefix(s.text[s.skipSpace():], token)
	if ok {
		s.pos += len(token)
	}
	return ok
}

// name reads "a", "window.atob" or a number.
func (s *script) name() string {
	start := s.skipSpace()
	s.pos = ascii.Skip(s.text, start, func(c byte) bool { return ascii.IsAlnum(c) || ascii.In(c, "_$.") })
	return s.text[start:s.pos]
}

func (s *script) join(parts ...string) string {
	for _, part := range parts {
		if s.budget -= len(part) + 1; s.budget < 0 {
			return ""
		}
		s.joined[part] = true
	}
	whole := strings.Join(parts, "")
	delete(s.joined, whole)
	return whole
}

// sum reads terms that "+" joins, for as long as they are known.
func (s *script) sum(depth int) (string, bool) {
	var parts []string
	for end := s.pos; parts == nil || s.take("+"); end = s.pos {
		part, ok := s.term(depth + 1)
		if !ok {
			s.pos = end
			break
		}
		part = s.methods(part)
		parts = append(parts, part)
	}
	if len(parts) == 1 {
		return parts[0], true
	}
	return s.join(parts...), parts != nil
}

// methods applies the calls that follow a string. An address that is changed in any other way is
// not understood.
func (s *script) methods(value string) string {
	for ascii.At(s.text, s.pos) == '.' {
		rest, changed := s.text[s.pos:], value
		call := cmp.Or(reverse().FindString(rest), trim().FindString(rest))
		switch m := replace().FindStringSubmatch(rest); {
		case strings.Contains(call, "reverse"):
			runes := []rune(value)
			slices.Reverse(runes)
			changed = string(runes)
		case call != "":
		case m != nil:
			call, changed = m[0], s.replace(value, m)
		default:
			s.isOpaque = s.isOpaque || strings.Contains(value, "//") && reshapes().MatchString(rest)
			return value
		}
		if s.pos += len(call); changed != value {
			s.joined[value], value = true, changed
		}
	}
	return value
}

// replace applies what the pattern of that name has matched.
func (s *script) replace(value string, m []string) string {
	old, with := cmp.Or(m[3], regexp.QuoteMeta(s.unescape(m[2]))), s.unescape(m[5])
	pattern, err := regexp.Compile(old)
	if s.budget -= (len(value) + 64) * (1 + len(with) + len(old)/8); err != nil || s.budget < 0 {
		s.isOpaque = true
		return value
	}
	if at := pattern.FindStringIndex(value); at != nil && m[1] == "replace" && !strings.Contains(m[4], "g") {
		return value[:at[0]] + with + value[at[1]:]
	}
	return pattern.ReplaceAllLiteralString(value, with)
}

func (s *script) term(depth int) (string, bool) {
	const deepest = 8
	switch c := ascii.At(s.text, s.skipSpace()); {
	case ascii.In(c, "\"'`"):
		return s.literal(c), true
	case depth > deepest:
		return "", false
	case s.take("["):
		return s.array(depth)
	}
	name := s.name()
	if !s.take("(") {
		value, ok := s.variables[name]
		if !ok || name == "" || assignment().MatchString(s.text[s.pos:]) {
			return "", false
		}
		s.budget -= len(value)
		return value, s.budget >= 0
	}
	name = name[strings.LastIndexByte(name, '.')+1:]
	if name == "fromCharCode" {
		return s.characters()
	}
	value, ok := s.sum(depth)
	if !ok || !s.take(")") {
		return "", false
	}
	switch name {
	case "atob":
		data, _ := decodeBase64([]byte(value))
		s.joined[value] = true
		return string(data), true
	case "unescape", "decodeURI", "decodeURIComponent":
		s.joined[value] = true
		return s.unescape(strings.ReplaceAll(weburl.Unescape(value), "%u", `\u`)), true
	default:
		return value, name == "" || name == "escape"
	}
}

// array reads the rest of ["a", "b"].join("").
func (s *script) array(depth int) (string, bool) {
	var parts []string
	for part, ok := s.sum(depth); ok; part, ok = s.sum(depth) {
		parts = append(parts, part)
		s.take(",")
	}
	if !s.take("]") || !s.take(".join(") {
		return "", false
	}
	separator, ok := s.sum(depth)
	if s.budget -= len(parts) * len(separator); !ok || !s.take(")") || s.budget < 0 {
		return "", false
	}
	return strings.Join(parts, separator), true
}

// characters reads the rest of String.fromCharCode(104, 116).
func (s *script) characters() (string, bool) {
	var text []rune
	for more := true; more; more = s.take(",") {
		code, err := strconv.ParseInt(s.name(), 0, 32)
		if err != nil {
			return "", false
		}
		text = append(text, rune(code))
	}
	return string(text), s.take(")")
}

// literal reads a string. One that is never closed ends with its line.
func (s *script) literal(quote byte) string {
	start := s.pos + 1
	end := start
	for ; end < len(s.text) && s.text[end] != quote && (s.text[end] != '\n' || quote == '`'); end++ {
		if s.text[end] == '\\' {
			end++
		}
	}
	s.pos = min(end+1, len(s.text))
	return s.unescape(s.text[start:min(end, len(s.text))])
}

func (s *script) unescape(text string) string {
	if !strings.ContainsAny(text, `\$`) {
		return text
	}
	return escape().ReplaceAllStringFunc(text, func(e string) string {
		if value, ok := s.variables[strings.Trim(e, "${}")]; e[0] == '$' && ok {
			return s.join(value, "")
		} else if code, err := strconv.ParseInt(strings.Trim(e[2:], "{}"), 16, 32); err == nil && e[1] == 'u' {
			return string(rune(code))
		} else if r, _, _, err := strconv.UnquoteChar(e, 0); err == nil && e[0] == '\\' {
			return string(r)
		}
		return strings.TrimPrefix(e, `\`)
	})
}
