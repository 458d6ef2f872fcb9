package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/secret"
	"example.com/urlbot/internal/core/value"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document"
)

// Decoded is text that was percent-decoded once.
type Decoded struct {
	Text        string          `json:"text"`
	PlusAsSpace string          `json:"plus_as_space,omitempty"` // the other reading, if the part is unknown and it differs
	ReadingOnly bool            `json:"reading_only,omitempty"`  // decoding changed the structure: Text is not the same URL
	Hidden      bool            `json:"hidden,omitempty"`        // Text has "[hidden]" in place of something
	Error       string          `json:"error,omitempty"`
	Findings    []rules.Finding `json:"findings,omitempty"`
}

// Decode percent-decodes text once. part is "path" or "query", which says what "+" means, or ""
// to tell from the text.
func (c *Checker) Decode(text, part string, view secret.View) Decoded {
	if len(text) > weburl.MaxLength {
		return Decoded{Error: "the text is longer than the limit of 64 KiB"}
	}
	text = weburl.EscapeInvalid(text)
	s := c.newReader(Options{View: view}).readText(text, part)
	p := &s.Written
	spaced := text[:p.Query.Start] + strings.ReplaceAll(p.Query.Of(text), "+", " ") + text[p.Query.End:]
	result := Decoded{Findings: rules.Run(s), Hidden: s.Text.Hides(weburl.Span{End: len(text)}), ReadingOnly: changesStructure(p)}
	verdictOf(result.Findings)
	result.Text = weburl.Decode(s.Text.Respell(spaced, func(span weburl.Span) weburl.Span { return span }).String())
	if other := weburl.DecodeForm(s.Text.String()); part == "" && !isWholeURL(p) && !p.HasQuery && other != result.Text {
		result.PlusAsSpace = other
	}
	return result
}

// readText marks and redacts any text.
func (r *reader) readText(text, part string) *rules.Subject {
	s := &rules.Subject{Env: r.env, View: r.View, Written: partsToDecode(text, part), Marks: r.Find(text)}
	s.Marks = append(s.Marks, r.walk(s, new(r.Text(text)), s.Marks, 0)...)
	for f := range r.find([]document.Piece{{Text: text, Argument: true}}) { // a link's scheme may say more
		inText := func(span weburl.Span) weburl.Span { return f.Text.Source(span).Shift(f.Start) }
		s.Marks = append(s.Marks, secret.Move(r.readFound(&f).Marks, inText)...)
	}
	for i := range s.Marks {
		s.Marks[i].Reported = false // no URL inside is reported here
	}
	secret.Sort(s.Marks)
	s.Redact()
	return s
}

// redact returns a name or a label as it may be shown. What is too long to be read is hidden.
func (r *reader) redact(text string) string {
	if len(text) > weburl.MaxLength {
		return secret.Hidden
	}
	apart := reader{Options: Options{View: r.View}, Finder: r.Finder, env: r.env, Decoder: value.Decoder{Budget: baseBudget}}
	return apart.readText(weburl.EscapeInvalid(text), "path").Text.String()
}

func isWholeURL(p *weburl.Parts) bool { return p.HasAuthority || strings.HasPrefix(p.Text, "/") }

// partsToDecode says which part of a URL each byte of text is in.
func partsToDecode(text, part string) weburl.Parts {
	all := weburl.Span{End: len(text)}
	switch p := weburl.Split(text); {
	case part == "query":
		return weburl.Parts{Text: text, Query: all, HasQuery: true}
	case part == "" && (isWholeURL(&p) || strings.Contains(p.Query.Of(text), "=")):
		return p
	case part == "" && strings.Contains(weburl.Unescape(text), "://"):
		// An encoded URL: its delimiters are meant to come out.
		return weburl.Parts{Text: text, Fragment: all, HasFragment: true}
	default:
		return weburl.Parts{Text: text, Path: all}
	}
}

// changesStructure reports whether decoding turns an escape into a delimiter of its part.
func changesStructure(p *weburl.Parts) bool {
	has := func(part weburl.Span, escapes ...string) bool {
		written := strings.ToUpper(part.Of(p.Text))
		return slices.ContainsFunc(escapes, func(escape string) bool { return strings.Contains(written, escape) })
	}
	return has(weburl.Span{End: p.Path.End}, "%2F", "%3F", "%23", "%5C") || // "/", "?", "#", "\"
		has(weburl.Span{End: p.Path.Start}, "%40", "%3A") || // "@", ":"
		has(p.Query, "%26", "%23") || has(p.Path, "=") && has(p.Path, "%26") // "&", "#"
}
