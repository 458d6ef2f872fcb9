package weburl

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// browserIDNA is UTS 46 as the URL Standard applies it.
var browserIDNA = idna.New(
	idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false),
	idna.CheckHyphens(false), idna.CheckJoiners(true), idna.Transitional(false),
)

// domainToASCII turns a host as written into the name that a browser looks up.
func domainToASCII(written string) (string, bool) {
	if isPlainName(written) {
		return written, true
	}
	name := Unescape(written)
	switch {
	case isASCII(name):
		name = strings.ToLower(name)
	case utf8.ValidString(name) && !hasUnicodeInPunycode(name):
		// Before Unicode 15.1 the capital sharp s mapped to "ss", which is another host.
		var err error
		if name, err = browserIDNA.ToASCII(strings.ReplaceAll(name, "ẞ", "ß")); err != nil {
			return "", false
		}
	default:
		return "", false
	}
	return name, name != "" && !strings.ContainsFunc(name, isForbiddenInDomain)
}

// hasUnicodeInPunycode finds an "xn--" label that is not ASCII. Browsers refuse it, while the
// library decodes it to another host.
func hasUnicodeInPunycode(name string) bool {
	if !strings.ContainsAny(name, "-﹣－") {
		return false
	}
	for label := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(".。．｡", r) }) {
		mapped, _ := browserIDNA.ToUnicode("a" + label) // with a letter before it, it is mapped but not decoded
		if strings.HasPrefix(mapped, "axn--") && !isASCII(mapped) {
			return true
		}
	}
	return false
}

func isPlainName(s string) bool {
	for _, c := range []byte(s) {
		if (c < 'a' || c > 'z') && !isDigit(c) && c != '.' && c != '-' {
			return false
		}
	}
	return s != ""
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// endsInNumber reports whether a browser takes the name for an IPv4 address.
func endsInNumber(ascii string) bool {
	ascii = strings.TrimSuffix(ascii, ".")
	last := ascii[strings.LastIndexByte(ascii, '.')+1:]
	if last == "" || !isDigit(last[0]) {
		return false
	}
	if digits, ok := strings.CutPrefix(last, "0x"); ok {
		return strings.Trim(digits, "0123456789abcdef") == ""
	}
	return strings.Trim(last, "0123456789") == ""
}

func hostKind(scheme, ascii string) HostKind {
	switch {
	case ascii[0] == '[':
		return IPv6
	case !IsSpecial(scheme):
		return Opaque
	case endsInNumber(ascii):
		return IPv4
	default:
		return Domain
	}
}

func newHost(written, ascii string, kind HostKind) Host {
	h := Host{Written: written, ASCII: ascii, Unicode: ascii, Kind: kind}
	name := h.Name()
	if kind == IPv4 || kind == IPv6 || kind == Opaque && (endsInNumber(name) || strings.ContainsAny(name, ",%;")) {
		return h
	}
	if strings.Contains(name, "xn--") {
		h.Unicode = toUnicode(ascii)
	}
	h.Suffix, h.SuffixKind = SuffixOf(name)
	if before := len(name) - len(h.Suffix) - 1; before > 0 && name[before-1] != '.' {
		h.Domain = name[strings.LastIndexByte(name[:before], '.')+1:]
	}
	return h
}

// toUnicode leaves a label that is not valid Punycode as it is, as browsers do.
func toUnicode(ascii string) string {
	labels := strings.Split(ascii, ".")
	for i, label := range labels {
		if !strings.HasPrefix(label, "xn--") {
			continue
		}
		if readable, err := browserIDNA.ToUnicode(label); err == nil && !isASCII(readable) {
			labels[i] = readable
		}
	}
	return strings.Join(labels, ".")
}

// SuffixOf returns the public suffix of a lower-case ASCII name with no trailing dot.
func SuffixOf(name string) (string, SuffixKind) {
	suffix, icann := publicsuffix.PublicSuffix(name)
	switch suffix {
	case "example", "test", "invalid", "localhost", "local", "internal", "alt", "home.arpa":
		return suffix, ReservedSuffix
	}
	switch {
	case icann:
		return suffix, ICANNSuffix
	case strings.Contains(suffix, ".") && !endsInNumber(suffix):
		return suffix, PrivateSuffix
	default:
		return suffix, UnlistedSuffix
	}
}

// ParseHost reads a host as written in an https URL. It returns nil if a browser would refuse it.
func ParseHost(written string) *Host {
	if p := Split("https://" + written); p.Host.Len() == len(written) {
		if u, err := Parse(p.Text, ""); err == nil {
			return u.Host
		}
	}
	return nil
}

// Name returns the form by which hosts are matched: ASCII, lower case, with no trailing dot.
func (h *Host) Name() string {
	name := strings.TrimSuffix(h.ASCII, ".")
	if h.Kind == Opaque {
		return strings.ToLower(name)
	}
	return name
}

// Within reports whether h is domain or one of its subdomains.
func (h *Host) Within(domain string) bool {
	if h == nil {
		return false
	}
	before, ok := strings.CutSuffix(h.Name(), domain)
	return ok && (before == "" || strings.HasSuffix(before, "."))
}

// Site returns what hosts of one owner share: the registrable domain, or else the host itself.
func (h *Host) Site() string {
	if h.Domain != "" {
		return h.Domain
	}
	return h.Name()
}

// Addr returns the IP address that h is, also under a scheme whose hosts are opaque.
func (h *Host) Addr() (netip.Addr, bool) {
	if h.Kind == Domain {
		return netip.Addr{}, false
	}
	addr, err := netip.ParseAddr(strings.Trim(h.ASCII, "[]"))
	return addr, err == nil
}

// IsReal reports whether h could be opened from anywhere: it is an IP address, or it ends in a
// public or reserved suffix. A piece of a password or of a sentence seldom is.
func (h *Host) IsReal() bool {
	if h == nil {
		return false
	}
	if _, ok := h.Addr(); ok {
		return true
	}
	return h.SuffixKind != UnlistedSuffix && (h.Domain != "" || h.Suffix == "localhost" || strings.Contains(h.Suffix, "."))
}
