package extract

// A suffixClass says what a dotted word with that ending most often is, when it stands alone.
type suffixClass uint8

const (
	hostSuffix   suffixClass = iota // a host: "example.de"
	sharedSuffix                    // a host, unless the first label is a usual one in code: "logger.info"
	wordSuffix                      // an identifier: "user.name", "request.data"
	fileSuffix                      // a file: "README.md"
)

// classOf classes a last label, given in lower case. It does not say whether the suffix exists.
func classOf(tld string) suffixClass {
	switch tld {
	case "com", "net", "org", "edu", "gov":
		return hostSuffix
	case "md", "sh", "py", "rs", "pm", "so", "ps", "tf", "mk", "mm", "zip", "mov", "cab", "java", "pub", "properties",
		"target", "map", "run", "save", "new", "build", "local", "prof":
		return fileSuffix
	case "id", "as", "do", "name", "email", "data", "host", "style", "page", "group", "date", "day", "now", "open", "next",
		"read", "search", "select", "show", "stream", "call", "case", "channel", "city", "company", "contact", "country",
		"author", "fail", "free", "help", "here", "home", "int", "mobile", "network", "off", "office", "phone", "photo",
		"play", "post", "prod", "report", "room", "safe", "security", "services", "software", "storage", "tab", "team",
		"total", "video", "watch", "work", "zone", "book", "box", "cam", "car", "center", "codes", "credit", "delivery",
		"direct", "directory", "domains", "dot", "download", "drive", "earth", "events", "exchange", "fast", "final", "fit",
		"foo", "bar", "global", "health", "how", "inc", "like", "limited", "link", "man", "media", "menu", "meme", "one",
		"pid", "pin", "ping", "place", "plus", "press", "property", "review", "schema", "secure", "seek", "share", "skin",
		"systems", "tax", "tools", "training", "trust", "you", "zero", "auto", "active", "audio", "camera", "cards", "chat",
		"internal", "invalid", "lan", "localdomain", "corp", "arpa":
		return wordSuffix
	case "pl", "ml", "am", "ac", "in", "cc", "is", "to", "at", "mo", "sc", "sv", "gd", "pt":
		return sharedSuffix
	}
	if len(tld) == 2 {
		return hostSuffix
	}
	return sharedSuffix
}

// isCodeName reports whether a first label, in lower case, is a usual name in source code.
func isCodeName(label string) bool {
	switch label {
	case "log", "logger", "logging", "console", "self", "this", "user", "req", "res", "request", "response", "window",
		"document", "config", "configure", "settings", "ctx", "obj", "err", "os", "sys", "java", "com", "org", "main", "lib",
		"mod", "index", "util", "utils", "makefile", "manifest", "requirements", "env", "script", "setup", "test", "model":
		return true
	}
	return false
}
