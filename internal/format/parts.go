package format

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/connstr"
	"example.com/urlbot/internal/core/weburl"
)

// parts adds a row for each part of u that has something to say.
func (a *Answer) parts(u *weburl.URL, embedded []core.Embedded) {
	inside := groupByParam(embedded, u.Params)
	a.field("Scheme", u.Scheme)
	a.field("User", u.Username)
	a.field("Password", weburl.Decode(u.Password))
	if u.Host != nil {
		a.host(u.Host)
	}
	if u.Port != nil {
		port := strconv.Itoa(*u.Port)
		if u.PortIsDefault {
			port += " (default)"
		}
		a.field("Port", port)
	}
	if u.Origin != nil {
		a.field("Origin", *u.Origin)
	}
	if u.Path != "/" {
		a.field("Path", u.Path)
	}
	if n := len(u.Segments); n > 1 || n == 1 && u.Segments[0] != strings.TrimPrefix(u.Path, "/") {
		a.field("Segments", strings.TrimSuffix(strings.Join(u.Segments, " › "), " › "))
	}
	a.params("Query", u.Params, inside)
	if u.Fragment != "" {
		a.field("Fragment", u.Fragment+" (not sent to the server)")
	}
	a.embedded(inside["#"], "#", u.Fragment)
	a.field("URL", u.Href)
}

func (a *Answer) host(h *weburl.Host) {
	switch {
	case h.Kind == weburl.IPv4:
		a.field("Host", h.ASCII+" (IPv4)")
	case h.Kind == weburl.IPv6:
		a.field("Host", h.ASCII+" (IPv6)")
	case h.Unicode != h.ASCII:
		a.field("Host", h.Unicode)
		a.field("Punycode", h.ASCII)
	default:
		a.field("Host", h.ASCII)
	}
	if h.Written != h.Unicode && !strings.EqualFold(h.Written, h.ASCII) || !ascii.Only(h.Written) {
		a.field("Written", h.Written)
	}
	if h.Domain != h.ASCII {
		a.field("Domain", h.Domain)
	}
}

// params adds a row for each parameter, and takes from inside the URLs that it shows.
func (a *Answer) params(label string, params []weburl.Param, inside map[string][]core.Embedded) {
	for _, p := range params {
		a.field(label, p.Name+" = "+cmp.Or(p.Value, "(empty)"))
		label = ""
		a.embedded(inside[p.Name], p.Name, p.Value)
		delete(inside, p.Name)
	}
}

// groupByParam files each embedded URL under the parameter that holds it, however deep. "#" takes
// those of the fragment.
func groupByParam(embedded []core.Embedded, params []weburl.Param) map[string][]core.Embedded {
	if len(embedded) == 0 {
		return nil
	}
	groups := map[string][]core.Embedded{"#": nil}
	for _, p := range params {
		groups[p.Name] = nil
	}
	outer := "#"
	for _, e := range embedded {
		if _, ok := groups[e.Param]; ok {
			outer = e.Param
		}
		groups[outer] = append(groups[outer], e)
	}
	return groups
}

// embedded adds the URLs inside the parameter that the row above shows.
func (a *Answer) embedded(urls []core.Embedded, name, value string) {
	for _, e := range urls {
		text := e.URL.Href
		switch {
		case e.Via != "":
			text = "via " + e.Via + " to " + text
		case e.Param != name:
			text = "in " + placeName(e.Param) + ": " + text
		case strings.TrimSuffix(text, "/") == strings.TrimSuffix(value, "/"):
			text = "link to " + site(e.URL)
		}
		a.add(nested, "", text)
	}
}

func (a *Answer) connection(c *connstr.Connection) {
	a.field("Driver", c.Driver)
	a.field("User", c.User)
	a.field("Password", c.Password)
	for i, host := range c.Hosts {
		if i < len(c.Ports) && c.Ports[i] != 0 {
			host += ":" + strconv.Itoa(c.Ports[i])
		}
		a.field("Host", host)
	}
	a.field("Database", c.Database)
	a.params("Options", c.Options, nil)
}
