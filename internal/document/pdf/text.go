package pdf

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode turns a PDF string into UTF-8. A byte order mark tells of UTF-16.
func decode(s string) string {
	s, _, _ = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), s)
	return s
}

// unwrap takes out the line ends that fall inside URLs.
func unwrap(text string) string {
	lines := strings.Split(text, "\n")
	widest := 0
	for _, line := range lines {
		widest = max(widest, len(line))
	}
	var out strings.Builder
	joined := false
	for i, line := range lines {
		out.WriteString(line)
		if i == len(lines)-1 {
			break
		}
		last := line[strings.LastIndexByte(line, ' ')+1:]
		next, _, _ := strings.Cut(lines[i+1], " ")
		inURL := startsURL(last) || joined && last == line
		hadRoom := len(line)+len(next) < widest*3/4 // roughly, as letters differ in width
		if joined = inURL && continues(last, next, hadRoom); !joined {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func startsURL(word string) bool {
	return strings.Contains(word, "://") || strings.HasPrefix(word, "www.")
}

// continues reports whether next is more of url. It leans to no: a wrong join
// could change the host of a link that was whole.
func continues(url, next string, hadRoom bool) bool {
	start, _, _ := strings.Cut(next, "=") // a parameter may hold a URL of its own
	switch {
	case url == "" || next == "" || startsURL(start):
		return false
	case strings.HasSuffix(url, "://"), strings.HasSuffix(url, "-"):
		return true
	case hadRoom:
		return false
	case strings.ContainsAny(url[len(url)-1:], "_=&%"):
		return true
	}
	// What follows a host with no path must not read as an address, a date or "and/or".
	_, rest, _ := strings.Cut(url, "//")
	if !strings.Contains(rest, "/") {
		return strings.ContainsAny(next[:1], "./") && len(next) > 1 ||
			strings.Contains(next, "/") && (strings.HasSuffix(url, ".") || !strings.Contains(rest, "."))
	}
	return strings.ContainsAny(strings.TrimRight(next, "?%"), "/?=&%_#")
}
