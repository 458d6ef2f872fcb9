package core

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/core/rewrite"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/weburl"
)

// A Comparison says how alike two URLs are.
type Comparison struct {
	A               string          `json:"a"`
	B               string          `json:"b"`
	Identical       bool            `json:"identical"`                  // byte for byte, as OAuth demands
	FirstDifference *int            `json:"first_difference,omitempty"` // characters that A and B share before it
	Equivalent      bool            `json:"equivalent"`                 // the same once normalised
	SameOrigin      bool            `json:"same_origin"`
	SameSite        bool            `json:"same_site"`
	Differences     []Difference    `json:"differences,omitempty"`
	RedirectURI     *Comparison     `json:"redirect_uri,omitempty"` // A's redirect_uri against B
	Error           string          `json:"error,omitempty"`        // one of them does not parse
	Findings        []rules.Finding `json:"findings,omitempty"`     // those above a note, of either
}

// A Difference is one part in which two URLs differ.
type Difference struct {
	Part   string `json:"part"` // "host", "path", "param next"…
	A      string `json:"a"`
	B      string `json:"b"`
	Hidden bool   `json:"hidden,omitempty"` // they differ in a secret
}

// Compare says how alike two URLs are. If a holds a redirect_uri, that is compared with b too.
func (c *Checker) Compare(a, b string, view secret.View) Comparison {
	r := c.newReader(Options{View: view})
	x, y := r.readOperand(a, nil), r.readOperand(b, nil)
	result := compare(x, y)
	result.Findings = slices.Concat(x.link.warnings(), y.link.warnings())
	verdictOf(result.Findings)
	switch {
	case !x.parses():
		result.Error = "A does not parse: " + x.link.Error
	case !y.parses():
		result.Error = "B does not parse: " + y.link.Error
	}
	// Two requests are compared with each other, and a request with its callback.
	if uri, shown := x.redirectURI(); uri != "" {
		if other, _ := y.redirectURI(); other == "" {
			result.RedirectURI = new(compare(r.readOperand(uri, shown), y))
		}
	}
	return result
}

// An operand is one side of a comparison.
type operand struct {
	*rules.Subject
	typed string // with its secrets
	input secret.Text
	link  Link
}

func (o *operand) parses() bool { return o.URL != nil || o.link.Connection != nil }

// redirectURI returns the parameter's value, and the marks that its surroundings put on it.
func (o *operand) redirectURI() (string, []secret.Mark) {
	for name, span := range weburl.Pairs(o.Written.Text, o.Written.Query) {
		if value := (rewrite.Text{S: span.Of(o.Written.Text)}); o.URL != nil && name.Of(o.Written.Text) == "redirect_uri" {
			value.Unescape('%', rewrite.Hex)
			value.Strip()
			return value.S, secret.Move(secret.Take(new(o.Marks), span), value.Result)
		}
	}
	return "", nil
}

// readOperand trims nothing, as a final dot or space may be the very difference. Only a link that
// needs repair, or stands in markup, is taken as it is found.
func (r *reader) readOperand(text string, marks []secret.Mark) operand {
	if marks == nil {
		text = weburl.EscapeInvalid(text)
	}
	f, count := r.onlyLinkIn(text)
	needsFinding := len(f.Repairs) > 0 && f.Raw == strings.TrimSpace(text) || !weburl.Split(weburl.Strip(text)).HasAuthority
	if count != 1 || !needsFinding || marks != nil {
		f = foundAs(text)
		f.marks = append(r.Find(text), marks...)
	}
	s := r.readFound(&f)
	return operand{s, f.Raw, r.input(s, &f), r.link(s, &f)}
}

func compare(a, b operand) Comparison {
	result := Comparison{A: a.link.Input, B: b.link.Input, Identical: a.typed == b.typed}
	if !result.Identical {
		n := 0
		for _, r := range a.typed {
			if !strings.HasPrefix(b.typed[n:], string(r)) {
				break
			}
			n += utf8.RuneLen(r)
		}
		// A difference inside a secret is put at its start, so that the position tells nothing about it.
		result.FirstDifference = new(min(utf8.RuneCountInString(a.input.Before(n)), utf8.RuneCountInString(b.input.Before(n))))
	}
	switch x, y := a.URL, b.URL; {
	case a.link.Connection != nil && b.link.Connection != nil:
		result.Differences = differences(connectionParts(a.Subject), connectionParts(b.Subject))
	case x != nil && y != nil:
		result.Equivalent = weburl.NormalEscapes(x.Href) == weburl.NormalEscapes(y.Href)
		result.SameOrigin = x.Origin != nil && y.Origin != nil && *x.Origin == *y.Origin
		result.SameSite = x.Scheme == y.Scheme && x.Host != nil && y.Host != nil && x.Host.Site() == y.Host.Site()
		result.Differences = differences(urlParts(a.Subject, result.Equivalent), urlParts(b.Subject, result.Equivalent))
	}
	return result
}
