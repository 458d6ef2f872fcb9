package unwrap

import (
	"strings"
)

// The kinds of service.
const (
	MailGateway  = "mail gateway"
	ClickTracker = "click tracker"
	Redirector   = "redirector"
	Shortener    = "shortener"
)

var groups = []struct {
	kind     string
	wrappers []wrapper
}{
	{MailGateway, gateways},
	{ClickTracker, trackers},
	{ClickTracker, onAnyHost},
	{Redirector, redirectors},
	{Shortener, shorteners},
}

// A Service describes one row of the table, for documentation.
type Service struct {
	Name  string
	Kind  string
	Hosts []string // patterns; none means any host
	Paths []string // patterns; none means any path
	Opens bool     // false if the destination cannot be known offline
}

// Services lists every wrapper that [Open] knows.
func Services() []Service {
	var all []Service
	for _, group := range groups {
		for i := range group.wrappers {
			w := &group.wrappers[i]
			all = append(all, Service{w.name, group.kind, strings.Fields(w.hosts), strings.Fields(w.paths), w.open != nil})
		}
	}
	return all
}

const safeLinks = "Microsoft Safe Links"

var gateways = []wrapper{
	{name: safeLinks, paths: "/ /ap/*", open: inParam("url"), hosts: "*.safelinks.protection.outlook.com safelinks.protection.outlook.com " +
		"*.safelinks.protection.office365.us safelinks.protection.apps.mil *.safelinks.protection.apps.mil *.safelinks.protection.partner.outlook.cn"},
	{name: safeLinks, paths: "/evergreen-assets/safelinks/*/atp-safelinks.html", open: inParam("url"),
		hosts: "statics.teams.cdn.office.net staticsint.teams.cdn.office.net teams.public.onecdn.static.microsoft"},
	{name: "Proofpoint URL Defense", hosts: proofpoint, paths: "/v1/url", open: inParam("u")},
	{name: "Proofpoint URL Defense", hosts: proofpoint, paths: "/v2/url", open: from(param("u"), proofpointV2, percent)},
	{name: "Proofpoint URL Defense", hosts: proofpoint, paths: "/v3/__*", open: proofpointV3},
	{name: "Barracuda Link Protection", hosts: "linkprotect.cudasvc.com", paths: "/url", open: inParam("a")},
	{name: "Cisco Secure Email", hosts: "secure-web.cisco.com", open: from(segment(1), percent)},
	{name: "Trend Micro", hosts: "*-ctp.trendmicro.com *-urlprotect.trendmicro.com", paths: "/wis/clicktime/v1/query", open: inParam("url")},
	{name: "Sophos", hosts: "*.protection.sophos.com", open: from(param("u"), base64), hint: param("d")},
	{name: "Check Point", hosts: "protect.checkpoint.com url.avanan.click", paths: "/v2/*", open: from(between("___", "___."), checkPointStars)},
	{name: "Check Point", hosts: "checkpoint.url-protection.com avanan.url-protection.com sonicwall.url-protection.com",
		paths: "/v1/url /v1/r*/url", open: inParam("o")},
	{name: "Symantec Click-time", hosts: "clicktime.symantec.com", open: inParam("u"), orShut: true},
	{name: "FireEye (Trellix)", hosts: "protect2.fireeye.com", paths: "/v1/url /url", open: inParam("u")},
	{name: "Inky", hosts: "shared.outlook.inky.com", paths: "/link", hint: param("domain"), orShut: true,
		open: from(param("t"), without("h."), upTo("."), base64, inflate, jsonField("url"))},
	{name: "Trustwave", hosts: "scanmail.trustwave.com", open: inParam("u")},
	{name: "EdgePilot", hosts: "link.edgepilot.com", paths: "/s/* /x/*", open: either(from(unencodedParam("u")), inParam("u")), orShut: true},
	{name: "TitanHQ", hosts: "linklock.titanhq.com", paths: "/analyse", open: inParam("url")},
	{name: "Vade", hosts: "antiphishing.vadesecure.com", paths: "/v?", open: inParam("u")},
	{name: "Vade", hosts: "m365.eu.vadesecure.com m365.us.vadesecure.com gws.eu.vadesecure.com", paths: "/safeproxy/v?", open: inParam("u")},
	{name: "Hornetsecurity", hosts: "atpscan.global.hornetsecurity.com", open: inParam("u")},
	{name: "Hornetsecurity", hosts: "atpscan.global.hornetsecurity.com", needs: param("atp_str")},
	{name: "Libraesva", hosts: "urlsand.esvalabs.com", open: inParam("u")},
	{name: "Mailinblack", hosts: "mibc-*.mailinblack.com", paths: "/securelink", open: from(param("key"), base64, jsonField("url"))},
	{name: "Mimecast", hosts: "protect-*.mimecast.com url.*.m.mimecastprotect.com", paths: "/s/?*", hint: param("domain")},
	{name: "Intermedia", hosts: "url.emailprotection.link", needs: wholeQuery},
}

const proofpoint = "urldefense.proofpoint.com urldefense.com urldefense.us"

