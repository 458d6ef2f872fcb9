package extract

import "strings"

// A suffixClass says what a dotted word with that ending most often is, when it stands alone.
type suffixClass uint8

const (
	hostSuffix suffixClass = iota // a host: "example.de"
	wordSuffix                    // an identifier: "user.name", "request.data"
	fileSuffix                    // a file: "README.md"
)

// classOf classes a last label, given in lower case. It does not say whether the suffix exists.
func classOf(tld string) suffixClass {
	switch tld {
	case "md", "sh", "py", "rs", "pl", "pm", "so", "ps", "tf", "mk", "mm", "ml", "am", "ac", "mo", "sc", "sv", "gd",
		"zip", "mov", "cab", "java", "pub", "properties", "target", "map", "run", "data", "save", "new", "build",
		"go", "js", "ts", "rb", "cs", "gz", "db", "local", "prof", "studio", "style", "host", "name", "mobile":
		return fileSuffix
	case "id", "as", "do", "is":
		return wordSuffix
	case "info", "biz", "mil", "int", "dev", "app", "xyz", "top", "online", "site", "website", "shop", "store", "club",
		"live", "gift", "gifts", "icu", "click", "cloud", "tech", "space", "fun", "vip", "pro", "buzz", "cfd", "sbs",
		"cyou", "bond", "lol", "monster", "quest", "rest", "world", "life", "today", "blog", "news", "wiki", "mobi",
		"asia", "win", "bid", "loan", "finance", "bank", "social", "agency", "digital", "academy", "ninja", "guru",
		"xxx", "travel", "museum", "aero", "coop", "berlin", "london", "tokyo", "nyc", "onion", "example", "test":
		return hostSuffix
	}
	if len(tld) == 2 || isClassic(tld) || !isASCII(tld) || strings.HasPrefix(tld, "xn--") {
		return hostSuffix
	}
	return wordSuffix
}

// isClassic reports whether nothing but a host is likely to end in tld.
func isClassic(tld string) bool {
	switch strings.ToLower(tld) {
	case "com", "net", "org", "edu", "gov":
		return true
	}
	return false
}

// isReceiver reports whether a first label, in lower case, is a usual name in source code.
func isReceiver(label string) bool {
	switch label {
	case "log", "logger", "logging", "console", "self", "this", "user", "req", "res", "request", "response", "window",
		"document", "config", "settings", "ctx", "obj", "err", "os", "sys", "java", "main", "index", "util", "utils",
		"makefile", "manifest", "requirements", "env":
		return true
	}
	return false
}
