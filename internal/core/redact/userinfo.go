package redact

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

func hasColon(p *weburl.Parts) bool { return p.HasPassword || p.HasPort }

// openableHost returns the host if a browser would open it from anywhere, and otherwise nil.
func openableHost(p *weburl.Parts) *weburl.Host {
	if !p.HasValidPort() || hasOptions(p) {
		return nil
	}
	return realHost(p.Host.Of(p.Text))
}

// hasOptions reports whether the authority reads "host:port;name=value", as SQL Server's does. An
// "@" in such options ends no user info.
func hasOptions(p *weburl.Parts) bool {
	address, options, _ := strings.Cut(p.Text[p.AuthorityStart():p.Path.Start], ";")
	_, port, _ := strings.Cut(address, ":")
	return options != "" && startsPair(options, ';') && isDigits(port) && !strings.Contains(address, "@") &&
		!weburl.IsSpecial(p.SchemeName())
}

// realHost returns the host that written names if it is an address or has a real suffix, or nil.
func realHost(written string) *weburl.Host {
	if host := weburl.ParseHost(written); host.IsReal() {
		return host
	}
	return nil
}

// findInUserinfo marks the credentials of p, which starts at the given offset. If the password
// runs on past where a parser ends the authority, it returns where the intended host starts in p.
func (s *scan) findInUserinfo(p *weburl.Parts, offset int) (intendedHost int) {
	if !p.HasUserinfo && !p.HasPort || hasOptions(p) {
		return 0
	}
	add := func(kind Kind, start, end int) {
		span := weburl.Span{Start: offset + start, End: offset + end}
		secret := span.Of(s.text)
		s.mark(Mark{Span: span, Kind: kind, NeedsEscaping: needsEscaping(secret), ReadsAsSite: readsAsSite(secret)})
	}
	user, password := p.User, p.Password
	if at := lateAt(p); at > 0 {
		switch {
		case openableHost(p) == nil:
			if !p.HasPassword {
				user = weburl.Span{Start: p.AuthorityStart(), End: p.Host.End}
			}
			password, intendedHost = weburl.Span{Start: user.End + 1, End: at}, at+1
		case p.HasPassword:
			// Either a lure or the rest of a password: the site is shown, and this is not.
			add(Password, p.Path.Start+1, at)
		}
	}

	switch {
	case intendedHost > 0:
		add(RawPassword, password.Start, password.End)
	case p.HasUserinfo:
		add(Password, password.Start, password.End)
	default:
		if isCutOffPassword(p) {
			end := len(p.Text)
			if space := strings.IndexAny(p.Text[p.Path.Start:], " \t\n"); space >= 0 {
				end = p.Path.Start + space
			}
			add(Password, p.Port.Start, end)
		}
		return 0
	}
	s.userinfos = append(s.userinfos, weburl.Span{Start: offset + user.Start, End: offset + max(user.End, password.End)})
	if isTokenAsUser(user.Of(p.Text), password.Of(p.Text), p.Host.Of(p.Text)) {
		add(Token, user.Start, user.End)
	}
	return intendedHost
}

// lateAt returns the position of an "@" past the authority that may end a password with a raw
// / ? # or \ in it, or 0.
func lateAt(p *weburl.Parts) int {
	rest := p.Text[p.Path.Start:]
	first := strings.IndexByte(rest, '@')
	if !hasColon(p) || first < 0 {
		return 0
	}
	last := first
	for {
		next := strings.IndexByte(rest[last+1:], '@')
		if next < 0 || endsInQueryValue(rest[last+1:last+1+next]) {
			break
		}
		last += 1 + next
	}
	standsAlone := p.HasUserinfo || isDigits(p.Port.Of(p.Text)) || isHostList(p)
	if standsAlone && (belongsElsewhere(p, rest[:first]) || isPartOfPath(p, rest, last)) {
		return 0
	}
	return p.Path.Start + last
}

