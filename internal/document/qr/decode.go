package qr

import (
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/common/reedsolomon"
	"github.com/makiuchi-d/gozxing/qrcode/decoder"
)

// decode returns the text of a code given at a pixel a module, which may be mirrored. Sharpening
// undoes the bleeding of small or blurred modules into their neighbours.
func decode(modules grey) (string, bool) {
	for _, sharpen := range [...]int{0, 2} {
		bits, _ := gozxing.NewSquareBitMatrix(modules.width)
		mirrored, _ := gozxing.NewSquareBitMatrix(modules.width)
		for y := range modules.height {
			for x, v := range modules.row(y) {
				if int(v)+sharpen*(int(v)-modules.mean(x, y, 1)) < modules.mean(x, y, 4) {
					bits.Set(x, y)
					mirrored.Set(y, x)
				}
			}
		}
		for _, bits := range [...]*gozxing.BitMatrix{bits, mirrored} {
			if p, err := corrected(bits); err == nil {
				text := p.text()
				return text, text != ""
			}
		}
	}
	return "", false
}

// corrected is the first half of gozxing's Decode, which keeps the payload to itself when it does
// not know the character set.
func corrected(bits *gozxing.BitMatrix) (p payload, err error) {
	parser, err := decoder.NewBitMatrixParser(bits)
	if err != nil {
		return p, err
	}
	if p.version, err = parser.ReadVersion(); err != nil {
		return p, err
	}
	format, err := parser.ReadFormatInformation()
	if err != nil {
		return p, err
	}
	codewords, err := parser.ReadCodewords()
	if err != nil {
		return p, err
	}
	blocks, err := decoder.DataBlock_GetDataBlocks(codewords, p.version, format.GetErrorCorrectionLevel())
	if err != nil {
		return p, err
	}
	corrector := reedsolomon.NewReedSolomonDecoder(reedsolomon.GenericGF_QR_CODE_FIELD_256)
	for _, block := range blocks {
		words, data := converted[int](block.GetCodewords()), block.GetNumDataCodewords()
		if err := corrector.Decode(words, len(words)-data); err != nil {
			return p, err
		}
		p.data = append(p.data, converted[byte](words[:data])...)
	}
	return p, nil
}

func converted[To, From byte | int](from []From) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = To(v)
	}
	return to
}
