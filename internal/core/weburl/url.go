// Package weburl reads a URL as a browser does, and percent-decodes its parts.
//
// [Parse] gives the browser's reading. [Split] gives the parts as they were written, with their
// positions, and works on any text.
package weburl

// A URL is a parsed address. Only Segments and Params are decoded.
type URL struct {
	Href          string   `json:"href"`
	Scheme        string   `json:"scheme,omitempty"` // empty for a path with no base
	Username      string   `json:"username,omitempty"`
	Password      string   `json:"-"`
	HasPassword   bool     `json:"has_password,omitempty"`
	Host          *Host    `json:"host,omitempty"`
	Port          *int     `json:"port,omitempty"`
	PortIsDefault bool     `json:"port_is_default,omitempty"`
	Origin        *string  `json:"origin"`
	Path          string   `json:"path,omitempty"`
	Segments      []string `json:"segments,omitempty"`
	Query         string   `json:"query,omitempty"`
	Params        []Param  `json:"params,omitempty"`
	Fragment      string   `json:"fragment,omitempty"`
}

// A Param is one name and value of a query.
type Param struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Host is a host in each of its forms. A trailing dot is kept, except in Domain and Suffix.
type Host struct {
	Written string   `json:"written"`
	ASCII   string   `json:"ascii"`            // as DNS sees it
	Unicode string   `json:"unicode"`          // as a person reads it
	Domain  string   `json:"domain,omitempty"` // registrable, by the Public Suffix List
	Kind    HostKind `json:"kind"`

	Suffix     string     `json:"-"` // the public suffix
	SuffixKind SuffixKind `json:"-"`
}

// HostKind tells names from addresses.
type HostKind string

// The kinds of host. An opaque host belongs to a scheme that browsers do not know.
const (
	Domain HostKind = "domain"
	IPv4   HostKind = "ipv4"
	IPv6   HostKind = "ipv6"
	Opaque HostKind = "opaque"
)

// SuffixKind says who hands out the names under a suffix.
type SuffixKind uint8

// The kinds of suffix.
const (
	UnlistedSuffix SuffixKind = iota // "corp", "yaml", or no suffix at all
	ReservedSuffix                   // "example", "test", "localhost", "internal"
	ICANNSuffix                      // "com", "co.uk"
	PrivateSuffix                    // "github.io": a company's, for its tenants
)
