package lookalike

import (
	"iter"
	"strings"
	"sync"

	"example.com/urlbot/internal/core/weburl"
)

// A tenancy says how a platform hands out the names under its domain.
type tenancy uint8

const (
	notShared tenancy = iota
	open              // to anyone, at once and unchecked
	developer         // the same, but a brand's plain name is its own account or a library for it
	workplace         // to companies, under their own names
	relay             // it chooses them itself, often from other sites' names: a CDN, a proxy
)

// platforms adds to the private part of the Public Suffix List, whose entries count as open.
var platforms = sync.OnceValue(func() map[string]tenancy {
	table := make(map[string]tenancy, 256)
	for kind, domains := range [...]string{
		open: `000webhostapp.com 000.pe 42web.io atwebpages.com brizy.site byethost.com clickfunnels.com
			crisp.help daftpage.com dns.army dns.navy epizy.com free.nf glitch.me godaddysites.com
			great-site.net hostingersite.com hpage.com infinityfreeapp.com jimdofree.com jimdosite.com
			kesug.com loca.lt mobirisesite.com mybluehost.me myclickfunnels.com myfreesites.net
			mystrikingly.com mytemp.website narod.ru neocities.org odoo.com rf.gd serveo.net site123.me
			squarespace.com strikingly.com surge.sh swtest.ru tilda.ws tumblr.com tw1.ru ubpages.com
			ucoz.com ucoz.net ucoz.ru wcomhost.com webcindario.com webnode.com webnode.page weebly.com
			weeblysite.com wordpress.com wuaze.com x10.mx xsph.ru zohosites.com b-cdn.net backblazeb2.com
			storage.googleapis.com web.core.windows.net`,
		developer: `github.io gitlab.io readthedocs.io js.org sourceforge.net sourceforge.io freedesktop.org`,
		workplace: `atlassian.net auth0.com bamboohr.com custhelp.com force.com freshdesk.com greenhouse.io
			myworkday.com myworkdayjobs.com okta.com okta-emea.com oktapreview.com onelogin.com
			onmicrosoft.com salesforce.com service-now.com sharepoint.com slack.com statuspage.io
			webex.com zendesk.com zoom.us fandom.com stackexchange.com uptodown.com softonic.com`,
		relay: `akadns.net akamai.net akamaiedge.net akamaihd.net akamaized.net edgekey.net edgesuite.net
			cdn.cloudflare.net fastly.net cdn.ampproject.org translate.goog mcas.ms oclc.org 2o7.net
			omtrdc.net demdex.net googleapis.com withgoogle.com`,
	} {
		for domain := range strings.FieldsSeq(domains) {
			table[domain] = tenancy(kind)
		}
	}
	return table
})

// Names under these suffixes are free or nearly so. The cheap ones also hold many honest sites; the
// abused ones hold few.
var (
	cheapSuffixes = setOf(`asia bar biz.id cam cc club cm fit fun ink life live lol my.id om online pro
		pw shop site space store su uno website win work world xyz`)
	abusedSuffixes = setOf(`autos beauty bid boats bond buzz cf cfd click cyou ga gq hair homes icu lat
		loan makeup ml mom monster pics qpon quest rest sbs skin tk top vip web.id xin`)
)

// A site is a host name, split by who chose each part.
type site struct {
	name     string // all of it
	own      int    // where the label that its owner registered starts
	suffixAt int
	kind     weburl.SuffixKind
	tenancy  tenancy
}

// siteOf reports false for an address, and for a name that is no more than a suffix.
func siteOf(h *weburl.Host) (site, bool) {
	if h == nil || h.Domain == "" {
		return site{}, false
	}
	s := site{name: h.Name(), kind: h.SuffixKind}
	suffix := h.Suffix
	if s.kind == weburl.PrivateSuffix {
		s.tenancy = open
	}
	if strings.HasPrefix(h.Domain, "blogspot.") && s.name != h.Domain {
		suffix, s.tenancy = h.Domain, open // it has a domain in most countries
	}
	for parent := range parents(s.name) {
		if len(parent) == len(s.name) || !strings.Contains(parent, ".") {
			continue
		}
		if kind := platforms()[parent]; kind != notShared {
			if s.tenancy = kind; len(parent) > len(suffix) {
				suffix = parent
			}
			break
		}
	}
	s.suffixAt = len(s.name) - len(suffix)
	s.own = strings.LastIndexByte(s.name[:s.suffixAt-1], '.') + 1
	if s.own == 0 && s.label() == "www" {
		s.tenancy = notShared // the platform's own site
	}
	return s, true
}

func (s *site) domain() string { return s.name[s.own:] }
func (s *site) label() string  { return s.name[s.own : s.suffixAt-1] }
func (s *site) suffix() string { return s.name[s.suffixAt:] }

// labels yields the labels that someone chose, from the right, and where each starts. It leaves
// out those that DNS has no room for.
func (s *site) labels() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := s.suffixAt - 1; end > 0 && len(s.name)-end < maxName; {
			at := strings.LastIndexByte(s.name[:end], '.') + 1
			if label := s.name[at:end]; label != "www" && len(label) <= maxLabel && !yield(at, label) {
				return
			}
			end = at - 1
		}
	}
}

// evidence starts the evidence against the site.
func (s *site) evidence() Evidence {
	e := Evidence{Site: unicodeForm(s.domain())}
	if s.isHosted() {
		e.Platform = s.suffix()
	} else if s.disrepute() > 0 {
		e.Suffix = s.suffix()
	}
	return e
}

func (s *site) isHosted() bool { return s.tenancy == open || s.tenancy == developer }

// disrepute is how much the suffix speaks against the site.
func (s *site) disrepute() int {
	switch suffix := s.suffix(); {
	case suffix == "com":
		return 0
	case abusedSuffixes()[suffix]:
		return strong
	case cheapSuffixes()[suffix]:
		return weak
	default:
		return 0
	}
}

// isVetted reports whether the registry checks who applies: a government's or a university's.
func (s *site) isVetted() bool {
	rest, country, ok := cutLast(s.suffix())
	if !ok {
		return country == "gov" || country == "edu" || country == "mil" || country == "int" || country == "bank"
	}
	_, kind, _ := cutLast(rest)
	switch kind {
	case "gov", "gouv", "gob", "govt", "mil", "edu", "nhs":
		return len(country) == 2
	case "ac", "go":
		return len(country) == 2 && s.kind == weburl.ICANNSuffix
	}
	return false
}

func cutLast(name string) (rest, label string, ok bool) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:], dot >= 0
}

// maxName is the longest name that DNS allows.
const maxName = 253

// parents yields name and each domain above it, but for those too long to exist.
func parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := name; rest != ""; _, rest, _ = strings.Cut(rest, ".") {
			if len(rest) <= maxName && !yield(rest) {
				return
			}
		}
	}
}

// Platform returns the domain of the service on which h is a tenant, if anyone can become one.
func Platform(h *weburl.Host) (string, bool) {
	s, ok := siteOf(h)
	if !ok || !s.isHosted() || s.isVetted() {
		return "", false
	}
	return s.suffix(), true
}
