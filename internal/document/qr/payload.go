package qr

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode/decoder"
	"golang.org/x/text/encoding"
)

// A payload is a code's data, free of errors and still packed in segments.
type payload struct {
	data    []byte
	version *decoder.Version
}

// text returns the payload in UTF-8, from the character set that it declares or seems to be in.
// Where that would lose bytes, those that are not UTF-8 are taken as Latin-1.
func (p payload) text() string {
	if text := p.unpacked(nil); text != "" && !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	raw := p.undeclared().unpacked(map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_CHARACTER_SET: encoding.Nop})
	var text strings.Builder
	for raw != "" {
		r, size := utf8.DecodeRuneInString(raw)
		if size == 1 {
			r = rune(raw[0])
		}
		text.WriteRune(r)
		raw = raw[size:]
	}
	return text.String()
}

func (p payload) unpacked(hints map[gozxing.DecodeHintType]any) string {
	// The level is only passed through to the result.
	result, err := decoder.DecodedBitStreamParser_Decode(p.data, p.version, decoder.ErrorCorrectionLevel_L, hints)
	if err != nil {
		return ""
	}
	return result.GetText()
}

// undeclared drops a leading declaration of the character set: a mode of half a byte, then a byte
// whose leading ones count the bytes that follow.
func (p payload) undeclared() payload {
	const eci = 7
	if p.data[0]>>4 != eci {
		return p
	}
	shifted := make([]byte, len(p.data)-1)
	for i := range shifted {
		shifted[i] = p.data[i]<<4 | p.data[i+1]>>4
	}
	p.data = shifted[1+min(bits.LeadingZeros8(^shifted[0]), 2):]
	return p
}
