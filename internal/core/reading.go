package core

import (
	"errors"
	"slices"
	"strings"

	"example.com/urlbot/internal/core/dsn"
	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/unwrap"
	"example.com/urlbot/internal/core/weburl"
)

const (
	maxLayers       = 10
	maxMessageBytes = 4 << 20 // of URLs, wrapped and embedded ones included
	minURLBytes     = 400     // what a short URL counts as, since its report is not short

	tooDeep  = "It has more layers than the limit of 10."
	tooLarge = "The links of this message unfold to more than the limit of 4 MiB, so the rest were not checked."
)

// A reading is one URL with all that it holds. Its text and url have their secrets, and must not
// reach a result: see shown.go.
type reading struct {
	text  string
	url   *weburl.URL // nil if text does not parse
	err   *weburl.Error
	marks []redact.Mark // on text
	shown shown

	layer    *unwrap.Layer // set for a wrapper
	next     *reading      // what the wrapper holds; it parses
	refusal  string        // the limit that kept some of what it holds from being read
	embedded []embedded

	// Only for a link as it was found:
	input        string // redacted
	repairs      []string
	apparentHost string
	stripped     bool
	connection   *dsn.Connection
}

// A reader reads the links of one message.
type reader struct {
	secrets *redact.Finder
	base    string
	exact   bool // a path with no base is an error, as in a browser
	bytes   int
}

func (c *Checker) newReader(base string) reader {
	return reader{secrets: c.secrets, base: weburl.EscapeInvalid(base)}
}

func (rd *reader) exhausted() bool { return rd.bytes > maxMessageBytes }

// readFound reads a link of the message. Repairs must not change the site, so the untouched text
// wins if it names another.
func (rd *reader) readFound(found *extract.Link) *reading {
	r := rd.read(found.Text, rd.base, 0)
	if found.Untouched != "" {
		if untouched := rd.readUntouched(found.Untouched, r); untouched != nil {
			return untouched
		}
	}
	r.repairs = found.Repairs
	r.stripped = r.text != found.Text && hasRawBreak(found.Text)
	r.readConnection(rd.exact)

	switch {
	case r.text == found.Text:
		r.input = redact.Hide(found.Raw, r.marksOnRaw(found))
	case len(r.marks) == 0: // resolving may have dropped a secret
		r.input = rd.secrets.Redact(found.Raw)
	default:
		r.input = r.shown.text
	}
	return r
}

// marksOnRaw moves r's marks onto the link as it stood. If the text was resolved or stripped, the
// positions do not carry over, and all of it is marked.
func (r *reading) marksOnRaw(found *extract.Link) []redact.Mark {
	if r.text != found.Text {
		return redact.Over(weburl.Span{End: len(found.Raw)}, r.marks)
	}
	marks := slices.Clone(r.marks)
	for i := range marks {
		marks[i].Span = found.RawSpan(marks[i].Span)
	}
	redact.Sort(marks)
	return marks
}

// hasRawBreak reports whether a browser drops anything from inside text.
func hasRawBreak(text string) bool {
	return !strings.Contains(text, weburl.Strip(text))
}

func (rd *reader) readUntouched(text string, repaired *reading) *reading {
	if p := weburl.Split(text); !p.HasAuthority {
		text = "https://" + text
	}
	r := rd.read(text, "", 0)
	host, apparent := r.host(), repaired.shown.host()
	if !host.IsReal() || apparent != nil && apparent.Name() == host.Name() {
		return nil
	}
	r.input = r.shown.text
	// What seemed to be the host may turn out to be part of a secret.
	if apparent != nil && (len(r.marks) == 0 || strings.Contains(r.input, apparent.Written)) {
		r.apparentHost = apparent.Unicode
	}
	return r
}

// read parses text, marks its secrets, and reads the URLs inside it.
func (rd *reader) read(text, base string, depth int) *reading {
	r := &reading{text: weburl.Strip(weburl.EscapeInvalid(text))}
	rd.bytes += max(len(text), minURLBytes)
	rd.parse(r, base, depth == 0 && !rd.exact)
	if r.err != nil && r.err.Limit {
		r.marks = allButSite(r.text)
	} else {
		r.marks = rd.secrets.Find(r.text)
	}
	if hasRawPassword(r.text, r.marks) {
		r.url, r.err = nil, errRawPassword
	}
	if r.url != nil {
		payload := rd.unwrap(r, depth)
		rd.readEmbedded(r, payload, depth)
		redact.Sort(r.marks)
	}
	r.shown = r.redacted()
	return r
}

func (rd *reader) parse(r *reading, base string, allowPath bool) {
	var err error
	if allowPath && base == "" && strings.HasPrefix(r.text, "/") && !strings.HasPrefix(r.text, "//") {
		r.url, err = weburl.ParsePath(r.text)
	} else {
		r.url, err = weburl.Parse(r.text, base)
	}
	if err != nil {
		r.err, _ = errors.AsType[*weburl.Error](err)
		return
	}
	if base == "" {
		return
	}
	// From here on the text must stand without its base, whose secrets it now shares.
	switch p, b := weburl.Split(r.text), weburl.Split(weburl.Strip(base)); {
	case p.Scheme.Len() == 0 && p.HasAuthority && r.url.IsWeb():
		r.text = r.url.Scheme + ":" + r.text
	case p.Scheme.Len() > 0 && !p.IsRelative(b.SchemeName()):
	case hasRawPassword(b.Text, rd.secrets.Find(b.Text)):
		r.url, r.err = nil, errRawPassword
	default:
		r.text = r.url.Href
	}
}

var errRawPassword = &weburl.Error{
	Cause:  `the password holds a / ? # or \ that must be percent-encoded: a parser ends the host there`,
	Offset: -1,
}

func hasRawPassword(text string, marks []redact.Mark) bool {
	return slices.ContainsFunc(marks, func(m redact.Mark) bool {
		return m.Kind == redact.RawPassword && !m.Encoded && m.Start <= weburl.Split(text).Path.Start
	})
}

// allButSite marks text that is too long to examine, apart from its scheme and a real host.
func allButSite(text string) []redact.Mark {
	p := weburl.Split(text)
	hide := func(start, end int) redact.Mark {
		return redact.Mark{Span: weburl.Span{Start: start, End: end}, Kind: redact.Payload}
	}
	if !p.HasAuthority || p.AuthorityStart() > 64 || !weburl.ParseHost(p.Host.Of(text)).IsReal() {
		return []redact.Mark{hide(0, len(text))}
	}
	var marks []redact.Mark
	if p.HasUserinfo {
		marks = append(marks, hide(p.User.Start, p.Host.Start-1))
	}
	if p.Host.End+1 < len(text) {
		marks = append(marks, hide(p.Host.End+1, len(text)))
	}
	return marks
}

// host returns nil if r has none.
func (r *reading) host() *weburl.Host {
	if r.url == nil {
		return nil
	}
	return r.url.Host
}

// identity is what two spellings of one link share.
func (r *reading) identity() string {
	if r.url == nil {
		return r.text
	}
	return r.url.Href
}

// lastConfirmed returns the furthest URL that a browser is known to open.
func (r *reading) lastConfirmed() *reading {
	for r.next != nil && r.layer.Confirmed {
		r = r.next
	}
	return r
}
