// Package dsn reads database connection strings that are no WHATWG URL: host lists, JDBC, ODBC and
// their kin. It is given text whose secrets are hidden already.
package dsn

import (
	"strconv"
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

// A Connection is what can be read of a connection string.
type Connection struct {
	Driver      string         `json:"driver,omitempty"`
	Hosts       []string       `json:"hosts,omitempty"`
	Ports       []int          `json:"ports,omitempty"` // one for each host, 0 where none is given
	Database    string         `json:"database,omitempty"`
	User        string         `json:"user,omitempty"`
	HasPassword bool           `json:"has_password,omitempty"`
	Options     []weburl.Param `json:"options,omitempty"`
}

type reader struct {
	Connection
	port int // for hosts that follow it and name none
}

// Read returns nil if text is no connection string, or is one that its reading as a URL serves.
func Read(text string, parsesAsURL bool) *Connection {
	c := &reader{}
	p := weburl.Split(text)
	scheme, authority := p.SchemeName(), text[p.AuthorityStart():p.Path.Start]
	switch {
	case scheme == "jdbc" || scheme == "r2dbc":
		c.readJDBC(text[p.Scheme.End+1:])
	case p.HasAuthority && scheme != "" && !weburl.IsSpecial(scheme) && strings.ContainsAny(authority, ",;"),
		p.HasAuthority && p.HasPassword && !parsesAsURL && weburl.ParseHost(p.Host.Of(text)) != nil && p.HasValidPort():
		if c.readURL(text); weburl.IsSpecial(scheme) {
			c.Driver, c.Database = "", "" // a web address with a raw "/" in its password
		}
	case p.HasAuthority || weburl.KnownScheme(scheme) || !strings.Contains(text, "=") || strings.HasPrefix(text, "/"):
	default:
		c.readPairs(text)
		if len(c.Hosts) == 0 && !c.HasPassword && len(c.Options) > 1 && strings.Contains(text, "Key=") {
			return &c.Connection // a storage account
		}
	}
	if len(c.Hosts) == 0 && !c.HasPassword {
		return nil
	}
	return &c.Connection
}

func (c *reader) readJDBC(text string) {
	driver, rest, _ := strings.Cut(text, ":")
	slashes := strings.Index(text, "://")
	switch {
	case strings.EqualFold(driver, "oracle"):
		c.readOracle(rest)
	case slashes >= 0:
		c.readURL("x" + text[slashes:])
	}
	c.Driver = strings.ToLower(driver)
}

// readOracle reads "thin:user/password@//host:port/service" and "thin:@host:port:sid".
func (c *reader) readOracle(text string) {
	credentials, address, _ := strings.Cut(text, "@")
	_, credentials, _ = strings.Cut(credentials, ":")
	c.User, _, c.HasPassword = strings.Cut(credentials, "/")
	if strings.HasPrefix(address, "(") {
		for pair := range strings.FieldsFuncSeq(address, func(r rune) bool { return r == '(' || r == ')' }) {
			if name, value, _ := strings.Cut(pair, "="); strings.TrimSpace(value) != "" {
				c.set(name, value)
			}
		}
		return
	}
	if strings.Count(address, ":") == 2 && !strings.Contains(address, "/") {
		i := strings.LastIndexByte(address, ':')
		address = address[:i] + "/" + address[i+1:]
	}
	if _, after, ok := strings.Cut(address, "//"); ok {
		address = after
	}
	c.readURL("x://" + address)
}

// readURL reads "scheme://user:password@host:port,host:port/database?options", with ";options" too.
func (c *reader) readURL(text string) {
	semicolon := len(text)
	if i := strings.IndexByte(text, ';'); i >= 0 && !strings.Contains(text[:i], "?") && !strings.Contains(text[i:], "]@") {
		semicolon = i
	}
	p := weburl.SplitRFC3986(text[:semicolon])
	c.Driver, c.Database = p.SchemeName(), weburl.Decode(strings.TrimPrefix(p.Path.Of(text), "/"))
	if p.HasUserinfo {
		c.User, c.HasPassword = weburl.Decode(p.User.Of(text)), p.Password.Len() > 0
	}
	for host := range strings.SplitSeq(text[p.Host.Start:p.Path.Start], ",") {
		c.addHost(host)
	}
	for _, param := range weburl.DecodeQuery(p.Query.Of(text)) {
		c.set(param.Name, param.Value)
	}
	c.readFields(text[semicolon:], ';')
}

// readPairs reads ODBC's "Server=h;Uid=u", Azure Redis's "h:6380,ssl=True" and libpq's "host=h user=u".
func (c *reader) readPairs(text string) {
	first, rest, _ := strings.Cut(text, ",")
	switch {
	case strings.Contains(text, ";"):
		c.readFields(text, ';')
	case !strings.Contains(first, "="):
		c.addHost(first)
		c.readFields(rest, ',')
	default:
		c.readFields(text, ' ')
	}
}

func (c *reader) readFields(text string, separator byte) {
	for field := range strings.SplitSeq(text, string(separator)) {
		if name, value, ok := strings.Cut(field, "="); ok {
			c.set(name, value)
		}
	}
}

func (c *reader) set(name, value string) {
	name, value = strings.TrimSpace(name), strings.Trim(value, ` {}"'`)
	switch strings.ToLower(name) {
	case "server", "host", "hostname", "data source", "address", "addr", "servername":
		c.addHost(strings.Replace(strings.TrimPrefix(value, "tcp:"), ",", ":", 1))
	case "port", "portnumber":
		if port, err := strconv.ParseUint(value, 10, 16); err != nil {
			c.Options = append(c.Options, weburl.Param{Name: name, Value: value})
		} else if c.port = int(port); len(c.Ports) > 0 {
			c.Ports[len(c.Ports)-1] = c.port
		}
	case "database", "databasename", "dbname", "initial catalog", "service_name", "sid":
		c.Database = value
	case "user", "username", "uid", "user id", "userid":
		c.User = value
	case "password", "pwd":
		c.HasPassword = value != ""
	case "driver", "provider":
		c.Driver = value
	default:
		c.Options = append(c.Options, weburl.Param{Name: name, Value: value})
	}
}

func (c *reader) addHost(written string) {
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
