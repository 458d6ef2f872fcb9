package blocklist

import (
	"net/netip"
	"strings"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/weburl"
)

// withoutComment trims a line. A URL's fragment goes the way of a comment, as it is never matched.
func withoutComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "!") || strings.HasPrefix(line, "; ") || strings.HasPrefix(line, "// ") ||
		strings.Trim(line, columnEnds+" ") == "" {
		return ""
	}
	return line
}

// columnEnds are the separators and the quote of a table's export.
const columnEnds = ",;\t\""

// appendKeys appends what a line lists: every host of a hosts-file line, or else its first column
// that starts with a host or a URL.
func appendKeys(keys []string, line string) []string {
	if key, ok := plainKey(line); ok {
		return append(keys, key)
	}
	if end := strings.IndexAny(line, " \t"); end > 0 {
		if addr, err := netip.ParseAddr(line[:end]); err == nil {
			return appendHostsLine(keys, addr, line[end:])
		}
	}
	line = extract.Refang(line)
	for rest := line; rest != ""; {
		entry := upTo(rest, columnEnds+" ")
		if key, ok := entryKey(entry); ok && (len(rest) == len(line) || looksPublic(key)) {
			keys = append(keys, key)
			// The comma at which a URL was cut may be its own, so list that reading too.
			if uncut := upTo(rest, "\t\" "); uncut != entry && strings.Contains(key, "/") {
				if key, ok := entryKey(uncut); ok {
					keys = append(keys, key)
				}
			}
			break
		}
		rest = strings.TrimLeft(rest[len(upTo(rest, columnEnds)):], columnEnds+" ")
	}
	return keys
}

func upTo(s, ends string) string {
	if end := strings.IndexAny(s, ends); end >= 0 {
		return s[:end]
	}
	return s
}

// appendHostsLine lists the names after an address, and the address too unless it is only where a
// hosts file sends them.
func appendHostsLine(keys []string, addr netip.Addr, names string) []string {
	for name := range strings.FieldsSeq(names) {
		if isLocalName(name) {
			keys = append(keys, name)
		} else if key, ok := entryKey(extract.Refang(name)); ok {
			keys = append(keys, key)
		} else {
			break // a remark
		}
	}
	if addr.IsGlobalUnicast() && (!addr.IsPrivate() || len(keys) == 0) {
		keys = append(keys, addr.Unmap().String())
	}
	return keys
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
	if key, ok := plainKey(entry); ok {
		return key, true
	}
	return parsedKey(entry)
}

func parsedKey(entry string) (string, bool) {
	if addr, err := netip.ParseAddr(entry); err == nil {
		return addr.Unmap().String(), true
	}
	entry = strings.Trim(strings.TrimPrefix(entry, "\ufeff"), "'<>|^")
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
