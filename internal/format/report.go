package format

import (
	"slices"
	"strconv"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

const openedNothing = " · urlbot opened nothing"

// Report lays out the answer to a check.
func Report(r core.Report) (a Answer) {
	a = Answer{title: reportTitle(r), verdict: r.Verdict, rows: make([]row, 0, 20)}
	// A long list of files would push the links out of a chat message.
	const fewFiles = 4
	a.field("In", r.File)
	a.sender(r.Mail)
	if len(r.Files) <= fewFiles {
		a.files(r.Files)
	} else {
		defer func() { a.gap(); a.files(r.Files) }()
	}
	a.gap()
	a.findings(r.Findings)
	a.gap()
	if len(r.Links) == 1 {
		a.summary = a.link(&r.Links[0])
		return a
	}

	links := worstFirst(r.Links)
	for i, l := range links {
		a.rows = append(a.rows, row{
			kind: entry, label: strconv.Itoa(i + 1), text: oneLine(l), severity: rules.Severity(l.Verdict),
		})
	}
	a.summary = len(a.rows)
	for i, l := range links {
		a.gap()
		a.add(heading, "", "── Link "+strconv.Itoa(i+1)+" ──")
		a.link(l)
	}
	return a
}

func reportTitle(r core.Report) string {
	title := verdictTitle(r.Verdict)
	switch n := len(r.Links); {
	case n == 0 && r.Verdict == core.None:
		return "No link found"
	case n > 1 && r.Verdict == core.None:
		title = "⚪ No warning signs in " + strconv.Itoa(n) + " addresses"
	case n > 1:
		worst := 0
		for i := range r.Links {
			if r.Links[i].Verdict == r.Verdict {
				worst++
			}
		}
		if worst > 0 {
			title += " in " + strconv.Itoa(worst) + " of " + Count(n, "link")
		}
	}
	if r.Line > 0 {
		return title + " · line " + strconv.Itoa(r.Line)
	}
	return title + openedNothing
}

func verdictTitle(v core.Verdict) string {
	switch v {
	case core.Danger:
		return "🔴 Danger"
	case core.Caution:
		return "🟡 Caution"
	default:
		return "⚪ No warning signs in the address"
	}
}

func worstFirst(links []core.Link) []*core.Link {
	sorted := make([]*core.Link, len(links))
	for i := range links {
		sorted[i] = &links[i]
	}
	slices.SortStableFunc(sorted, func(a, b *core.Link) int { return b.Verdict.Rank() - a.Verdict.Rank() })
	return sorted
}

// oneLine sums up a link for a list: where it goes, and the worst thing about it.
func oneLine(l *core.Link) string {
	const pathLimit = 24
	u := lastConfirmed(l)
	var line string
	switch {
	case u == nil:
		line = shorten(l.Input, 2*pathLimit)
	case u.Host == nil:
		line = shorten(u.Href, 2*pathLimit)
	case u.Path == "/":
		line = u.Host.ASCII
	default:
		line = u.Host.ASCII + cutMiddle(u.Path, pathLimit)
	}
	if l.Verdict != core.None && len(l.Findings) > 0 {
		line += " (" + strings.ReplaceAll(l.Findings[0].ID, "-", " ") + ")"
	}
	return line
}

// link adds all that is known of one link, and returns where its summary ends.
func (a *Answer) link(l *core.Link) (summary int) {
	u := lastConfirmed(l)
	if u == nil {
		a.field("Text", l.Input)
		a.origin(l)
		if !rules.BadHost.IsIn(l.Findings) && !rules.Unread.IsIn(l.Findings) { // or else they say it
			a.problem(l.Error)
		}
	} else {
		a.route(l, u)
		a.origin(l)
	}
	a.findings(withoutRepeats(l.Findings, u))
	summary = len(a.rows)

	a.gap()
	switch {
	case l.Connection != nil:
		a.connection(l.Connection)
	case u != nil:
		a.parts(u, embeddedIn(l, u))
	}
	a.field("Repaired", strings.Join(l.Repairs, ", "))
	return summary
}

// origin says where a link stood, and under what label.
func (a *Answer) origin(l *core.Link) {
	const labelLimit = 100
	a.field("Found in", l.Source)
	a.field("Label", shorten(l.Label, labelLimit))
	a.gap()
}

// route says where a link leads. u is the furthest URL that a browser is known to open.
func (a *Answer) route(l *core.Link, u *weburl.URL) {
	switch end := last(l); {
	case u != end:
		a.remark("", "Opens "+site(u)+", which claims to forward to "+site(end))
		a.field("Claimed", end.Href)
	case l.StopsAt != "":
		a.field("Goes to", "unknown")
	case u.Host == nil && l.Connection != nil && len(l.Connection.Hosts) > 0:
		a.field("Goes to", strings.Join(l.Connection.Hosts, ", "))
	default:
		a.field("Goes to", site(u))
	}

	var via []string
	for _, hop := range l.Hops {
		if !hop.Confirmed {
			hop.Via += " (unconfirmed)"
		}
		via = append(via, hop.Via)
	}
	if l.StopsAt != "" {
		via = append(via, l.StopsAt)
	}
	a.field("Via", strings.Join(via, " → "))
}

// site names a URL's host as DNS sees it, the one form in which no host can pass for another.
func site(u *weburl.URL) string {
	switch {
	case u.Host != nil && u.Host.ASCII != "":
		return u.Host.ASCII
	case u.Scheme == "":
		return "no site (only a path)"
	default:
		return "no site (" + u.Scheme + " link)"
	}
}

// withoutRepeats drops the notes that the Fragment row, or a secret's own message, repeats.
func withoutRepeats(findings []rules.Finding, u *weburl.URL) []rules.Finding {
	saysExpiry := slices.ContainsFunc(findings, func(f rules.Finding) bool { return f.SaysExpiry })
	return slices.DeleteFunc(slices.Clone(findings), func(f rules.Finding) bool {
		return f.ID == "fragment" && u != nil && u.Fragment != "" || f.ID == "expiry" && saysExpiry
	})
}

// embeddedIn returns the URLs inside u, which is l's URL or one of its hops.
func embeddedIn(l *core.Link, u *weburl.URL) []core.Embedded {
	hop := 1 + slices.IndexFunc(l.Hops, func(h core.Hop) bool { return h.URL == u })
	return slices.DeleteFunc(slices.Clone(l.Embedded), func(e core.Embedded) bool { return e.Hop != hop })
}

// last returns the URL of the last hop, or nil if the link does not parse.
func last(l *core.Link) *weburl.URL {
	if n := len(l.Hops); n > 0 {
		return l.Hops[n-1].URL
	}
	return l.URL
}

// lastConfirmed returns the furthest URL that a browser is known to open.
func lastConfirmed(l *core.Link) *weburl.URL {
	u := l.URL
	for _, hop := range l.Hops {
		if !hop.Confirmed {
			break
		}
		u = hop.URL
	}
	return u
}