// belongsElsewhere reports whether an "@" that follows this much of a URL's path is in a query's
// value, in a URL within the path, or in the words after the URL.
func belongsElsewhere(p *weburl.Parts, before string) bool {
	hasPath := strings.HasPrefix(before, "/")
	inQuery := endsInQueryValue(before) && (hasPath || p.HasUserinfo) // "db:5432/main?user=a@b", not "pat:12?a=b@host"
	inOtherURL := hasPath && strings.Contains(before, "://")
	inProse := !p.HasUserinfo && strings.ContainsAny(before, " \n")
	return inQuery || inOtherURL || inProse
}

// isPartOfPath reports whether no host follows rest[at], in a place where paths have an "@":
// "web:8080/logo@2x.png", "registry/@scope", "github.com/tool.git@v1".
func isPartOfPath(p *weburl.Parts, rest string, at int) bool {
	if after := weburl.Split("//" + rest[at+1:]); after.HasPort || weburl.ParseHost(after.Host.Of(after.Text)).IsPlainlyReal() {
		return false
	}
	inWebPath := !p.HasPassword && weburl.IsSpecial(p.SchemeName()) && rest[0] == '/'
	return inWebPath || rest[at-1] == '/' || openableHost(p) != nil
}

func endsInQueryValue(s string) bool {
	_, query, _ := strings.Cut(s, "?")
	return strings.Contains(query, "=")
}

// isHostList reports whether the port goes on with more hosts or with options.
func isHostList(p *weburl.Parts) bool {
	port := p.Port.Of(p.Text)
	end := ascii.Skip(port, 0, ascii.IsDigit)
	return end > 1 && end < len(port) && (port[end] == ',' || port[end] == ';') &&
		(strings.ContainsAny(port, ":=.") || end+1 == len(port))
}

// isCutOffPassword reports whether "host:port" is more likely "user:password" that lost its "@".
func isCutOffPassword(p *weburl.Parts) bool {
	port := p.Port.Of(p.Text)
	switch {
	case isDigits(port), isHostList(p), strings.Contains(strings.ToLower(port), "port"),
		strings.Contains(port, ":") && strings.Trim(port, "0123456789abcdefABCDEF:") == "": // IPv6
		return false
	case realHost(p.Host.Of(p.Text)) != nil:
		return looksRandom(port)
	default:
		return p.Host.Len() > 0 || len(port) > 5
	}
}

func isTokenAsUser(user, password, host string) bool {
	switch {
	case password == "x-oauth-basic":
		return true
	case strings.Contains(user, "."):
		return false // a name, or a host that poses as the site
	case strings.Contains(strings.ToLower(host), "sentry"):
		return len(user) >= 8
	default:
		return (len(password) <= 1 || len(user) >= 20) && looksRandom(user)
	}
}

func readsAsSite(password string) bool {
	return (strings.HasPrefix(password, "www.") || strings.HasSuffix(password, ".com")) && realHost(password) != nil
}

func needsEscaping(password string) bool {
	for i := range len(password) {
		if _, ok := weburl.EscapeAt(password, i); password[i] == '%' && !ok {
			return true
		}
	}
	return strings.ContainsAny(password, `/?#@\[] `)
}

// findBarePassword handles credentials with no "//" before them: "user:password@host", in which a
// parser takes the user for the scheme, and Oracle's "jdbc:oracle:thin:user/password@host".
func (s *scan) findBarePassword(p *weburl.Parts) {
	at := strings.LastIndexByte(s.text, '@')
	scheme := p.SchemeName()
	if at < 0 || scheme == "" {
		return
	}
	start := p.Scheme.End + 1
	switch {
	case scheme == "jdbc" && strings.HasPrefix(strings.ToLower(s.text[start:]), "oracle:"):
		slash := strings.IndexByte(s.text[:at], '/')
		if slash < 0 {
			return
		}
		start = slash + 1
	case at+1 == len(s.text) || !isDomainByte(s.text[at+1]) && s.text[at+1] != '[',
		weburl.KnownScheme(scheme), strings.Contains(s.text[:at], "://"):
		return
	case ascii.IsDigit(s.text[start]) && strings.ContainsAny(s.text[ascii.Skip(s.text, start, ascii.IsDigit):][:1], ",/") && realHost(scheme) != nil: // "host:port"
		return
	}
	s.mark(Mark{Span: weburl.Span{Start: start, End: at}, Kind: Password})
}
