package format

import (
	"strconv"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// An Indicator is a URL or a host, for a ticket.
type Indicator struct {
	Value   string
	Type    string       // "url" or "host"
	Verdict core.Verdict // of the link that it was first seen in
	Line    int
}

// Indicators lists the URL and host of each hop and embedded URL, link by link.
func Indicators(r core.Report) []Indicator {
	var list []Indicator
	for i := range r.Links {
		l := &r.Links[i]
		add := func(kind, value string) {
			if value != "" {
				list = append(list, Indicator{Value: value, Type: kind, Verdict: l.Verdict, Line: r.Line})
			}
		}
		addURL := func(u *weburl.URL) {
			add("url", u.Href)
			if u.Host != nil {
				add("host", u.Host.ASCII)
			}
		}
		if l.URL != nil {
			addURL(l.URL)
		} else {
			add("url", l.Input)
		}
		if l.Connection != nil {
			for _, host := range l.Connection.Hosts {
				add("host", host)
			}
		}
		for _, hop := range l.Hops {
			addURL(hop.URL)
		}
		for _, e := range l.Embedded {
			addURL(e.URL)
		}
	}
	return list
}

// IOCs lays out the answer to iocs.
func IOCs(r core.Report) Answer {
	a := Answer{title: reportTitle(r), verdict: r.Verdict}
	a.remark(rules.Caution, r.Error)
	a.gap()
	worst := core.Report{Links: make([]core.Link, 0, len(r.Links))}
	for _, l := range worstFirst(r.Links) {
		worst.Links = append(worst.Links, *l)
		a.secret = a.secret || holdsSecret(l.Findings)
	}
	seen := make(map[string]bool)
	for _, ioc := range Indicators(worst) {
		if !seen[ioc.Value] {
			seen[ioc.Value] = true
			a.add(result, "", ioc.Value)
		}
	}
	return a
}

// AppendLine appends the indicator, defanged, as a line of its own.
func (i Indicator) AppendLine(dst []byte) []byte {
	return append(append(dst, defang(Printable(i.Value))...), '\n')
}

// CSVHeader names the columns of [Indicator.AppendCSV].
const CSVHeader = "indicator,type,verdict,line\n"

// AppendCSV appends the indicator as a row that no spreadsheet takes for a formula. The user's text
// comes first and is always quoted, so it stays one cell where the separator is a semicolon, too.
func (i Indicator) AppendCSV(dst []byte) []byte {
	value := defang(Printable(i.Value))
	dst = append(dst, '"')
	if strings.IndexAny(strings.TrimLeft(value, " "), "=+-@＝＋－＠") == 0 {
		dst = append(dst, '\'')
	}
	dst = append(dst, strings.ReplaceAll(value, `"`, `""`)...)
	dst = append(dst, `",`+i.Type+","+string(i.Verdict)+","...)
	if i.Line > 0 {
		dst = strconv.AppendInt(dst, int64(i.Line), 10)
	}
	return append(dst, '\n')
}
