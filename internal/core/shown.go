package core

import (
	"errors"
	"strings"

	"example.com/urlbot/internal/core/dsn"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/weburl"
)

// shown is all that may be said of a reading. It comes from the redacted text, parsed afresh, so
// no part of the URL and no error can hold what a mark covers.
type shown struct {
	text string
	url  *weburl.URL // either this or err is nil
	err  *weburl.Error
}

var (
	errHiddenPart = &weburl.Error{Cause: "a hidden part holds a character that must be percent-encoded", Offset: -1}
	errConnection = &weburl.Error{Cause: "it is a connection string, not a URL that a browser reads", Offset: -1}
	errHiddenHost = &weburl.Error{Cause: "a secret stands where the host should be", Offset: -1}
)

func (r *reading) redacted() shown {
	if len(r.marks) == 0 {
		return shown{r.text, r.url, r.err}
	}
	s := shown{text: redact.Hide(r.text, r.marks), err: r.err}
	if r.err != nil && r.err.Offset < 0 {
		return s // it has no position, so it says nothing of the text
	}
	u, err := parseRedacted(s.text, r.url != nil && r.url.Scheme == "")
	switch {
	case err != nil:
		s.err, _ = errors.AsType[*weburl.Error](err)
	case r.url == nil:
		s.err = errHiddenPart
	default:
		s.url = u
	}
	return s
}

// readConnection adds what a database driver would read, where a browser's parser does not. Unless
// the reading is to be exact, "host:6380,ssl=True" is then no URL of the scheme "host".
func (r *reading) readConnection(exact bool) {
	s := &r.shown
	if s.url != nil && s.url.IsWeb() || s.err != nil && s.err.Limit {
		return
	}
	r.connection = dsn.Read(s.text, s.url != nil)
	if r.connection != nil && s.err != errRawPassword && (s.url == nil || !exact && !weburl.KnownScheme(s.url.Scheme)) {
		s.url, s.err = nil, errConnection
	}
}

func (s *shown) host() *weburl.Host {
	if s.url == nil {
		return nil
	}
	return s.url.Host
}

// parseRedacted keeps the placeholder's brackets where a parser would encode or refuse them.
func parseRedacted(text string, isPath bool) (*weburl.URL, error) {
	if isPath {
		return weburl.ParsePath(text)
	}
	const (
		encoded = "%5Bhidden%5D"
		standIn = "hidden-by-urlbot"
	)
	p := weburl.Split(text)
	host := p.Host.Of(text)
	hidesSubdomain := strings.Contains(host, redact.Placeholder)
	if hidesSubdomain {
		text = text[:p.Host.Start] + strings.ReplaceAll(host, redact.Placeholder, standIn) + text[p.Host.End:]
	}
	u, err := weburl.Parse(text, "")
	if err != nil {
		return nil, err
	}

	if u.Username != "" || u.HasPassword {
		end := weburl.Split(u.Href).Host.Start
		u.Href = strings.ReplaceAll(u.Href[:end], encoded, redact.Placeholder) + u.Href[end:]
		u.Username = strings.ReplaceAll(u.Username, encoded, redact.Placeholder)
	}
	if hidesSubdomain && u.Host != nil {
		if strings.Contains(u.Host.Site(), standIn) {
			return nil, errHiddenHost
		}
		for _, field := range []*string{&u.Href, &u.Host.Written, &u.Host.ASCII, &u.Host.Unicode, u.Origin} {
			if field != nil {
				*field = strings.ReplaceAll(*field, standIn, redact.Placeholder)
			}
		}
	}
	return u, nil
}
