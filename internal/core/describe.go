package core

import (
	"cmp"
	"slices"

	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// describe runs the rules on each URL of a reading, and returns the redacted result.
func (c *Checker) describe(r *reading, label *rules.Labelled) Link {
	link := Link{
		Input: r.input, Repairs: r.repairs, URL: r.shown.url, Connection: r.connection,
		Hops: []Hop{}, Findings: []rules.Finding{},
	}
	if r.shown.err != nil {
		link.Error = r.shown.err.Error()
	}
	subject := c.subject(r)
	subject.Label = label
	c.examine(&link, r, subject, false)
	for ; r.next != nil; r = r.next {
		link.Hops = append(link.Hops, Hop{Via: r.layer.Via, Confirmed: r.layer.Confirmed, URL: r.next.shown.url})
		c.examine(&link, r.next, c.subject(r.next), false)
	}
	if r.shown.url != nil {
		link.Destination = r.shown.url.Href
	}
	if r.layer != nil {
		link.StopsAt = r.layer.Via
	}
	link.judge()
	return link
}

// examine adds the findings on the URL that the link got last, and on the URLs embedded in it.
func (c *Checker) examine(link *Link, r *reading, subject *rules.Subject, isEmbedded bool) {
	hop, before := len(link.Hops), len(link.Findings)
	param, number := "", 0
	if isEmbedded {
		number = len(link.Embedded)
		param = link.Embedded[number-1].Param
	}
	link.Findings = rules.Run(subject, link.Findings)
	for i := before; i < len(link.Findings); i++ {
		f := &link.Findings[i]
		f.Hop, f.Embedded, f.EmbeddedNumber = hop, param, number
	}
	link.Error = cmp.Or(link.Error, r.refusal)
	for _, e := range r.embedded {
		via := ""
		for inner := e.reading; inner != nil; inner = inner.next {
			link.Embedded = append(link.Embedded, Embedded{Param: e.param, Hop: hop, Via: via, URL: inner.shown.url})
			c.examine(link, inner, c.subject(inner), true)
			if inner.layer != nil {
				via = inner.layer.Via
			}
		}
	}
}

// subject gathers what the rules may know of r.
func (c *Checker) subject(r *reading) *rules.Subject {
	s := &r.shown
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
			subject.Embedded = append(subject.Embedded, rules.Embedded{Param: e.param, URL: e.shown.url})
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
		w.Next = r.next.shown.url
	}
	for _, e := range r.embedded {
		if host := e.shown.host(); e.isRival && host != nil {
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
		l.Verdict = l.Verdict.Worse(Verdict(l.Findings[0].Severity))
	}
}

func sortFindings(findings []rules.Finding) {
	slices.SortStableFunc(findings, func(a, b rules.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
}

// warnings returns the findings above a note.
func (l *Link) warnings() []rules.Finding {
	return slices.DeleteFunc(slices.Clone(l.Findings), func(f rules.Finding) bool { return f.Severity == rules.Note })
}
