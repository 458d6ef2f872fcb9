package weburl

import (
	"encoding/hex"
	"reflect"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// This file holds every use of the parser library, and corrects it where browsers differ.

var (
	pathSet     = whatwg.PathPercentEncodeSet.Set('^') // the library lacks "^"
	querySet    = whatwg.SpecialQueryPercentEncodeSet
	fragmentSet = whatwg.FragmentPercentEncodeSet

	library = whatwg.NewParser(
		whatwg.WithPathPercentEncodeSet(pathSet),
		whatwg.WithPreParseHostFunc(sealHost),
		whatwg.WithPostParseHostFunc(unsealHost),
	)
)

// The library's idea of a valid name is not a browser's: it refuses "a_b.münchen.de" and "xn--a",
// accepts "[[::1]]", and takes "+1" for a number. So names are converted here, and pass through
// it sealed as one harmless label. It still reads IP addresses and opaque hosts itself.
const (
	sealPrefix  = "sealed"
	invalidHost = "<"
)

func sealHost(u *whatwg.Url, written string) string {
	if strings.HasPrefix(written, "[") {
		if strings.Count(written, "[") > 1 || strings.Count(written, "]") > 1 {
			return invalidHost
		}
		return written
	}
	if !u.IsSpecialScheme() {
		return written
	}
	ascii, ok := domainToASCII(written)
	switch {
	case !ok, endsInNumber(ascii) && strings.ContainsAny(ascii, "+-_"):
		return invalidHost
	case endsInNumber(ascii):
		return ascii
	default:
		return sealPrefix + hex.EncodeToString([]byte(ascii))
	}
}

func unsealHost(_ *whatwg.Url, sealed string) string {
	ascii, _ := hex.DecodeString(strings.TrimPrefix(sealed, sealPrefix)) // sealHost wrote it
	return string(ascii)
}

func parseWithLibrary(p, base *Parts) (*URL, error) {
	var parsedBase *whatwg.Url
	written := p.Host.Of(p.Text)
	if base != nil {
		var err error
		if parsedBase, err = library.Parse(base.Text); err != nil {
			return nil, errBase
		}
		if p.IsRelative(parsedBase.Scheme()) {
			written = base.Host.Of(base.Text)
		}
	}
	parsed, err := library.BasicParser(p.Text, parsedBase, nil, whatwg.NoState)
	if err != nil {
		return nil, p.explainFailure()
	}
	return fromLibrary(parsed, written), nil
}

func fromLibrary(parsed *whatwg.Url, writtenHost string) *URL {
	scheme, hostname := parsed.Scheme(), parsed.Hostname()
	u := &URL{Scheme: scheme}
	if hostname != "" {
		host := newHost(writtenHost, hostname, hostKind(scheme, hostname))
		if defaultPort(scheme) != 0 {
			u = newWebURL(scheme, scheme+"://"+parsed.Host(), host)
		}
		u.Host = &host
	}
	if parsed.Port() != "" {
		port := parsed.DecodedPort()
		if parsed.Port() == "0" {
			port = 0 // the library takes 0 for none
		}
		u.Port, u.PortIsDefault = &port, false
	}
	u.Username, u.Password, u.HasPassword = parsed.Username(), parsed.Password(), parsed.Password() != ""
	u.Query, u.Fragment = parsed.Query(), parsed.Fragment()
	u.Href, u.Path = serialize(parsed)
	u.decodeParts()

	if scheme == "blob" && strings.HasPrefix(strings.ToLower(u.Path), "http") {
		if inner, err := Parse(u.Path, ""); err == nil && inner.IsWeb() {
			u.Origin = inner.Origin
		}
	}
	return u
}

// serialize stands in for Href and Pathname, which take time quadratic in the number of segments.
func serialize(parsed *whatwg.Url) (href, path string) {
	if parsed.OpaquePath() {
		path, href = parsed.Pathname(), parsed.Href(false)
		// A space before "?" or "#" is encoded, so that it cannot end up last.
		if trimmed, ok := strings.CutSuffix(path, " "); ok {
			href = strings.Replace(href, path, trimmed+"%20", 1)
			path = trimmed + "%20"
		}
		return href, path
	}

	// The library has no accessor for its list of segments, nor for absent as against empty.
	fields := reflect.ValueOf(parsed).Elem()
	present := func(field string) bool { return !fields.FieldByName(field).IsNil() }
	var joined strings.Builder
	for _, segment := range fields.FieldByName("path").Elem().FieldByName("p").Seq2() {
		joined.WriteByte('/')
		joined.WriteString(segment.String())
	}
	path = joined.String()

	href = parsed.Protocol()
	switch {
	case parsed.Password() != "":
		href += "//" + parsed.Username() + ":" + parsed.Password() + "@" + parsed.Host()
	case parsed.Username() != "":
		href += "//" + parsed.Username() + "@" + parsed.Host()
	case present("host"):
		href += "//" + parsed.Host()
	case strings.HasPrefix(path, "//"):
		href += "/."
	}
	href += path
	if present("query") {
		href += "?" + parsed.Query()
	}
	if present("fragment") {
		href += "#" + parsed.Fragment()
	}
	return href, path
}

func isForbiddenInDomain(r rune) bool { return whatwg.ForbiddenDomainCodePoint.Test(uint(r)) }
func isForbiddenInHost(r rune) bool   { return whatwg.ForbiddenHostCodePoint.Test(uint(r)) }
