package format

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/weburl"
)

// IOCs lays out the answer to iocs.
func IOCs(r core.Report) Answer {
	a := Answer{title: reportTitle(r), verdict: r.Verdict}
	a.problem(r.Error)
	a.gap()
	var list IndicatorList
	for _, l := range worstFirst(r.Links) {
		a.secret = a.secret || holdsSecret(l.Findings)
		for _, value := range list.unseen(l) {
			a.add(result, "", value)
		}
	}
	return a
}

// An IndicatorList prints the URLs and hosts of any number of reports, defanged, each once.
type IndicatorList struct {
	CSV bool

	seen    map[string]bool
	started bool
}

// AppendHeader appends the names of the CSV columns, the first time that it is called.
func (list *IndicatorList) AppendHeader(dst []byte) []byte {
	if list.CSV && !list.started {
		dst = append(dst, "indicator,type,verdict,line\n"...)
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
	for i := range r.Links {
		for kind, value := range list.unseen(&r.Links[i]) {
			value = defang(Printable(value))
			if list.CSV {
				dst = fmt.Appendf(dst, "%s,%s,%s,%s\n", textCell(value), kind, r.Links[i].Verdict, line)
			} else {
				dst = append(append(dst, value...), '\n')
			}
		}
	}
	return dst
}

// textCell makes a CSV cell that no spreadsheet takes for a formula. As the first of its row and
// always quoted, it stays one cell where the separator is a semicolon, too.
func textCell(s string) string {
	if strings.IndexAny(strings.TrimLeft(s, " "), "=+-@＝＋－＠") == 0 {
		s = "'" + s
	}
	return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
}

// unseen yields the kind and value of each new indicator of a link.
func (list *IndicatorList) unseen(l *core.Link) iter.Seq2[string, string] {
	if list.seen == nil {
		list.seen = make(map[string]bool)
	}
	return func(yield func(kind, value string) bool) {
		for _, ioc := range indicators(l) {
			if ioc.value == "" || list.seen[ioc.value] {
				continue
			}
			list.seen[strings.Clone(ioc.value)] = true // a substring would keep its whole line alive
			if !yield(ioc.kind, ioc.value) {
				return
			}
		}
	}
}

type indicator struct{ kind, value string }

func indicators(l *core.Link) []indicator {
	var found []indicator
	add := func(u *weburl.URL) {
		found = append(found, indicator{"url", u.Href})
		if u.Host != nil {
			found = append(found, indicator{"host", u.Host.ASCII})
		}
	}
	if l.URL != nil {
		add(l.URL)
	} else {
		found = append(found, indicator{"url", l.Input})
	}
	if l.Connection != nil {
		for _, host := range l.Connection.Hosts {
			found = append(found, indicator{"host", host})
		}
	}
	for _, hop := range l.Hops {
		add(hop.URL)
	}
	for _, e := range l.Embedded {
		add(e.URL)
	}
	return found
}
