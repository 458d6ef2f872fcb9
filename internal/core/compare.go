package core

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

// Compare says how alike two URLs are. If a holds a redirect_uri, that is compared with b too.
func (c *Checker) Compare(a, b string) Comparison {
	reader := c.newReader("")
	x, y := reader.readOperand(a), reader.readOperand(b)
	result := compare(x, y)
	for _, side := range [...]struct {
		name string
		operand
	}{{"A", x}, {"B", y}} {
		link := c.describe(side.reading, nil)
		result.Findings = append(result.Findings, link.warnings()...)
		if link.URL == nil && result.Error == "" {
			result.Error = side.name + " does not parse: " + link.Error
		}
	}
	sortFindings(result.Findings)

	if x.url == nil {
		return result
	}
	if uri, ok := x.url.Param("redirect_uri"); ok && uri != "" {
		if redacted, _ := x.show().param("redirect_uri"); redacted != "" && (redacted == uri || strings.Contains(redacted, "/")) {
			result.RedirectURI = new(compare(reader.readOperand(uri), y))
		}
	}
	return result
}

func (s shown) param(name string) (string, bool) {
	if s.url == nil {
		return "", false
	}
	return s.url.Param(name)
}

// An operand is one side of a comparison.
type operand struct {
	typed string // with its secrets
	*reading
}

func (rd *reader) readOperand(text string) operand {
	text = weburl.EscapeInvalid(text)
	whole := extract.Link{Raw: text, Text: text}
	for found := range Typed(text).links() {
		if strings.TrimSpace(text) != found.Raw && weburl.Split(text).HasAuthority {
			break // what prose would trim may be the very difference
		}
		whole = found
		break
	}
	if strings.TrimSpace(text) == whole.Raw && len(whole.Repairs) == 0 {
		whole = extract.Link{Raw: text, Text: text} // so may a space at the end
	}
	return operand{whole.Raw, rd.readFound(&whole)}
}

func compare(a, b operand) Comparison {
	result := Comparison{A: a.input, B: b.input, Identical: a.typed == b.typed}
	if !result.Identical {
		result.FirstDifference = new(firstDifference(a, b))
	}
	shownA, shownB := a.show(), b.show()
	if shownA.url == nil || shownB.url == nil {
		return result
	}

	x, y := a.url, b.url
	result.Equivalent = normalEscapes(x.Href) == normalEscapes(y.Href)
	result.SameOrigin = x.Origin != nil && y.Origin != nil && *x.Origin == *y.Origin
	result.SameSite = x.Scheme == y.Scheme && x.Host != nil && y.Host != nil && x.Host.Site() == y.Host.Site()
	if result.Equivalent {
		result.Differences = differences(writtenParts(a.text), writtenParts(b.text), writtenParts(shownA.text), writtenParts(shownB.text))
	} else {
		result.Differences = differences(parsedParts(x), parsedParts(y), parsedParts(shownA.url), parsedParts(shownB.url))
	}
	return result
}

// firstDifference counts in the redacted text. A difference inside a secret is put at the secret's
// start, so that the position tells nothing about it.
func firstDifference(a, b operand) int {
	x, y := a.input, b.input
	typedX, typedY := a.typed, b.typed
	shared := 0
	for {
		visible, afterX, hasSecret := strings.Cut(x, redact.Placeholder)
		n := commonPrefix(visible, y)
		shared += utf8.RuneCountInString(visible[:n])
		afterY, bothHidden := strings.CutPrefix(y[n:], redact.Placeholder)
		if n < len(visible) || !hasSecret || !bothHidden || n > len(typedX) || n > len(typedY) {
			return shared
		}
		// Both hide something here. It is the same if the typed texts agree up to what follows it.
		following, _, _ := strings.Cut(afterX, redact.Placeholder)
		typedX, typedY = typedX[n:], typedY[n:]
		length := len(typedX)
		if following != "" {
			length = strings.Index(typedX, following)
		}
		if length < 0 || !strings.HasPrefix(typedY, typedX[:length]) || !strings.HasPrefix(afterY, typedY[length:min(length+1, len(typedY))]) {
			return shared
		}
		shared += len(redact.Placeholder)
		x, y, typedX, typedY = afterX, afterY, typedX[length:], typedY[length:]
	}
}

// commonPrefix returns the length of the whole characters that a and b start with.
func commonPrefix(a, b string) int {
	for i, r := range a {
		if other, _ := utf8.DecodeRuneInString(b[min(i, len(b)):]); other != r {
			return i
		}
	}
	return len(a)
}

// normalEscapes spells escapes as RFC 3986 prefers: none where none is needed, and upper case.
func normalEscapes(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		switch b, ok := weburl.EscapeAt(s, i); {
		case !ok:
			out.WriteByte(s[i])
		case weburl.IsUnreserved(b):
			out.WriteByte(b)
			i += 2
		default:
			out.WriteString(strings.ToUpper(s[i : i+3]))
			i += 2
		}
	}
	return out.String()
}

// parts are the named pieces of a URL, in order.
type parts struct {
	names  []string
	values map[string][]string
}

func (p *parts) add(name, value string) {
	if p.values == nil {
		p.values = map[string][]string{}
	}
	if p.values[name] == nil {
		p.names = append(p.names, name)
	}
	p.values[name] = append(p.values[name], value)
}

func (p *parts) get(name string) string { return strings.Join(p.values[name], ", ") }

func writtenParts(text string) *parts {
	split, p := weburl.Split(text), &parts{}
	spans := [...]weburl.Span{split.Scheme, split.User, split.Password, split.Host, split.Port, split.Path, split.Fragment, split.Query}
	for i, name := range [...]string{"scheme", "user", "password", "host", "port", "path", "fragment", "query"} {
		p.add(name, spans[i].Of(text))
	}
	return p
}

func parsedParts(u *weburl.URL) *parts {
	p := writtenParts(normalEscapes(u.Href))
	if u.Port != nil && u.PortIsDefault {
		p.values["port"] = []string{strconv.Itoa(*u.Port) + " (default)"}
	}
	for _, param := range u.Params {
		p.add("param "+param.Name, param.Value)
	}
	return p
}

// differences compares the parts with their secrets, and shows them without.
func differences(a, b, shownA, shownB *parts) []Difference {
	var found []Difference
	query := -1
	names := shownA.names
	for _, name := range shownB.names {
		if shownA.values[name] == nil {
			names = append(names, name)
		}
	}
	for _, name := range names {
		x, y := shownA.get(name), shownB.get(name)
		bothDefault := name == "port" && strings.HasSuffix(x, ")") && strings.HasSuffix(y, ")")
		if bothDefault || a.get(name) == b.get(name) && len(a.values[name]) == len(b.values[name]) {
			continue
		}
		if name == "query" {
			query = len(found)
		}
		found = append(found, Difference{Part: name, A: x, B: y, Hidden: strings.Contains(x, redact.Placeholder) && x == y})
	}
	if query >= 0 && query < len(found)-1 {
		found = append(found[:query], found[query+1:]...) // its parameters say it better
	}
	return found
}
