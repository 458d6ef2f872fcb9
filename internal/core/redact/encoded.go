package redact

import (
	"compress/zlib"
	"encoding/hex"
	"io"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// What is encoded more deeply, or inflates further, cannot be examined and is hidden whole.
const (
	maxDepth     = 16
	maxInflation = 16
)

// inner searches text that was decoded from a piece of s.text. The marks are sorted.
func (s *scan) inner(text string) []Mark {
	if s.depth == maxDepth && text != "" {
		return []Mark{{Span: weburl.Span{End: len(text)}, Kind: Payload}}
	}
	inner := scan{finder: s.finder, text: text, depth: s.depth + 1, inflateBudget: s.inflateBudget}
	inner.run()
	return inner.marks
}

func fieldEnd(text string, start int) int {
	return ascii.Skip(text, start, func(c byte) bool { return c != '&' && c != '?' && c != '#' })
}

// isUserName reports whether an address is one only because decoding broke up the authority, as in
// "https://bank.example%2Flogin@evil.example".
func (s *scan) isUserName(m Mark) bool {
	return m.Kind == Email && len(s.userinfos) > 0 && m.End == s.userinfos[0].End
}

// findEncoded searches each field of the text again, decoded. Fields do not overlap, and each is
// decoded in one way, so the work is linear.
func (s *scan) findEncoded() {
	escaped := s.text
	if strings.Contains(escaped, "/v3/__") { // Proofpoint writes "*" for "%", and the link may be too damaged to unwrap
		escaped = strings.ReplaceAll(escaped, "*", "%")
	}
	for start := 0; start < len(s.text); {
		end := fieldEnd(s.text, start)
		field := weburl.Span{Start: start, End: end}
		written := field.Of(escaped)
		if decoded := weburl.Unescape(written); len(decoded) < len(written) {
			marks := ThroughEscapes(escaped, field, s.inner(decoded))
			s.marks = append(s.marks, slices.DeleteFunc(marks, s.isUserName)...)
		} else if i := strings.Index(written, "-3A__"); i >= 0 {
			field.Start += ascii.SkipBack(written, 0, i, ascii.IsAlnum)
			s.markWhole(field, weburl.Unescape(proofpointV2.Replace(field.Of(s.text))))
		} else {
			s.findBase64(field)
		}
		start = end + 1
	}
}

// A damaged Proofpoint link is not unwrapped, but its payload is still easy to read.
var proofpointV2 = strings.NewReplacer("-", "%", "_", "/")

// markWhole hides all of span for each mark in its decoded form.
func (s *scan) markWhole(span weburl.Span, decoded string) {
	s.marks = append(s.marks, Over(span, s.inner(decoded))...)
}

// sextets maps both base64 alphabets to their values, and other bytes to notBase64.
var sextets = func() (table [256]byte) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for c := range table {
		table[c] = byte(strings.IndexByte(alphabet, byte(c))) // -1 becomes notBase64
	}
	table['-'], table['_'] = table['+'], table['/']
	return table
}()

const (
	notBase64 = 0xff
	minBase64 = len("YUBiLmNv") // a@b.co
)

// mayStartBase64 is true at the start of a word, at an encoded "http", and past the letter or two
// that Bing and phishing kits put before a value.
func mayStartBase64(text string, i int) bool {
	opensValue := func(back int) bool { return i >= back && (text[i-back] == '=' || text[i-back] == '#') }
	return !ascii.IsAlnum(text[i-1]) || opensValue(2) || opensValue(3) || text[i] == 'a' && strings.HasPrefix(text[i:], "aHR0c")
}

// findBase64 searches the text that a field holds in base64, compressed or not, or in hex.
func (s *scan) findBase64(field weburl.Span) {
	text := s.text[:field.End]
	for i := field.Start; i+minBase64 <= len(text); i++ {
		if i > field.Start && !mayStartBase64(text, i) {
			continue
		}
		if text[i] == 'e' && (text[i+1] == 'J' || text[i+1] == 'N') {
			if end, ok := s.findCompressed(text, i); ok {
				i = end
				continue
			}
		}
		if n := hexTextLength(text[i:]); n >= 2*minBase64 {
			decoded, _ := hex.DecodeString(text[i : i+n]) // its length says that it is hex
			s.markWhole(weburl.Span{Start: i, End: i + n}, string(decoded))
			i += n - 1
		} else if n := base64TextLength(text[i:]); n >= minBase64 {
			end := ascii.Skip(text, ascii.Skip(text, i+n, ascii.IsAlnum), func(c byte) bool { return c == '=' })
			s.markWhole(weburl.Span{Start: i, End: end}, decodeBase64(text[i:i+n]))
			i += n - 1
		}
	}
}

// base64TextLength returns how much of s is base64 that decodes to text.
func base64TextLength(s string) int {
	var bits, count uint
	for i := range len(s) {
		if sextets[s[i]] == notBase64 {
			return i
		}
		bits, count = bits<<6|uint(sextets[s[i]]), count+6
		if count < 8 {
			continue
		}
		count -= 8
		if c := bits >> count & 0xff; c < ' ' && c != '\n' || c >= 0x7f && i < minBase64 {
			return i
		}
	}
	return len(s)
}

// hexTextLength returns how much of s is hex that decodes to ASCII text.
func hexTextLength(s string) (n int) {
	for n+1 < len(s) && '2' <= s[n] && s[n] <= '7' && (ascii.IsDigit(s[n+1]) || 'a' <= s[n+1]|0x20 && s[n+1]|0x20 <= 'f') {
		n += 2
	}
	return n
}

// decodeBase64 also reads what was cut off.
func decodeBase64(s string) string {
	if len(s)%4 == 1 {
		s = s[:len(s)-1]
	}
	decoded, _ := weburl.Base64(s)
	return decoded
}

// findCompressed searches the zlib data at text[start], if there is any, and returns its end.
func (s *scan) findCompressed(text string, start int) (end int, ok bool) {
	if header := decodeBase64(text[start : start+4]); !strings.HasPrefix(header, "x\x9c") && !strings.HasPrefix(header, "x\xda") {
		return 0, false
	}
	span := weburl.Span{Start: start, End: ascii.Skip(text, start, func(c byte) bool { return sextets[c] != notBase64 })}
	if span.Len() < 4*minBase64 {
		return 0, false
	}
	inflater, err := zlib.NewReader(strings.NewReader(decodeBase64(span.Of(text))))
	if err != nil {
		return span.End, true
	}
	inflated, _ := io.ReadAll(io.LimitReader(inflater, int64(*s.inflateBudget))) // the start of damaged data counts
	if *s.inflateBudget -= len(inflated); *s.inflateBudget == 0 {
		s.mark(Mark{Span: span, Kind: Payload})
	} else {
		s.markWhole(span, string(inflated))
	}
	return span.End, true
}
