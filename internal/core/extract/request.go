package extract

import (
	"strings"
	"unsafe"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// RequestPath returns the path, with its query, that a line of a log requests, as in
// "GET /a?b HTTP/1.1", or that is all of the line. It is empty if there is none.
func RequestPath(line []byte) []byte {
	path, _ := requestAt(unsafe.String(unsafe.SliceData(line), len(line))) // nothing keeps it beyond this call
	return line[path.Start:path.End]
}

// requestAt finds the first request's path, and where its method begins.
func requestAt(text string) (path weburl.Span, method int) {
	for i := indexFrom(text, 0, '/'); i < len(text); i = indexFrom(text, i+1, '/') {
		if i > 0 {
			if text[i-1] != ' ' {
				continue
			}
			if method = ascii.SkipBack(text, 0, i-1, ascii.IsLetter); !isMethod(text[method : i-1]) {
				continue
			}
		}
		end := ascii.Skip(text, i, func(c byte) bool { return isInWord(c) && c != '"' })
		if i == 0 && (strings.TrimSpace(text[end:]) != "" || byteAt(text, 1) == '/') {
			continue
		}
		// In a request, "//" begins no host.
		return weburl.Span{Start: ascii.Skip(text, i, func(c byte) bool { return c == '/' }) - 1, End: end}, method
	}
	return weburl.Span{}, 0
}

func isMethod(word string) bool {
	switch word {
	case "GET", "POST", "HEAD", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "PROPFIND":
		return true
	}
	return false
}

// searchTyped is search for a text that was typed on purpose: the paths of its requests count too.
func searchTyped(text string, hasBase bool, yield func(Link) bool) bool {
	for first := true; ; first = false {
		path, method := requestAt(text)
		rest := text[path.End:]
		if path.Len() == 0 || (method > 0 || !first) && !strings.HasPrefix(rest, " HTTP/") {
			return search(text, hasBase, yield)
		}
		if !search(text[:method], hasBase, yield) || !yield(Link{Raw: path.Of(text), Text: path.Of(text)}) {
			return false
		}
		// The request's closing quote would seem to open a field.
		text = strings.TrimPrefix(strings.TrimLeft(strings.TrimPrefix(rest, " HTTP/"), digits+"."), `"`)
	}
}
