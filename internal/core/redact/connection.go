package redact

import "example.com/urlbot/internal/core/weburl"

// A Connection is what can be read of a database connection string that is no WHATWG URL.
type Connection struct {
	Driver      string         `json:"driver,omitempty"`
	Hosts       []string       `json:"hosts,omitempty"`
	Ports       []int          `json:"ports,omitempty"` // one for each host, 0 where none is given
	Database    string         `json:"database,omitempty"`
	User        string         `json:"user,omitempty"`
	HasPassword bool           `json:"has_password,omitempty"`
	Options     []weburl.Param `json:"options,omitempty"`
}
