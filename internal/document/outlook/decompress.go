package outlook

import "encoding/binary"

// primer is what MS-OXRTFCP puts in the window before the first byte.
const primer = `{\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript ` +
	`\fdecor MS Sans SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0` + "\r\n" +
	`\par \pard\plain\f0\fs20\b\i\u\tab\tx`

// decompress unpacks compressed RTF, which the format lets grow eightfold at most.
func decompress(data []byte) ([]byte, error) {
	const headerSize, window = 16, 4096
	switch {
	case len(data) == 0:
		return nil, nil
	case len(data) >= headerSize && string(data[8:12]) == "MELA":
		return data[headerSize:], nil
	case len(data) < headerSize || string(data[8:12]) != "LZFu":
		return nil, errDamaged
	}
	const start = window + len(primer)
	out := append(make([]byte, window), primer...)
	// Each bit of flags tells a reference from a literal. A ninth marks their end.
	for in, flags := data[headerSize:], 1; len(in) > 0; flags >>= 1 {
		if flags == 1 {
			flags, in = int(in[0])|0x100, in[1:]
		}
		if flags&1 == 0 && len(in) > 0 {
			out, in = append(out, in[0]), in[1:]
			continue
		}
		if len(in) < 2 {
			break
		}
		reference := int(binary.BigEndian.Uint16(in))
		in = in[2:]
		distance := (len(out) - reference>>4) % window
		if distance == 0 {
			return out[start:], nil
		}
		for range reference&15 + 2 {
			out = append(out, out[len(out)-distance])
		}
	}
	if int64(len(out)-start) < int64(binary.LittleEndian.Uint32(data[4:])) {
		return out[start:], errDamaged
	}
	return out[start:], nil
}
