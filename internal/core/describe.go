package core

import (
	"slices"

	"example.com/urlbot/internal/core/dsn"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// describe runs the rules on each URL of a reading, and returns the redacted result.
func (c *Checker) describe(r *reading, label *rules.Labelled) Link {
	first := r.show()
	link := Link{Input: r.input, Repairs: r.repairs, URL: first.url, Hops: []Hop{}, Findings: []rules.Finding{}}
	if first.url == nil || !first.url.IsWeb() {
		first = link.readConnection(first, r)
	}
	if first.err != nil {
		link.Error = first.err.Error()
	}

	for s := first; ; r = r.next {
		subject := c.subject(r, s)
		if len(link.Hops) == 0 {
			subject.Label = label
		}
		c.examine(&link, r, subject, "")
		if r.next == nil {
			break
		}
		s = r.next.show()
		link.Hops = append(link.Hops, Hop{Via: r.layer.Via, Confirmed: r.layer.Confirmed, URL: s.url})
	}
	if last := link.Last(); last != nil {
		link.Destination = last.Href
	}
	if r.layer != nil {
		link.StopsAt = r.layer.Via
	}
	link.judge()
	return link
}

// readConnection fills in what a database driver would read, where a browser's parser does not.
func (l *Link) readConnection(s shown, r *reading) shown {
	if s.err != nil && s.err.Limit || s.err != nil && s.err != errRawPassword && weburl.IsSpecial(schemeOf(s.text)) {
		return s
	}
	l.Connection = dsn.Read(s.text, s.url != nil)
	if l.Connection != nil && s.err != errRawPassword && (s.url == nil || !r.exact && !weburl.KnownScheme(s.url.Scheme)) {
		l.URL, s.url, s.err = nil, nil, errConnection
	}
	return s
}

var errConnection = &weburl.Error{Cause: "it is a connection string, not a URL that a browser reads", Offset: -1}

func schemeOf(text string) string {
	p := weburl.Split(text)
	return p.SchemeName()
}

// examine adds the findings on one URL of the link's last hop, and on the URLs embedded in it.
func (c *Checker) examine(link *Link, r *reading, subject *rules.Subject, param string) {
	hop, before := len(link.Hops), len(link.Findings)
	link.Findings = rules.Run(subject, link.Findings)
	for i := before; i < len(link.Findings); i++ {
		link.Findings[i].Hop, link.Findings[i].Embedded = hop, param
	}
	if r.tooDeep {
		link.Error = tooDeep
	}
	for _, e := range r.embedded {
		via := ""
		for inner := e.reading; inner != nil; inner = inner.next {
			s := inner.show()
			link.Embedded = append(link.Embedded, Embedded{Param: e.param, Hop: hop, Via: via, URL: s.url})
			c.examine(link, inner, c.subject(inner, s), e.param)
			if inner.layer != nil {
				via = inner.layer.Via
			}
		}
	}
}

// subject gathers what the rules may know of r.
func (c *Checker) subject(r *reading, s shown) *rules.Subject {
	subject := &rules.Subject{
		URL: s.url, Written: weburl.Split(s.text), Err: s.err, Now: c.now, Lookalikes: c.lookalikes,
		Marks: r.marks, Wrapper: r.wrapper(), Imitations: c.lookalikes.Examine(s.host()),
		ApparentHost: r.apparentHost, CutOff: rules.CutOffLength(r.text) > 0, Stripped: r.stripped,
	}
	if s.url != nil {
		// A listed URL may hold a token, so it is matched before that is hidden.
		if hit, ok := c.blocklist.Load().Match(r.url); ok {
			subject.Blocked = new(hit)
		}
	}
	for _, e := range r.embedded {
		if !e.isRival {
			subject.Embedded = append(subject.Embedded, rules.Embedded{Param: e.param, URL: e.show().url})
		}
	}
	if len(subject.Embedded) > 0 {
		subject.PosesAs = r.posedWrapper()
	}
	return subject
}

func (r *reading) wrapper() *rules.Wrapper {
	if r.layer == nil {
		return nil
	}
	w := &rules.Wrapper{Via: r.layer.Via, Confirmed: r.layer.Confirmed, Problem: r.layer.Problem, Hint: r.hint()}
	if r.next != nil {
		w.Next = r.next.show().url
	}
	for _, e := range r.embedded {
		if host := e.show().host(); e.isRival && host != nil {
			w.Rivals = append(w.Rivals, host)
		}
	}
	return w
}

// merge adds the findings on another spelling of the same link.
func (l *Link) merge(findings []rules.Finding) {
	for _, f := range findings {
		if !slices.ContainsFunc(l.Findings, func(old rules.Finding) bool {
			return old.ID == f.ID && old.Hop == f.Hop && old.Embedded == f.Embedded && old.Severity.Rank() >= f.Severity.Rank()
		}) {
			l.Findings = append(l.Findings, f)
		}
	}
	l.judge()
}

func (l *Link) judge() {
	sortFindings(l.Findings)
	l.Verdict = None
	if l.Error != "" {
		l.Verdict = Caution
	}
	if len(l.Findings) > 0 {
		l.Verdict = worse(l.Verdict, Verdict(l.Findings[0].Severity))
	}
}

func sortFindings(findings []rules.Finding) {
	slices.SortStableFunc(findings, func(a, b rules.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
}

// warnings returns the findings above a note.
func (l *Link) warnings() []rules.Finding {
	return slices.DeleteFunc(slices.Clone(l.Findings), func(f rules.Finding) bool { return f.Severity == rules.Note })
}
