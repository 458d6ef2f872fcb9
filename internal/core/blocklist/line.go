package blocklist

import (
	"net/netip"
	"strings"
	"unicode"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
)

// withoutComment trims a line. A URL's fragment goes the way of a comment, as it is never matched.
func withoutComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "!") || strings.HasPrefix(line, "; ") || strings.HasPrefix(line, "// ") ||
		strings.TrimFunc(line, endsColumn) == "" {
		return ""
	}
	return line
}

func endsColumn(r rune) bool { return r == ',' || r == ';' || r == '"' || unicode.IsSpace(r) }

// appendKeys appends what a line lists: every host of a hosts-file line, or else its first column
// that is a host or a URL.
func appendKeys(keys []string, line string) []string {
	if hosts, ok := cutSinkAddress(line); ok {
		for host := range strings.FieldsSeq(hosts) {
			if isLocalName(host) {
				keys = append(keys, host)
			} else if key, ok := entryKey(host); ok {
				keys = append(keys, key)
			}
		}
		return keys
	}
	if !isPlainHost(line) {
		line = extract.Refang(line)
	}
	if !strings.ContainsFunc(line, endsColumn) {
		if key, ok := entryKey(line); ok {
			keys = append(keys, key)
		}
		return keys
	}
	for column := range strings.FieldsFuncSeq(line, endsColumn) {
		key, ok := entryKey(column)
		if !ok || !strings.HasPrefix(line, column) && !looksPublic(key) {
			continue
		}
		keys = append(keys, key)
		// A comma in a path may also be the URL's own: list that reading too.
		whole := line[strings.Index(line, column):]
		if end := strings.IndexAny(whole, "\" \t"); end >= 0 {
			whole = whole[:end]
		}
		if long, ok := entryKey(whole); ok && long != key && strings.Contains(long, "/") {
			keys = append(keys, long)
		}
		break
	}
	return keys
}

// cutSinkAddress removes the address to which a hosts file sends the names that it blocks.
func cutSinkAddress(line string) (hosts string, ok bool) {
	end := strings.IndexAny(line, " \t")
	if end < 0 {
		return "", false
	}
	addr, err := netip.ParseAddr(line[:end])
	isSink := err == nil && (!addr.IsGlobalUnicast() || addr.IsPrivate() && strings.Contains(line[end:], "."))
	return line[end:], isSink
}

// isLocalName reports whether a hosts file has the name for its own machine's sake.
func isLocalName(name string) bool {
	switch name {
	case "localhost", "localhost.localdomain", "local", "broadcasthost", "0.0.0.0":
		return true
	}
	return strings.HasPrefix(name, "ip6-") && !strings.Contains(name, ".")
}

// entryKey returns the key of a host or URL. Titles, dates, counts and mail addresses have none.
func entryKey(entry string) (string, bool) {
	if isPlainHost(entry) {
		return entry, true
	}
	if addr, err := netip.ParseAddr(entry); err == nil {
		return addr.Unmap().String(), true
	}
	entry = strings.Trim(extract.Refang(entry), "'<>|^\ufeff")
	hasScheme := strings.Contains(entry[:strings.IndexByte(entry+"?", '?')], "://")
	if !hasScheme {
		entry = "https://" + strings.TrimLeft(entry, "*./")
	}
	u, err := weburl.Parse(entry, "")
	if err != nil || u.Host == nil || !hasScheme && !isBareEntry(u) {
		return "", false
	}
	if strings.Trim(u.Path, "/*") == "" && u.Query == "" {
		host := strings.TrimPrefix(hostKey(u.Host), "*.")
		return host, strings.ContainsAny(host, ".:") && !strings.Contains(host, "*")
	}
	return pageKey(u) + queryKey(u.Query), true
}

// isBareEntry reports whether text with no scheme was meant as an address. A browser would also
// take "2024" or "1.5" for one, and "192.0.2.0/24" for a page.
func isBareEntry(u *weburl.URL) bool {
	if u.Host.Kind == weburl.IPv4 {
		isRange := len(u.Path) <= len("/32") && strings.Trim(u.Path, "0123456789") == "/" && u.Path != "/"
		return u.Host.Written == u.Host.ASCII && !isRange
	}
	return u.Username == "" && strings.ContainsAny(u.Host.Name(), ".:")
}

// looksPublic tells a host in a later column from a file name or a person's.
func looksPublic(key string) bool {
	host, _, _ := strings.Cut(key, "/")
	return weburl.ParseHost(host).IsReal()
}

// isPlainHost reports whether s is already its own key, as nearly every line of a large list is.
func isPlainHost(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	if dot < 1 || dot == len(s)-1 || s[0] == '.' || s[dot+1] < 'a' {
		return false
	}
	for _, c := range []byte(s) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-' && c != '_' {
			return false
		}
	}
	return true
}
