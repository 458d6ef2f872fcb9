package outlook

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"unicode/utf16"
)

var le = binary.LittleEndian

// A storage maps names to streams ([]byte) and to further storages.
type storage map[string]any

func name(id property, kind propertyType) string {
	return fmt.Sprintf("__substg1.0_%04X%04X", id, kind)
}

func wide(text string) []byte {
	data, _ := binary.Append(nil, le, utf16.Encode([]rune(text)))
	return data
}

func mail(texts map[property]string) storage {
	s := storage{fixedStream: make([]byte, topHeader)}
	for id, text := range texts {
		s[name(id, typeUnicode)] = wide(text)
	}
	return s
}

func (s storage) with(name string, value any) storage {
	s[name] = value
	return s
}

func (s storage) attach(attachment storage) storage {
	return s.with(fmt.Sprintf("__attach_version1.0_#%08X", len(s)), attachment)
}

func padded(data []byte, size int) []byte { return append(data, make([]byte, -len(data)&(size-1))...) }

// chain appends data in sectors of a size, and links them in the table.
func chain(sectors, table *[]byte, data []byte, size int) (start uint32) {
	const end = 0xFFFFFFFE
	if len(data) == 0 {
		return end
	}
	start = uint32(len(*table) / 4)
	*sectors = padded(append(*sectors, data...), size)
	for next := len(*table)/4 + 1; next < len(*sectors)/size; next++ {
		*table = le.AppendUint32(*table, uint32(next))
	}
	*table = le.AppendUint32(*table, end)
	return start
}

// compound writes a compound file of up to 7 MB.
func compound(root storage) []byte {
	const none = 0xFFFFFFFF
	var sectors, fat, mini, miniFAT, directory []byte
	var add func(name string, value any, sibling uint32) uint32
	add = func(name string, value any, sibling uint32) uint32 {
		at := len(directory)
		directory = append(directory, make([]byte, 128)...)
		kind, child, start, size := byte(1), uint32(none), uint32(0), 0
		switch value := value.(type) {
		case storage:
			for _, name := range slices.Backward(slices.Sorted(maps.Keys(value))) {
				child = add(name, value[name], child)
			}
		case []byte:
			if kind, size = 2, len(value); size < 4096 {
				start = chain(&mini, &miniFAT, value, 64)
			} else {
				start = chain(&sectors, &fat, value, 512)
			}
		}
		row := directory[at:]
		row[64], row[66] = byte(copy(row, wide(name))+2), kind
		put(row[68:], none, sibling, child)
		put(row[116:], start, uint32(size))
		return uint32(at / 128)
	}
	add("Root Entry", root, none)
	put(directory[116:], chain(&sectors, &fat, mini, 512), uint32(len(mini)))

	header := padded([]byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), 512)
	header[26], header[30] = 3, 9
	put(header[60:], chain(&sectors, &fat, miniFAT, 512), uint32(len(miniFAT)+511)/512)
	put(header[48:], chain(&sectors, &fat, directory, 512))
	fat = padded(fat, 512)
	put(header[44:], uint32(len(fat)/512))
	for i := range len(fat) / 512 {
		put(header[76+4*i:], uint32(len(sectors)/512+i))
	}
	return slices.Concat(header, sectors, fat)
}

func put(at []byte, numbers ...uint32) {
	for i, n := range numbers {
		le.PutUint32(at[4*i:], n)
	}
}