var trackers = []wrapper{
	{name: "Mandrill", hosts: "mandrillapp.com", paths: "/track/click/*", hint: segment(3),
		open: from(param("p"), base64, jsonField("p"), jsonField("url"))},
	{name: "Amazon SES", hosts: "*.awstrack.me", paths: "/L0/*", open: from(segment(1), percent)},
	{name: "Postmark", hosts: postmark, paths: "/?s/* /?sm/* /?ts/* /?tsm/*", open: from(postmarkTarget, percent, scheme("https"))},
	{name: "Postmark", hosts: postmark, paths: "/?/* /?m/* /?t/*", open: from(postmarkTarget, percent, scheme("http"))},
	{name: "Mailjet", hosts: "*.mjt.lu", paths: "/lnk/*", open: from(segment(-1), base64)},
	{name: "Kit", paths: "/?*/*", open: from(segment(-1), base64), orShut: true,
		hosts: "click.convertkit-mail.com click.convertkit-mail2.com click.convertkit-mail3.com click.convertkit-mail4.com"},
	{name: "Customer.io", hosts: "e.customeriomail.com", paths: "/e/c/*", open: from(segment(2), base64, jsonField("href"))},
	{name: "ActiveCampaign", hosts: "*.lt.acemlna.com *.lt.acemlnb.com *.lt.acemlnc.com *.lt.acemlnd.com", paths: "/Prod/link-tracker",
		open: from(param("redirectUrl"), base64)},
	{name: "Azure mail", hosts: "emails.azure.microsoft.com *.safelink.emails.azure.net", paths: "/redirect", open: inParam("destination")},
	{name: "SendGrid", hosts: "*.ct.sendgrid.net", paths: "/ls/click /wf/click /uni/ls/click"},
	{name: "Constant Contact", hosts: "*.rs6.net", paths: "/tn.jsp"},
	{name: "HubSpot", hosts: "*.hubspotlinks.com", paths: "/?*"},
	{name: "Mailchimp", hosts: "*.list-manage.com", paths: "/track/click"},
	{name: "beehiiv", hosts: "link.mail.beehiiv.com", paths: "/?*"},
	{name: "Salesforce Marketing Cloud", hosts: "*.exct.net", needs: wholeQuery},
	{name: "Salesforce Marketing Cloud", hosts: "*.exct.net", paths: "/?*"},
	{name: "Klaviyo", hosts: "*.klclick.com *.klclick1.com *.klclick2.com *.klclick3.com", paths: "/?*"},
	{name: "Substack", hosts: "substack.com", paths: "/redirect/?*"},
}

const postmark = "click.pstmrk.it track.pstmrk.it"

// onAnyHost holds the trackers that senders run under their own names. Each has one path pattern,
// which begins with three plain bytes.
var onAnyHost = []wrapper{
	{name: "Amazon SES", paths: "/CL0/*/*/*-000000*", open: from(segment(1), percent)},
	{name: "Mailgun", paths: "/c/eJ*", open: from(segment(1), base64, inflate, queryField("l"))},
	{name: "SendGrid", paths: "/ls/click", needs: param("upn")},
	{name: "SendGrid", paths: "/wf/click", needs: param("upn")},
	{name: "SparkPost", paths: "/q/*~*/*~*"},
	{name: "SparkPost", paths: "/f/a/*~*/*~*"},
}

