package format

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// IOCs lays out the answer to iocs.
func IOCs(r core.Report) Answer {
	a := Answer{title: reportTitle(r), verdict: r.Verdict}
	a.findings(r.Findings)
	a.gap()
	var list IndicatorList
	for _, l := range worstFirst(r.Links) {
		a.heldSecret = a.heldSecret || rules.Secret.IsIn(l.Findings)
		for ioc := range list.unseen(indicators(l)) {
			if ioc.kind == "url" {
				a.exact(result, ioc.value)
			} else {
				a.add(result, "", ioc.value)
			}
		}
	}
	return a
}

// An IndicatorList prints the URLs and hosts of any number of reports, defanged, each once.
type IndicatorList struct {
	CSV   bool
	Files bool // CSV has a column for the file

	seen    map[string]bool
	started bool
}

// AppendHeader appends the names of the CSV columns, the first time that it is called.
func (list *IndicatorList) AppendHeader(dst []byte) []byte {
	if list.CSV && !list.started {
		dst = list.endRow(append(dst, "indicator,type,verdict,line"...), "file")
	}
	list.started = true
	return dst
}

// Append appends a line for each indicator that no earlier report held.
func (list *IndicatorList) Append(dst []byte, r core.Report) []byte {
	var line string
	if r.Line > 0 {
		line = strconv.Itoa(r.Line)
	}
	var all []indicator
	for i := range r.Links {
		all = append(all, indicators(&r.Links[i])...)
	}
	worst := make(map[string]core.Verdict)
	for _, ioc := range all {
		worst[ioc.value] = ioc.verdict.Worse(worst[ioc.value])
	}
	for ioc := range list.unseen(all) {
		value := defang(Printable(ioc.value))
		if list.CSV {
			dst = list.endRow(fmt.Appendf(dst, "%s,%s,%s,%s", textCell(value), ioc.kind, worst[ioc.value], line), textCell(defang(Printable(r.File))))
		} else {
			dst = append(append(dst, value...), '\n')
		}
	}
	return dst
}

func (list *IndicatorList) endRow(dst []byte, file string) []byte {
	if list.Files {
		dst = append(append(dst, ','), file...)
	}
	return append(dst, '\n')
}

// textCell makes a CSV cell that no spreadsheet takes for a formula. As the first of its row and
// always quoted, it stays one cell where the separator is a semicolon, too.
func textCell(s string) string {
	if strings.IndexAny(strings.TrimLeft(s, " "), "=+-@＝＋－＠") == 0 {
		s = "'" + s
	}
	return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
}

// unseen yields the indicators that are new.
func (list *IndicatorList) unseen(all []indicator) iter.Seq[indicator] {
	if list.seen == nil {
		list.seen = make(map[string]bool)
	}
	return func(yield func(indicator) bool) {
		for _, ioc := range all {
			if ioc.value == "" || list.seen[ioc.value] {
				continue
			}
			list.seen[strings.Clone(ioc.value)] = true // a substring would keep its whole line alive
			if !yield(ioc) {
				return
			}
		}
	}
}

type indicator struct {
	kind, value string
	verdict     core.Verdict
}

// indicators gives each URL the link's verdict, and each host only its own: people block by it, and
// a wrapper is not to blame for its destination.
func indicators(l *core.Link) []indicator {
	var found []indicator
	verdicts := verdictsByPlace(l)
	add := func(u *weburl.URL, verdict core.Verdict) {
		found = append(found, indicator{"url", u.Href, l.Verdict})
		if u.Host != nil {
			found = append(found, indicator{"host", u.Host.ASCII, core.None.Worse(verdict)})
		}
	}
	if l.URL != nil {
		add(l.URL, verdicts[place{}])
	} else {
		found = append(found, indicator{"url", l.Input, l.Verdict})
	}
	if l.Connection != nil {
		for _, host := range l.Connection.Hosts {
			found = append(found, indicator{"host", host, l.Verdict})
		}
	}
	for i, hop := range l.Hops {
		add(hop.URL, verdicts[place{hop: i + 1}])
	}
	for i, e := range l.Embedded {
		add(e.URL, verdicts[place{e.Hop, i + 1}])
	}
	return found
}

// A place is a hop of a link, or a URL that is embedded in that hop.
type place struct{ hop, embedded int }

func verdictsByPlace(l *core.Link) map[place]core.Verdict {
	verdicts := make(map[place]core.Verdict)
	for _, f := range l.Findings {
		at := place{f.Hop, f.EmbeddedNumber}
		// A label lies about the site that opens, past any wrappers.
		for f.Part == rules.Label && at.hop < len(l.Hops) && l.Hops[at.hop].Confirmed {
			at.hop++
		}
		verdicts[at] = verdicts[at].Worse(core.Verdict(f.Severity))
	}
	return verdicts
}
