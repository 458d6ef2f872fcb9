// Package connstr finds and reads the connection strings that are no WHATWG URL: host lists, JDBC,
// ODBC, libpq, Oracle's and Go's. It is given text whose secrets are masked, so nothing in a
// password can pass for syntax.
package connstr

import (
	_ "embed"
	"strconv"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// A Connection is what can be read of a connection string.
type Connection struct {
	Driver      string         `json:"driver,omitempty"`
	Hosts       []string       `json:"hosts,omitempty"`
	Ports       []int          `json:"ports,omitempty"` // one for each host, 0 where none is given
	Database    string         `json:"database,omitempty"`
	User        string         `json:"user,omitempty"`
	Password    string         `json:"-"`
	HasPassword bool           `json:"has_password,omitempty"`
	Options     []weburl.Param `json:"options,omitempty"`
}

// Fields lists all of the connection by name.
func (c *Connection) Fields() []weburl.Param {
	fields := []weburl.Param{{Name: "driver", Value: c.Driver}, {Name: "user", Value: c.User}, {Name: "password", Value: c.Password}}
	for i, host := range c.Hosts {
		fields = append(fields, weburl.Param{Name: "host", Value: host}, weburl.Param{Name: "port", Value: strconv.Itoa(c.Ports[i])})
	}
	return append(append(fields, weburl.Param{Name: "database", Value: c.Database}), c.Options...)
}

//go:embed keys.txt
var keyTable string

var roles = table.Classes(keyTable)

func roleOf(key string) string {
	var buffer [32]byte
	return roles[string(ascii.Fold(buffer[:0], key))]
}

type parser struct {
	Connection
	finder
	show func(weburl.Span) string
	port int // for hosts that follow it and name none
}

// Parse returns nil if masked is no connection string, or is one that its reading as a URL serves.
// show gives the text to report for each of its spans.
func Parse(masked string, parsesAsURL bool, show func(weburl.Span) string) *Connection {
	c, p := &parser{finder: finder{text: masked}, show: show}, weburl.SplitRFC3986(masked)
	scheme, all := p.SchemeName(), weburl.Span{End: len(masked)}
	switch {
	case scheme == "jdbc" || scheme == "r2dbc":
		driver, rest, _ := c.cut(weburl.Between(p.Scheme.End+1, all.End), ":")
		if c.Driver = strings.ToLower(show(driver)); c.Driver == "oracle" {
			_, rest, _ = c.cut(rest, ":") // "thin:"
			c.readURL(rest)
		} else if _, rest, ok := c.cut(rest, "//"); ok {
			c.readURL(rest)
		}
	case p.HasAuthority && scheme != "":
		isList := !weburl.IsSpecial(scheme) && strings.ContainsAny(masked[p.AuthorityStart():p.Path.Start], ",;")
		if isList || !parsesAsURL && strings.Contains(masked, "x@") && p.HasValidPort() && weburl.ParseHost(p.Host.Of(masked)) != nil {
			c.readURL(weburl.Between(p.AuthorityStart(), all.End))
			if c.Driver = scheme; weburl.IsSpecial(scheme) {
				c.Driver, c.Database = "", "" // a web address with a raw "/" in its password
			}
		}
	case len(Find(masked)) == 0 || strings.HasPrefix(masked, "/"):
	case strings.IndexAny(masked+"=", "=@") == strings.IndexByte(masked, '@'):
		c.readURL(all)
		if c.Driver = "oracle"; strings.Contains(masked, "@tcp(") || strings.Contains(masked, "@unix(") {
			c.Driver = "mysql"
		}
	default:
		c.readPairs(all)
		return &c.Connection
	}
	if len(c.Hosts) == 0 && !c.HasPassword {
		return nil
	}
	return &c.Connection
}

// cut is [strings.Cut] for spans.
func (c *parser) cut(s weburl.Span, separator string) (before, after weburl.Span, found bool) {
	if i := strings.Index(s.Of(c.text), separator); i >= 0 {
		return weburl.Between(s.Start, s.Start+i), weburl.Between(s.Start+i+len(separator), s.End), true
	}
	return s, weburl.Between(s.End, s.End), false
}

// readURL reads "user:password@host:port,host:port/database?options", and each driver's spelling of
// it: ";options", Oracle's "user/password@", ":sid" and "(HOST=…)", and Go's "tcp(host:port)".
func (c *parser) readURL(s weburl.Span) {
	s, query, _ := c.cut(s, "?")
	s, options, _ := c.cut(s, ";")
	if login, rest, ok := c.cut(s, "@"); ok {
		end := ascii.Skip(c.text[:login.End], login.Start, func(b byte) bool { return b != ':' && b != '/' })
		c.User, s = weburl.Decode(c.show(weburl.Between(login.Start, end))), rest
		c.set("password", c.show(weburl.Between(min(end+1, login.End), login.End)))
	}
	s.Start = ascii.Skip(c.text[:s.End], s.Start, func(b byte) bool { return b == '/' })
	hosts, database, _ := c.cut(s, "/")
	if network, inside, ok := c.cut(s, "("); ok && network.Len() == 0 {
		for field := range weburl.Fields(c.text, inside, '(') {
			field, _, _ = c.cut(field, ")")
			if key, value, _ := c.cut(field, "="); strings.TrimSpace(value.Of(c.text)) != "" {
				c.set(c.show(key), c.show(value))
			}
		}
		return
	} else if ok {
		hosts, database, _ = c.cut(inside, ")")
		_, database, _ = c.cut(database, "/")
	} else if written := hosts.Of(c.text); strings.Count(written, ":") == 2 && !strings.ContainsAny(written, ",[") {
		hosts.End = hosts.Start + strings.LastIndexByte(written, ':')
		database = weburl.Between(hosts.End+1, s.End)
	}
	c.Database = weburl.Decode(c.show(database))
	for host := range weburl.Fields(c.text, hosts, ',') {
		c.addHost(c.show(host))
	}
	for name, value := range weburl.Pairs(c.text, query) {
		c.set(weburl.DecodeForm(c.show(name)), weburl.DecodeForm(c.show(value)))
	}
	if options.Len() > 0 {
		c.readPairs(options)
	}
}

// readPairs reads "Server=h;Uid=u", "h:6380,ssl=True" or "host=h user=u".
func (c *parser) readPairs(s weburl.Span) {
	separator := byte(' ')
	if strings.Contains(c.text, ";") {
		separator = ';'
	}
	for host, rest, ok := c.cut(s, ","); ok && !strings.Contains(host.Of(c.text), "="); host, rest, ok = c.cut(s, ",") {
		c.addHost(c.show(host))
		s, separator = rest, ','
	}
	pairs, _ := c.pairs(s.Start, separator)
	for _, p := range pairs {
		c.set(c.show(p.key), c.show(p.value))
	}
}

func (c *parser) set(name, value string) {
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	port, err := strconv.ParseUint(value, 10, 16)
	switch role := roleOf(name); {
	case role == "host":
		c.addHost(strings.Replace(strings.TrimPrefix(value, "tcp:"), ",", ":", 1))
	case role == "port" && err == nil:
		if c.port = int(port); len(c.Ports) > 0 {
			c.Ports[len(c.Ports)-1] = c.port
		}
	case role == "database":
		c.Database = value
	case role == "user":
		c.User = value
	case role == "password":
		c.Password, c.HasPassword = value, value != ""
	case role == "driver":
		c.Driver = value
	default:
		c.Options = append(c.Options, weburl.Param{Name: name, Value: value})
	}
}

func (c *parser) addHost(written string) {
	host, port := written, c.port
	if i := strings.LastIndexByte(written, ':'); i >= 0 {
		if n, err := strconv.Atoi(written[i+1:]); err == nil {
			host, port = written[:i], n
		}
	}
	if host != "" {
		c.Hosts, c.Ports = append(c.Hosts, host), append(c.Ports, port)
	}
}
