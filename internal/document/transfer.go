package document

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"strings"

	"github.com/emersion/go-message/charset"
	"golang.org/x/text/encoding/unicode"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/table"
)

// Mail clients show a part in spite of stray bytes, at which the standard library's decoders stop.

// undoTransfer undoes a part's Content-Transfer-Encoding. Any other, such as "7-bit", changes nothing.
func undoTransfer(encoding string, body []byte) ([]byte, error) {
	switch {
	case encoding == "quoted-printable":
		return decodeQuotedPrintable(body), nil
	case encoding == "base64":
		data, clean := decodeBase64(body)
		if !clean {
			return data, errors.New("a part is cut off or badly encoded")
		}
		return data, nil
	case strings.Contains(encoding, "uue"):
		return body, errors.New("a part is uuencoded")
	default:
		return body, nil
	}
}

// decodeQuotedPrintable keeps what is no valid escape as it is.
func decodeQuotedPrintable(body []byte) []byte {
	out := make([]byte, 0, len(body))
	for {
		text, rest, found := bytes.Cut(body, []byte("="))
		if out = append(out, text...); !found {
			return out
		}
		var b [1]byte
		if n, _ := hex.Decode(b[:], rest[:min(len(rest), 2)]); n == 1 {
			out, body = append(out, b[0]), rest[2:]
		} else if next := bytes.TrimLeft(rest, " \t\r"); len(next) == 0 || next[0] == '\n' {
			body = bytes.TrimPrefix(next, []byte("\n"))
		} else {
			out, body = append(out, '='), rest
		}
	}
}

// decodeBase64 skips stray bytes, reads on after padding, and reports whether all was in order.
func decodeBase64(body []byte) (out []byte, clean bool) {
	clean = true
	body = bytes.Map(func(r rune) rune {
		if r < 0x80 && ascii.IsLetter(byte(r)) || strings.ContainsRune("0123456789+/=", r) {
			return r
		}
		clean = clean && r <= ' '
		return -1
	}, body)
	out = make([]byte, 0, base64.RawStdEncoding.DecodedLen(len(body)))
	for run := range bytes.SplitSeq(body, []byte("=")) {
		var err error
		out, err = base64.RawStdEncoding.AppendDecode(out, run)
		clean = clean && err == nil
	}
	return out, clean
}

// unflow rejoins text of "format=flowed; delsp=yes", in which a space at the end of a line is only
// a mark that the line goes on (RFC 3676).
func unflow(text string) string {
	var out strings.Builder
	flowing := "" // the quote marks of the line that goes on, and a space
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		content := strings.TrimLeft(line, ">")
		marks := line[:len(line)-len(content)] + " "
		if marks != flowing && out.Len() > 0 {
			out.WriteByte('\n')
		}
		content, flows := strings.CutSuffix(strings.TrimPrefix(content, " "), " ")
		out.WriteString(content)
		if flowing = ""; flows && content != "--" {
			flowing = marks
		}
	}
	return out.String()
}

// inUTF8 converts text. Like a mail program, it takes an unknown charset for one that extends ASCII.
func inUTF8(name string, data []byte) string {
	if converted, err := charset.Reader(cmp.Or(name, "utf-8"), bytes.NewReader(data)); err == nil {
		data, _ = io.ReadAll(converted) // a decoder replaces what it cannot read
	} else if strings.HasSuffix(strings.ToLower(name), "utf-7") {
		data = utf7().ReplaceAllFunc(data, fromUTF7)
	}
	return string(withoutBOM(data))
}

// utf7 matches a run of UTF-16 in base64. Exchange writes its bounces so, and the library has no reader for it.
var utf7 = table.Regexp(`\+[A-Za-z0-9+/]*-?`)

func fromUTF7(run []byte) []byte {
	if string(run) == "+-" {
		return run[:1]
	}
	units, _ := decodeBase64(run[1:])
	text, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(units[:len(units)&^1])
	return text
}
