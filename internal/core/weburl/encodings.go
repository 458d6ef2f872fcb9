package weburl

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
)

const notBase64 = 0xff

var sextets = func() (table [256]byte) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for c := range table {
		table[c] = byte(strings.IndexByte(alphabet, byte(c))) // -1 becomes notBase64
	}
	table['-'], table['_'] = table['+'], table['/']
	return table
}()

// IsBase64 reports whether c is of either alphabet.
func IsBase64(c byte) bool { return sextets[c] != notBase64 }

// Base64 decodes either alphabet, with or without padding. If it fails, it returns what came before the fault.
func Base64(s string) (string, bool) {
	s = strings.TrimRight(s, "=")
	s = strings.ReplaceAll(strings.ReplaceAll(s, "+", "-"), "/", "_")
	decoded, err := base64.RawURLEncoding.DecodeString(s)
	return string(decoded), err == nil
}

// ShortestRun is the least base64 that is read.
const ShortestRun = len("YUBiLmNv") // a@b.co

// HexRun reads the ASCII text that s begins with in hex.
func HexRun(s string) (text string, n int) {
	for n+1 < len(s) && '2' <= s[n] && s[n] <= '7' && ascii.IsHex(s[n+1]) {
		n += 2
	}
	if n < 2*ShortestRun {
		return "", 0
	}
	decoded, _ := hex.DecodeString(s[:n])
	return string(decoded), n
}

// Base64Run reads the text that s begins with in base64 of either alphabet, also if that was cut off.
func Base64Run(s string) (text string, n int) {
	for bits, count := uint(0), uint(0); n < len(s) && IsBase64(s[n]); n++ {
		if bits, count = bits<<6|uint(sextets[s[n]]), count+6; count >= 8 {
			count -= 8
			if c := byte(bits >> count); c < ' ' && !ascii.In(c, "\t\r\n") || c >= 0x7f && n < ShortestRun {
				break
			}
		}
	}
	if n < ShortestRun {
		return "", 0
	}
	text, _ = Base64(s[:n-n%4%3%2]) // one sextet alone is no byte
	text = text[:strings.IndexRune(text+"\xff", utf8.RuneError)]
	return text, ascii.Skip(s, ascii.Skip(s, len(text)*4/3, ascii.IsAlnum), func(c byte) bool { return c == '=' })
}
