package weburl

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Error says in plain words why text is no URL. It quotes one character at most.
type Error struct {
	Cause  string
	Offset int // characters before the fault; negative if it has no position
	InHost bool
	InPort bool
	Limit  bool // urlbot refused the text, which a browser may well open
}

func (e *Error) Error() string {
	if e.Offset < 0 {
		return e.Cause
	}
	return fmt.Sprintf("%s (at character %d)", e.Cause, e.Offset+1)
}

var errBase = &Error{Cause: "the base is not a valid URL", Offset: -1}

func (p *Parts) checkLimits() error {
	var cause string
	switch {
	case len(p.Text) > MaxLength:
		cause = "the URL is longer than the limit of 64 KiB"
	case p.Userinfo().Len() > MaxUserinfo:
		cause = "the user info (all before the @) is longer than the limit of 4 KiB"
	case p.Host.Len() > MaxHost:
		cause = "the host is longer than the limit of 4 KiB"
	default:
		return nil
	}
	return &Error{Cause: cause, Offset: -1, Limit: true}
}

// explainFailure finds out why the parser refused the text. Its own errors quote the whole URL.
func (p *Parts) explainFailure() error {
	switch {
	case p.Text == "":
		return &Error{Cause: "the URL is empty", Offset: -1}
	case p.Scheme.Len() == 0 && !p.HasAuthority:
		return &Error{Cause: "it has no scheme such as https:, and no base that it could be relative to"}
	}
	cause, at := p.hostFault()
	inPort := cause == "" && !p.HasValidPort()
	if inPort {
		cause, at = p.portFault()
	}
	if cause == "" {
		if p.Scheme.Len() == 0 {
			return &Error{Cause: "it starts with // and needs a base to give it a scheme"}
		}
		cause, at = "the host is not valid", p.Host.Start
	}
	return &Error{Cause: cause, Offset: utf8.RuneCountInString(p.Text[:at]), InHost: !inPort, InPort: inPort}
}

func (p *Parts) hostFault() (cause string, at int) {
	host, scheme := p.Host.Of(p.Text), p.SchemeName()
	special := scheme == "" || IsSpecial(scheme)
	switch {
	case scheme == "file" && (p.HasUserinfo || p.HasPort):
		return "a file: URL cannot have a user or a port", p.Scheme.End + len("://")
	case host == "":
		return "the host is missing", p.Host.Start
	case host[0] == '[' && !strings.HasSuffix(host, "]"):
		return "the IPv6 address does not end with ]", p.Host.End
	case host[0] != '[':
		if cause, i := forbiddenCharacter(host, special); cause != "" {
			return cause, p.Host.Start + i
		}
		if !special {
			return "", 0
		}
	}

	ascii, isName := domainToASCII(host)
	_, err := library.Parse("https://" + host + "/")
	switch {
	case err == nil:
		return "", 0
	case host[0] == '[':
		return "the host is in brackets but is not a valid IPv6 address", p.Host.Start
	case isName && endsInNumber(ascii):
		return "the host ends in a number but is not a valid IPv4 address", p.Host.Start
	default:
		return "the host is not a valid international name", p.Host.Start
	}
}

func forbiddenCharacter(host string, special bool) (cause string, at int) {
	for i, r := range host {
		b, escaped := EscapeAt(host, i)
		switch {
		case special && escaped && isForbiddenInDomain(rune(b)):
			return "the host holds " + describe(rune(b)) + ", percent-encoded", i
		case escaped:
		case isForbiddenInHost(r), special && (isForbiddenInDomain(r) || unicode.IsSpace(r)):
			return "the host holds " + describe(r), i
		}
	}
	return "", 0
}

func describe(r rune) string {
	switch {
	case r == ' ':
		return "a space"
	case r == '\\':
		return "a backslash"
	case r > ' ' && r < 0x7f:
		return `the character "` + string(r) + `"`
	default:
		return fmt.Sprintf("the character %U", r)
	}
}

func (p *Parts) portFault() (cause string, at int) {
	port := p.Port.Of(p.Text)
	if i := strings.IndexFunc(port, func(r rune) bool { return r < '0' || r > '9' }); i >= 0 {
		if strings.Contains(port, ":") && strings.Trim(p.Host.Of(p.Text)+port, "0123456789abcdefABCDEF:") == "" {
			return "the port is not a number; an IPv6 address needs [brackets]", p.Port.Start
		}
		return "the port is not a number", p.Port.Start + i
	}
	return "the port is out of range: the highest is 65535", p.Port.Start
}
