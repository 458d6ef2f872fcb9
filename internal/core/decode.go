package core

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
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

// DecodeOptions say how to decode.
type DecodeOptions struct {
	Part   string // "path" or "query", which says what "+" means; "" to tell from the text
	Reveal bool   // leave secrets in view; for the command line only
}

// Decode percent-decodes text once.
func (c *Checker) Decode(text string, options DecodeOptions) Decoded {
	if len(text) > weburl.MaxLength {
		return Decoded{Error: "the text is longer than the limit of 64 KiB"}
	}
	text = weburl.EscapeInvalid(text)
	redacted, marks := c.redactText(text)
	subject := &rules.Subject{
		Written: partsToDecode(redacted, options.Part), Now: c.now, Marks: marks, CutOff: rules.CutOffLength(text) > 0,
	}
	result := Decoded{Findings: rules.Run(subject, nil), Hidden: redacted != text && !options.Reveal}
	sortFindings(result.Findings)

	p := subject.Written
	if options.Reveal {
		p = partsToDecode(text, options.Part)
	}
	result.Text = weburl.Decode(p.Text[:p.Query.Start]) + weburl.DecodeForm(p.Query.Of(p.Text)) + weburl.Decode(p.Text[p.Query.End:])
	if options.Part == "" && !isWholeURL(&p) && !p.HasQuery && strings.Contains(p.Text, "+") {
		result.PlusAsSpace = weburl.DecodeForm(p.Text)
	}
	result.ReadingOnly = changesStructure(&p)
	return result
}

// redactText hides the secrets that text shows as it stands, and those of its links, which may be
// defanged or wrapped. It also returns the marks that tell what they were.
func (c *Checker) redactText(text string) (redacted string, told []redact.Mark) {
	hidden := c.secrets.Find(text)
	told = slices.Clone(hidden)
	reader, from := c.newReader(""), 0
	for found := range Typed(text).links() {
		r := reader.read(found.Text, "", 0)
		start := from + max(0, strings.Index(text[from:], found.Raw))
		for _, m := range r.marksOnRaw(&found) {
			m.Start, m.End = start+m.Start, start+m.End
			hidden = append(hidden, m)
		}
		from, told = start+len(found.Raw), r.appendMarks(told)
	}
	redact.Sort(hidden)
	return redact.Hide(text, hidden), told
}

// appendMarks appends the marks of r and of each URL inside it.
func (r *reading) appendMarks(marks []redact.Mark) []redact.Mark {
	for ; r != nil; r = r.next {
		marks = append(marks, r.marks...)
		for _, e := range r.embedded {
			marks = e.appendMarks(marks)
		}
	}
	return marks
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
	makes := func(part weburl.Span, delimiters ...string) bool {
		written := part.Of(p.Text)
		decoded := weburl.Unescape(written)
		for _, d := range delimiters {
			if strings.Count(decoded, d) > strings.Count(written, d) {
				return true
			}
		}
		return false
	}
	return makes(weburl.Span{End: p.Path.Start}, "/", "?", "#", "@", ":", `\`) ||
		makes(p.Path, "/", "?", "#", `\`) ||
		makes(p.Query, "&", "#") ||
		strings.Contains(p.Path.Of(p.Text), "=") && makes(p.Path, "&")
}
