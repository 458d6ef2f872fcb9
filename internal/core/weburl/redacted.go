package weburl

// Redacted returns a copy of u in which each part is what show makes of that span of Href. The
// host as it was written is not in Href, so the caller gives it.
func (u *URL) Redacted(show func(Span) string, writtenHost string) *URL {
	p, r := SplitRFC3986(u.Href), *u
	r.Href, r.Query, r.Fragment = show(Span{End: len(u.Href)}), show(p.Query), show(p.Fragment)
	r.Username, r.Password, r.Path = show(p.User), show(p.Password), show(Span{p.Path.End - len(u.Path), p.Path.End})
	if u.Scheme != "" {
		r.Scheme = show(p.Scheme)
	}
	if r.decodeParts(); show(p.Port) != p.Port.Of(u.Href) {
		r.Port = nil
	}
	if u.Host != nil {
		host := *u.Host
		host.Written, host.ASCII = writtenHost, show(p.Host)
		if host.ASCII != u.Host.ASCII {
			host.Unicode = toUnicode(host.ASCII)
			end := p.Host.Start + len(u.Host.Name())
			host.Domain = show(Span{end - len(host.Domain), end})
		}
		r.Host = &host
	}
	switch {
	case u.Origin == nil:
	case u.Host != nil:
		r.Origin = new(r.Scheme + "://" + show(Span{p.Host.Start, p.Path.Start}))
	case r.Path != u.Path: // a blob's origin is part of its path
		r.Origin = nil
	}
	return &r
}
