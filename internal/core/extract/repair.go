package extract

import (
	"encoding/hex"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A form says how a link was written down, and so which repairs it may need.
type form uint8

const (
	loose     form = iota // in prose, data or an argument: anything may have happened to it
	marked                // delimited by Markdown or Slack's brackets
	attribute             // the value of an HTML attribute
	exact                 // handed over by a platform or an HTML parser
	verbatim              // a connection string
)

// repair turns l.Text from the given form into what weburl.Parse expects.
func (l *Link) repair(f form, hasBase bool) {
	switch f {
	case verbatim:
		return
	case loose:
		l.decode()
		if !strings.HasPrefix(l.Text, `\\`) {
			l.replaceAll('\\', jsonEscapeAt, "undid JSON escapes")
		}
		l.replaceAll('&', ampersandAt, "undid HTML entities")
	case marked:
		l.replaceAll('&', ampersandAt, "undid HTML entities")
	case attribute:
		l.replaceAll('&', entityAt, "undid HTML entities")
	case exact:
	}
	if text, changes := refang(l.Text); changes != nil && (f == loose || !opensAsItStands(l.Text)) {
		l.Text = text
		l.record(changes, "refanged")
	}
	if !hasBase {
		l.addScheme()
	}
}

func (l *Link) record(changes edits, repair string) {
	if changes == nil {
		return
	}
	l.steps = append(l.steps, changes)
	if n := len(l.Repairs); n == 0 || l.Repairs[n-1] != repair {
		l.Repairs = append(l.Repairs, repair)
	}
}

func (l *Link) replaceAll(lead byte, read func(string) (string, int), repair string) {
	text, changes := replaceAll(l.Text, lead, read)
	l.Text = text
	l.record(changes, repair)
}

// replaceStart replaces the first n bytes of Text.
func (l *Link) replaceStart(n int, with, repair string) {
	l.Text = with + l.Text[n:]
	l.record(edits{{from: weburl.Span{End: n}, to: weburl.Span{End: len(with)}}}, repair)
}

// addScheme gives a scheme to a link that begins with its host.
func (l *Link) addScheme() {
	switch {
	case isUNC(l.Text):
		l.replaceAll('\\', uncSeparator(l.Text), "read as a Windows network path")
		l.replaceStart(0, "file:", "read as a Windows network path")
		l.dropWebDAVMarks()
	case scpColon(l.Text) > 0:
		w := rewriter{in: l.Text}
		w.replace(0, 0, "ssh://")
		w.replace(scpColon(l.Text), scpColon(l.Text)+1, "/")
		text, changes := w.result()
		l.Text = text
		l.record(changes, "read as an SSH address")
	case strings.HasPrefix(l.Text, "//"):
		l.replaceStart(0, "https:", "assumed https")
	case !hasScheme(l.Text) && !isPath(l.Text):
		l.replaceStart(0, "https://", "assumed https")
	}
}

// scpColon returns the position of the colon in "git@host:path", or 0 if s is not of that form.
func scpColon(s string) int {
	if !strings.HasPrefix(s, "git@") {
		return 0
	}
	h := hostAt(s, len("git@"))
	if h.labels == 0 || byteAt(s, h.end) != ':' || portEnd(s, h.end) > h.end || strings.Contains(s[h.end:], "@") {
		return 0
	}
	return h.end
}

// uncSeparator reads the backslashes of a network path, which JSON and source code double.
func uncSeparator(path string) func(string) (string, int) {
	doubled := strings.HasPrefix(path, `\\\\`)
	return func(s string) (string, int) {
		if doubled && strings.HasPrefix(s, `\\`) {
			return "/", 2
		}
		return "/", 1
	}
}

// dropWebDAVMarks removes the "@SSL@443" of \\host@SSL@443\share, which is no user name.
func (l *Link) dropWebDAVMarks() {
	start := len("file://")
	end := indexFrom(l.Text, min(start, len(l.Text)), '/')
	if at := strings.IndexByte(l.Text[:end], '@'); at >= 0 {
		w := rewriter{in: l.Text}
		w.replace(at, end, "")
		text, changes := w.result()
		l.Text = text
		l.record(changes, "dropped the WebDAV port")
	}
}

// decode undoes an encoding of the whole link.
func (l *Link) decode() {
	if text, encoding := decodeWhole(l.Text); text != "" {
		l.replaceStart(len(l.Text), text, "decoded from "+encoding)
	}
	for range 2 {
		if isPercentEncoded(l.Text) {
			l.replaceAll('%', hexEscapeAt, "percent-decoded")
		}
	}
}

// decodeWhole returns the web link that s is in base64 or hex, if any, and the encoding's name.
func decodeWhole(s string) (text, encoding string) {
	switch {
	case startsAsBase64(s):
		text, _ = weburl.Base64(s)
		encoding = "base64"
	case startsAsHex(s):
		// On an odd digit at the end, what came before it is still the link.
		data, _ := hex.DecodeString(s)
		text, encoding = string(data), "hex"
	default:
		return "", ""
	}
	text = strings.TrimSpace(text)
	if sc, ok := schemeAt(text); !ok || !sc.slashes || sc.end == len(text) {
		return "", ""
	}
	return text, encoding
}

// startsAsBase64 and startsAsHex look for the encodings of "http" and "hxxp".
func startsAsBase64(s string) bool {
	return strings.HasPrefix(s, "aHR0c") || strings.HasPrefix(s, "aHh4c")
}

func startsAsHex(s string) bool {
	return strings.HasPrefix(s, "68747470") || strings.HasPrefix(s, "68787870")
}

// isPercentEncoded reports whether s begins with a scheme whose "://" is escaped, once or twice.
func isPercentEncoded(s string) bool {
	rest := s[ascii.Skip(s[:min(len(s), maxSchemeLength)], 0, isSchemeByte):]
	return byteAt(rest, 0) == '%' && ascii.IsLetter(s[0]) &&
		(hasPrefixFold(rest, "%3A%2F") || hasPrefixFold(rest, "%3A//") || hasPrefixFold(rest, "%253A%252F"))
}
