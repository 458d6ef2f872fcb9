package format

import (
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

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
	if i := start + printableJSON(dst[start:]); i < len(dst) {
		dst = appendEscaped(dst[:i], string(dst[i:]))
	}
	return append(dst, '\n')
}

// printableJSON returns how many bytes at the start of encoded need no further escape.
func printableJSON(encoded []byte) int {
	i := belowDEL(encoded)
	for i < len(encoded) {
		r, size := utf8.DecodeRune(encoded[i:])
		if unprintable(r) {
			break
		}
		i += size + belowDEL(encoded[i+size:])
	}
	return i
}

// belowDEL returns how many bytes at the start of b are below 0x7F. It reads eight at a time.
func belowDEL(b []byte) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(b); i += 8 {
		if w := binary.LittleEndian.Uint64(b[i:]); (w|(w+ones))&highBits != 0 {
			break
		}
	}
	for i < len(b) && b[i] < 0x7f {
		i++
	}
	return i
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
