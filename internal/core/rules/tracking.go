package rules

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

var tracking = &Rule{
	ID:       "tracking",
	Severity: Note,
	Doc:      "Parameters record where a click came from. `clean` removes them.",
	Example:  "https://shop.example/?utm_source=news",
	Needs:    NeedsURL,
	Run: func(s *Subject) {
		const most = 4
		var names []string
		for _, p := range s.URL.Params {
			if len(names) <= most && IsTracking(p.Name, s.URL.Host) && !slices.Contains(names, s.quote(p.Name).shown) {
				names = append(names, s.quote(p.Name).shown)
			}
		}
		if len(names) > most {
			names[most] = "more"
		}
		if names != nil {
			s.report(Query, `It tracks the click (%s). "clean" removes that.`, quoted{strings.Join(names, ", ")})
		}
	},
}

// siteTrackers track on these sites, and may mean something else on others.
var siteTrackers = map[string][]string{
	"si":       {"youtube.com", "youtu.be", "spotify.com"},
	"s":        {"x.com", "twitter.com"},
	"t":        {"x.com", "twitter.com"},
	"trk":      {"linkedin.com"},
	"rcm":      {"linkedin.com"},
	"share_id": {"reddit.com"},
	"ref_":     {"amazon.com", "imdb.com"},
}

// IsTracking reports whether a parameter only records a click. The host may be nil.
func IsTracking(name string, host *weburl.Host) bool {
	name = strings.ToLower(name)
	switch name {
	case "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "gad_campaignid", "srsltid", "msclkid",
		"twclid", "ttclid", "yclid", "ysclid", "igshid", "igsh", "mibextid", "li_fat_id", "epik", "rdt_cid", "sccid", "irclickid",
		"mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi", "__hssc", "__hstc", "__hsfp", "hsctatracking", "_ga", "_gl", "_kx",
		"vero_id", "vero_conv", "oly_anon_id", "oly_enc_id", "ck_subscriber_id", "ml_subscriber", "ml_subscriber_hash",
		"wickedid", "s_cid", "s_kwcid", "ef_id", "_openstat", "ref_src", "wt.mc_id", "elqtrackid", "pk_campaign", "pk_kwd",
		"pk_source", "pk_medium", "pk_content":
		return true
	}
	return strings.HasPrefix(name, "utm_") || strings.HasPrefix(name, "mtm_") || strings.HasPrefix(name, "hsa_") ||
		slices.ContainsFunc(siteTrackers[name], host.Within)
}