var redirectors = []wrapper{
	// Tenants of sites.google.com and the like write pages below a prefix, never /url itself.
	{name: "Google redirect", hosts: "google.* *.google.*", paths: "/url", open: ifURL(from(param("url", "q"), percent, googleTarget))},
	{name: "Google Ads", hosts: "www.googleadservices.com googleadservices.com", paths: "/pagead/aclk", open: inParam("adurl"), orShut: true},
	{name: "Google Ads", hosts: "google.* www.google.*", paths: "/aclk", open: inParam("adurl"), orShut: true},
	{name: "Google Ads", hosts: "adclick.g.doubleclick.net googleads.g.doubleclick.net", paths: "/pcs/click /aclk", open: inParam("adurl"), orShut: true},
	{name: "Google AMP", hosts: "google.* www.google.*", paths: "/amp/s/*", open: from(afterSegments(2), scheme("https"))},
	{name: "Google AMP", hosts: "google.* www.google.*", paths: "/amp/*.*", open: from(afterSegments(1), scheme("http"))},
	{name: "AMP cache", hosts: ampCache, paths: "/c/s/* /v/s/* /i/s/*", open: from(afterSegments(2), scheme("https"))},
	{name: "AMP cache", hosts: ampCache, paths: "/c/*.* /v/*.* /i/*.*", open: from(afterSegments(1), scheme("http"))},
	{name: "Google Translate", hosts: "translate.google.*", paths: "/translate /website", open: inParam("u")},
	{name: "Google Translate", hosts: "*.translate.goog", open: translateProxy, orShut: true},
	{name: "Google News", hosts: "news.google.com", paths: "/articles/?* /rss/articles/?* /read/?*",
		open: from(segment(-1), base64, googleNews), orShut: true},
	{name: "Firebase Dynamic Links", hosts: "*.page.link *.app.goo.gl", open: either(inParam("link"), inParam("ofl")), orShut: true},
	{name: "Bing", hosts: "www.bing.com bing.com", paths: "/ck/a", open: from(param("u"), without("a1"), base64)},
	{name: "DuckDuckGo", hosts: "duckduckgo.com", paths: "/l", open: inParam("uddg")},
	{name: "Yahoo", hosts: "r.search.yahoo.com", open: from(between("/RU=", "/RK=", "/RS="), percent)},
	{name: "Facebook", hosts: "l.facebook.com lm.facebook.com m.facebook.com www.facebook.com facebook.com l.messenger.com",
		paths: "/l.php /flx/warn", open: inParam("u")},
	{name: "Instagram", hosts: "l.instagram.com", open: inParam("u")},
	{name: "Threads", hosts: "l.threads.com l.threads.net", open: inParam("u")},
	{name: "WhatsApp", hosts: "l.wl.co", paths: "/l", open: inParam("u")},
	{name: "Slack", hosts: "slack-redir.net", paths: "/link", open: inParam("url")},
	{name: "LinkedIn", hosts: linkedIn, paths: "/redir/redirect /safety/go", open: inParam("url")},
	{name: "LinkedIn", hosts: linkedIn, paths: "/slink", needs: param("code")},
	{name: "YouTube", hosts: "www.youtube.com youtube.com m.youtube.com", paths: "/redirect", open: inParam("q")},
	{name: "Steam", hosts: "steamcommunity.com", paths: "/linkfilter", open: inParam("u", "url")},
	{name: "TikTok", hosts: "www.tiktok.com tiktok.com", paths: "/link/v2", open: inParam("target")},
	{name: "Reddit", hosts: "out.reddit.com", open: inParam("url")},
	{name: "VK", hosts: "vk.com m.vk.com away.vk.com", paths: "/away.php /away", open: inParam("to")},
	{name: "Medium", hosts: "medium.com", paths: "/r", open: inParam("url")},
	{name: "Bluesky", hosts: "go.bsky.app", paths: "/redirect", open: inParam("u")},
	{name: "Tumblr", hosts: "t.umblr.com", paths: "/redirect", open: inParam("z")},
	{name: "GMX webmail", hosts: "deref-gmx.net deref-gmx.com deref-web.de deref-mail.com", paths: "/mail/client/*", open: inParam("redirectUrl")},
	{name: "href.li", hosts: "href.li", open: from(wholeQuery)},
	{name: "Wayback Machine", hosts: "web.archive.org", paths: "/web/1*/* /web/2*/*", open: from(afterSegments(2))},
}

const (
	ampCache = "*.cdn.ampproject.org cdn.ampproject.org"
	linkedIn = "www.linkedin.com linkedin.com"
)

var shorteners = []wrapper{
	short("X (t.co)", "t.co"),
	short("Bitly", "bit.ly www.bit.ly j.mp"),
	short("TinyURL", "tinyurl.com www.tinyurl.com tiny.one"),
	short("is.gd", "is.gd v.gd"),
	short("Hootsuite (ow.ly)", "ow.ly"),
	short("Buffer", "buff.ly"),
	short("Cuttly", "cutt.ly"),
	short("Rebrandly", "rb.gy rebrand.ly"),
	short("T.LY", "t.ly"),
	short("S.id", "s.id"),
	short("Google's shortener", "goo.gl g.co share.google"),
	short("Facebook (fb.me)", "fb.me"),
	short("OneDrive (1drv.ms)", "1drv.ms"),
	// Microsoft's mail programs add the excepted links to honest mail.
	{name: "Microsoft (aka.ms)", hosts: "aka.ms", paths: "/?*",
		except: []string{"/learnaboutsenderidentification", "/o0ukef", "/aab9ysg", "/ghei36", "/jointeamsmeeting"}},
	short("Amazon's shortener", "a.co amzn.to amzn.eu"),
	short("LinkedIn (lnkd.in)", "lnkd.in"),
	short("Tiny.cc", "tiny.cc"),
	short("ShortURL", "shorturl.at"),
	short("Yandex (clck.ru)", "clck.ru"),
	short("VK (vk.cc)", "vk.cc"),
	short("Weibo (t.cn)", "t.cn"),
	short("QR Code Generator", "qrco.de"),
	short("dlvr.it", "dlvr.it"),
	short("IFTTT", "ift.tt"),
	short("Dub", "dub.sh"),
	short("SocialFlow (trib.al)", "trib.al"),
	short("Mailchimp (eepurl.com)", "eepurl.com"),
	short("HubSpot (hubs.ly)", "hubs.ly hubs.la"),
	short("AdFly", "adf.ly"),
	short("ouo.io", "ouo.io"),
	short("U.to", "u.to"),
	short("goo.su", "goo.su"),
}

// short is the row of a shortener, whose home page is no short link.
func short(name, hosts string) wrapper { return wrapper{name: name, hosts: hosts, paths: "/?*"} }
