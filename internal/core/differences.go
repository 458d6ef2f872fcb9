package core

import (
	"cmp"
	"slices"
	"strings"

	"example.com/urlbot/internal/core/connstr"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
)

// A part is a named piece of a URL, with its secrets and as it is shown. It may be repeated.
type part struct {
	name         string
	whole, shown []string
}

type parts struct {
	list  []*part
	named map[string]*part
}

func (p *parts) add(name, whole, shown string) {
	if p.named[name] == nil {
		p.named[name] = &part{name: name}
		p.list = append(p.list, p.named[name])
	}
	p.named[name].whole, p.named[name].shown = append(p.named[name].whole, whole), append(p.named[name].shown, shown)
}

func (p *part) String() string {
	if len(p.shown) > 1 {
		return `"` + strings.Join(p.shown, `", then "`) + `"`
	}
	return strings.Join(p.shown, "")
}

// urlParts returns the parts as they are written, or else normalised and with each parameter.
func urlParts(s *rules.Subject, asWritten bool) parts {
	all, p, text, spell := parts{named: map[string]*part{}}, s.Written, s.Text, func(s string) string { return s }
	if !asWritten {
		p, text, spell = weburl.Split(s.URL.Href), s.Href, weburl.NormalEscapes
	}
	spans := [...]weburl.Span{p.Scheme, p.User, p.Password, p.Host, p.Port, p.Path, p.Fragment, p.Query}
	for i, name := range [...]string{"scheme", "user", "password", "host", "port", "path", "fragment", "query"} {
		if isEmpty := spans[i].Len() == 0; isEmpty && (name == "query" && p.HasQuery || name == "fragment" && p.HasFragment) {
			all.add(name, "(empty)", "(empty)")
		} else {
			all.add(name, spell(spans[i].Of(p.Text)), spell(text.Part(spans[i])))
		}
	}
	for name, value := range weburl.Pairs(p.Text, p.Query) {
		if !asWritten {
			all.add("param "+weburl.DecodeForm(text.Part(name)), weburl.DecodeForm(value.Of(p.Text)), weburl.DecodeForm(text.Part(value)))
		}
	}
	return all
}

func connectionParts(s *rules.Subject) parts {
	all, masked := parts{named: map[string]*part{}}, secret.Mask(s.Written.Text, s.Marks)
	fields := func(show func(weburl.Span) string) []weburl.Param {
		return cmp.Or(connstr.Parse(masked, s.URL != nil, show), &connstr.Connection{}).Fields()
	}
	whole := fields(func(span weburl.Span) string { return span.Of(s.Written.Text) })
	for i, field := range fields(s.Text.Part) {
		all.add(field.Name, whole[min(i, len(whole)-1)].Value, field.Value)
	}
	return all
}

// differences compares the parts with their secrets, and shows them without.
func differences(a, b parts) (found []Difference) {
	for _, p := range slices.Concat(a.list, slices.DeleteFunc(b.list, func(p *part) bool { return a.named[p.name] != nil })) {
		x, y := cmp.Or(a.named[p.name], &part{}), cmp.Or(b.named[p.name], &part{})
		if slices.Equal(x.whole, y.whole) {
			continue
		}
		if n := len(found); n > 0 && found[n-1].Part == "query" { // its parameters say it better
			found = found[:n-1]
		}
		found = append(found, Difference{Part: p.name, A: x.String(), B: y.String(), Hidden: x.String() == y.String()})
	}
	return found
}
