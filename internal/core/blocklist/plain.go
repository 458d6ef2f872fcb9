package blocklist

import "strings"

// plainKey returns the key of an entry that parsing would leave as it is. Nearly every line of a
// large list is one, and parsing takes several times as long.
func plainKey(entry string) (string, bool) {
	rest, ok := strings.CutPrefix(entry, "https://")
	if !ok {
		rest = strings.TrimPrefix(entry, "http://")
	}
	host, page, _ := strings.Cut(rest, "/")
	if !isPlainHost(host) || !isPlainPage(page) {
		return "", false
	}
	if page == "" {
		return host, true
	}
	return strings.TrimSuffix(rest, "/"), true
}

func isPlainHost(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	if dot < 1 || dot == len(s)-1 || s[0] == '.' || s[dot+1] < 'a' {
		return false
	}
	for _, c := range []byte(s) {
		if !isPlain(c) {
			return false
		}
	}
	return true
}

// isPlainPage takes a path and query without their first slash.
func isPlainPage(s string) bool {
	previous, inQuery := byte('/'), false
	for i, c := range []byte(s) {
		switch {
		case c == '/' && inQuery, previous == '/' && (c == '/' || c == '.' || c == '?'):
			return false
		case c == '?' || c == '&':
			if inQuery = inQuery || c == '?'; i == len(s)-1 {
				return false
			}
		case !isPlain(c) && (c < 'A' || c > 'Z') && c != '/' && c != '=':
			return false
		}
		previous = c
	}
	return true
}

func isPlain(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '.' || c == '-' || c == '_'
}
