package document

import (
	"bytes"
	"errors"
	"mime"
	"slices"
	"strings"

	"github.com/emersion/go-message/charset"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// Mail programs make sense of headers that the libraries' parsers refuse, and lures rely on that.

const maxHeader = 1 << 20

// A header holds the fields of a mail or of a part, unfolded.
type header []field

// A field has a lower-case name, or none if its line is no field.
type field struct{ name, value string }

// readHeader returns the header that raw starts with, and the body.
func readHeader(raw []byte) (h header, body []byte, err error) {
	for body = raw; len(body) > 0; {
		end := lineEnd(body, 0)
		if len(bytes.TrimRight(body[:end], "\r")) == 0 {
			return h, body[min(end+1, len(body)):], nil
		}
		for end+1 < len(body) && ascii.IsBlank(body[end+1]) {
			end = lineEnd(body, end+1)
		}
		if len(raw)-len(body)+end > maxHeader {
			return h, nil, errors.New("its header is longer than the limit of 1 MiB")
		}
		line := unwrapLines.Replace(string(body[:end]))
		if name, value, ok := strings.Cut(line, ":"); ok && ascii.All(strings.TrimSpace(name), ascii.IsWord) && !strings.HasPrefix(value, "//") {
			h = append(h, field{strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)})
		} else {
			h = append(h, field{value: line})
		}
		body = body[min(end+1, len(body)):]
	}
	return h, nil, nil
}

var unwrapLines = strings.NewReplacer("\r", "", "\n", "")

// get returns the topmost field of a name.
func (h header) get(name string) string {
	if i := slices.IndexFunc(h, func(f field) bool { return f.name == name }); i >= 0 {
		return h[i].value
	}
	return ""
}

// token returns the first word of a field, in lower case: "base64" of "Base64;".
func (h header) token(name string) string {
	value := strings.TrimLeft(h.get(name), `"'`)
	return strings.ToLower(value[:ascii.Skip(value, 0, func(c byte) bool { return c > ' ' && !ascii.In(c, `;,("'`) })])
}

// parameter matches name=value, quoted or not, and the numbered or encoded parts of RFC 2231.
var parameter = table.Regexp(`([\w-]+)(\*\d+)?(\*)?\s*=\s*(?:"((?:[^"\\]|\\.)*)"?|([^;]*))`)

// parameters returns those of a field by lower-case name. Of a repeated one, the first counts.
func parameters(value string) map[string]string {
	const most = 256
	found, set := map[string]string{}, "utf-8"
	for _, p := range parameter().FindAllStringSubmatch(value, most) {
		name, isPart, isEncoded := strings.ToLower(p[1]), p[2] != "" && p[2] != "*0", p[3] != ""
		text := strings.ReplaceAll(p[4], `\"`, `"`) + strings.TrimSpace(p[5])
		if isEncoded {
			if parts := strings.SplitN(text, "'", 3); len(parts) == 3 {
				set, text = parts[0], parts[2]
			}
			if text = weburl.Unescape(text); !strings.EqualFold(set, "utf-8") { // in which a character may span parts
				text = inUTF8(set, []byte(text))
			}
		}
		if isPart {
			found[name] += text
		} else if found[name] == "" || isEncoded || p[2] != "" {
			found[name] = text
		}
	}
	return found
}

var words = mime.WordDecoder{CharsetReader: charset.Reader}

// decodeWords undoes "=?utf-8?q?…?=". In an unknown charset, that stays as it is written.
func decodeWords(value string) string {
	if decoded, err := words.DecodeHeader(value); err == nil {
		value = decoded
	}
	return strings.ReplaceAll(weburl.EscapeInvalid(value), "＠", "@") // so that it is known as an address
}

func lineEnd(text []byte, from int) int {
	if i := bytes.IndexByte(text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(text)
}
