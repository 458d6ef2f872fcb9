package rules

import (
	"net/netip"

	"example.com/urlbot/internal/core/weburl"
)

var privateAddress = &Rule{
	ID:       "private-address",
	Severity: Note,
	Doc:      "The host is loopback, on a private or link-local network, or a cloud metadata service.",
	Example:  "https://192.168.1.20/status",
	Run: func(s *Subject) {
		if what := privateKind(s.URL.Host); what != "" {
			s.report(Host, "%s is %s.", s.site(), what)
		}
	},
}

var carrierGradeNAT = netip.MustParsePrefix("100.64.0.0/10")

func privateKind(host *weburl.Host) own {
	addr, _ := host.Addr()
	addr = addr.Unmap()
	switch {
	case !addr.IsValid() && host.SuffixKind != weburl.ReservedSuffix:
		return ""
	case addr.IsLoopback(), addr.IsUnspecified(), host.Suffix == "localhost":
		return "loopback: the computer of whoever opens the link"
	case addr == netip.AddrFrom4([4]byte{169, 254, 169, 254}), host.Name() == "metadata.google.internal":
		return "a cloud metadata service: a server that fetches it may give away its credentials"
	case addr.IsLinkLocalUnicast():
		return "a link-local address, reachable only on the same network"
	case addr.IsPrivate(), carrierGradeNAT.Contains(addr), host.Suffix == "local", host.Suffix == "internal", host.Suffix == "home.arpa":
		return "a private address, reachable only inside a network"
	default:
		return ""
	}
}
