package format

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/segmentio/encoding/ascii"
	"github.com/segmentio/encoding/json"
)

// AppendJSON appends v as one line of JSON that is safe to show in a terminal: whatever
// [Printable] would spell out is escaped. v must be of a type that JSON can hold.
func AppendJSON(dst []byte, v any) []byte {
	start := len(dst)
	dst, err := json.Append(dst, v, 0)
	if err != nil {
		panic(err)
	}
	if !ascii.ValidPrint(dst[start:]) {
		dst = appendEscaped(dst[:start], string(dst[start:]))
	}
	return append(dst, '\n')
}

func appendEscaped(dst []byte, encoded string) []byte {
	for _, r := range encoded {
		if !unprintable(r) {
			dst = utf8.AppendRune(dst, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			dst = fmt.Appendf(dst, `\u%04x`, unit)
		}
	}
	return dst
}
