package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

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

func (p *parts) get(name string) string {
	if values := p.values[name]; len(values) > 1 {
		return `"` + strings.Join(values, `", then "`) + `"`
	}
	return strings.Join(p.values[name], "")
}

func writtenParts(text string) *parts {
	split, p := weburl.Split(text), &parts{}
	spans := [...]weburl.Span{split.Scheme, split.User, split.Password, split.Host, split.Port, split.Path, split.Fragment, split.Query}
	for i, name := range [...]string{"scheme", "user", "password", "host", "port", "path", "fragment", "query"} {
		p.add(name, spans[i].Of(text))
	}
	if split.HasFragment && split.Fragment.Len() == 0 {
		p.values["fragment"][0] = "(empty)"
	}
	if split.HasQuery && split.Query.Len() == 0 {
		p.values["query"][0] = "(empty)"
	}
	return p
}

func parsedParts(u *weburl.URL) *parts {
	p := writtenParts(normalEscapes(u.Href))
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
		if slices.Equal(a.values[name], b.values[name]) {
			continue
		}
		if name == "query" {
			query = len(found)
		}
		found = append(found, Difference{Part: name, A: x, B: y, Hidden: strings.Contains(x, redact.Placeholder) && x == y})
	}
	if query >= 0 && query < len(found)-1 {
		found = slices.Delete(found, query, query+1) // its parameters say it better
	}
	return found
}
