package rules

import (
	"slices"
	"strings"
	"time"

	"example.com/urlbot/internal/core/weburl"
)

// A placedStamp is a stamp and the part of the URL that it was read from.
type placedStamp struct {
	part Part
	stamp
}

// siteStamps reads the IDs that only mean a time on their own site.
func siteStamps(u *weburl.URL) []placedStamp {
	switch u.Host.Domain {
	case "slack.com", "slack-gov.com":
		return slackStamps(u)
	case "discord.com", "discordapp.com", "discordapp.net":
		return discordStamps(u)
	case "twitter.com", "x.com":
		return inPath(snowflake{22, 1288834974657}.stamp("The post was made at", segmentAfter(u, "status"), 2010))
	case "tiktok.com":
		seconds := number(segmentAfter(u, "video", "photo"), 10) >> 32
		return inPath(stamp{"The TikTok post was made at", time.Unix(seconds, 0), 2016})
	case "linkedin.com":
		_, id, _ := strings.Cut(weburl.Unescape(u.Path), "activity")
		return inPath(snowflake{22, 0}.stamp("The LinkedIn post was made at", leadingDigits(strings.TrimLeft(id, ":-")), 2010))
	case "instagram.com":
		if len(u.Segments) > 2 && u.Segments[0] == "stories" {
			return inPath(instagramStamp(u.Segments[2]))
		}
		return inPath(instagramStamp(segmentAfter(u, "p", "reel", "tv")))
	case "outlook.com", "office365.us":
		return safeLinksStamps(u)
	case "google.com":
		return googleStamps(u)
	}
	// Mastodon runs on any host, and is told by its /@user/ or /users/user/statuses/, and 18 digits.
	path := u.Segments
	isPost := len(path) == 2 && strings.HasPrefix(path[0], "@") || len(path) == 4 && path[0] == "users" && path[2] == "statuses"
	if isPost && len(path[len(path)-1]) == 18 {
		return inPath(snowflake{16, 0}.stamp("It looks like a Mastodon post made at", path[len(path)-1], 2017))
	}
	return nil
}

func inPath(st stamp) []placedStamp { return []placedStamp{{Path, st}} }

// segmentAfter returns the path segment that follows one of the names.
func segmentAfter(u *weburl.URL, names ...string) string {
	for i := 1; i < len(u.Segments); i++ {
		if slices.Contains(names, u.Segments[i-1]) {
			return u.Segments[i]
		}
	}
	return ""
}

func leadingDigits(text string) string {
	return strings.TrimSuffix(text, strings.TrimLeft(text, decimalDigits))
}

// A snowflake is an ID whose high bits count milliseconds.
type snowflake struct {
	shift int
	epoch int64
}

func (f snowflake) stamp(says, id string, since int) stamp {
	return f.stampOf(says, number(id, 10), since)
}

func (f snowflake) stampOf(says string, id int64, since int) stamp {
	// Smaller numbers are serial ones, from before the site used snowflakes.
	if id>>f.shift < time.Hour.Milliseconds() {
		return stamp{}
	}
	return stamp{says, time.UnixMilli(id>>f.shift + f.epoch), since}
}

func slackStamps(u *weburl.URL) []placedStamp {
	seconds := func(says, digits string) stamp {
		return stamp{says, time.Unix(number(digits[:min(len(digits), 10)], 10), 0), 2013}
	}
	var stamps []placedStamp
	if len(u.Segments) >= 3 && u.Segments[0] == "archives" {
		stamps = inPath(seconds("The Slack message was posted at", strings.TrimPrefix(u.Segments[2], "p")))
	}
	thread, _ := u.Param("thread_ts")
	return append(stamps, placedStamp{Query, seconds("Its thread began at", thread)})
}

func discordStamps(u *weburl.URL) []placedStamp {
	path := u.Segments
	if len(path) > 0 && path[len(path)-1] == "" {
		path = path[:len(path)-1]
	}
	var says, id string
	switch {
	case len(path) >= 2 && len(path) <= 4 && path[0] == "channels":
		says = [...]string{"The Discord server was made at", "The Discord channel was made at", "The Discord message was posted at"}[len(path)-2]
		id = path[len(path)-1]
	case len(path) >= 3 && strings.HasSuffix(path[0], "attachments"):
		says, id = "The file was uploaded to Discord at", path[2]
	case slices.Contains(path, "webhooks"):
		says, id = "The Discord webhook was made at", segmentAfter(u, "webhooks")
	case slices.Contains(path, "authorize"):
		says = "The Discord application was made at"
		id, _ = u.Param("client_id")
	default:
		says, id = "The Discord account was made at", segmentAfter(u, "users", "avatars")
	}
	issued, _ := u.Param("is")
	return append(inPath(snowflake{22, 1420070400000}.stamp(says, id, 2015)),
		placedStamp{Query, stamp{"The link was issued at", time.Unix(number(issued, 16), 0), 2023}})
}

// instagramStamp reads a post's ID, or its short code, which is the ID in base 64.
func instagramStamp(code string) stamp {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	id := number(code, 10)
	if len(code) >= 10 && len(code) <= 11 && consistsOf(code, alphabet) {
		id = 0
		for _, c := range code {
			id = id<<6 | int64(strings.IndexRune(alphabet, c))
		}
	}
	return snowflake{23, 1314220021721}.stampOf("The Instagram post was made at", id, 2012)
}

// safeLinksStamps reads the .NET ticks among the fields of "data", whose place varies by version.
func safeLinksStamps(u *weburl.URL) []placedStamp {
	const tickDigits, secondsBefore1970 = 18, 62135596800
	if !strings.Contains(u.Host.ASCII, "safelinks.protection.") {
		return nil
	}
	data, _ := u.Param("data")
	for field := range strings.SplitSeq(data, "|") {
		if len(field) == tickDigits {
			at := time.Unix(number(field, 10)/1e7-secondsBefore1970, 0)
			return []placedStamp{{Query, stamp{"Safe Links seems to have wrapped it at", at, 2015}}}
		}
	}
	return nil
}

func googleStamps(u *weburl.URL) []placedStamp {
	if u.Host.Within("mail.google.com") {
		part, id := Fragment, u.Fragment[strings.LastIndexByte(u.Fragment, '/')+1:]
		if thread, ok := u.Param("th"); ok {
			part, id = Query, thread
		}
		return []placedStamp{{part, snowflake{20, 0}.stampOf("The Gmail message arrived at", number(id, 16), 2004)}}
	}
	microseconds, _ := u.Param("ust")
	return []placedStamp{{Query, stamp{"Google's ust parameter holds the time", time.UnixMicro(number(microseconds, 10)), 2010}}}
}
