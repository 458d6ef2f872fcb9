package outlook

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// A property is an identifier from MS-OXPROPS.
type property uint16

const (
	propSubject          property = 0x0037
	propAuthorName       property = 0x0042
	propReplyEntries     property = 0x004F
	propReplyNames       property = 0x0050
	propAuthorAddress    property = 0x0065
	propHeader           property = 0x007D
	propSenderName       property = 0x0C1A
	propSenderAddress    property = 0x0C1F
	propText             property = 0x1000
	propRTF              property = 0x1009
	propHTML             property = 0x1013
	propDisplayName      property = 0x3001
	propAttachData       property = 0x3701
	propFileName         property = 0x3704
	propAttachMethod     property = 0x3705
	propLongFileName     property = 0x3707
	propAttachFlags      property = 0x3714
	propInternetCodePage property = 0x3FDE
	propCodePage         property = 0x3FFD
	propSenderSMTP       property = 0x5D01
	propAuthorSMTP       property = 0x5D02
	propHidden           property = 0x7FFE
)

type propertyType uint16

const (
	typeObject  propertyType = 0x000D
	typeANSI    propertyType = 0x001E
	typeUnicode propertyType = 0x001F
	typeBinary  propertyType = 0x0102
)

// fixedStream holds the numbers, after a header of one of these sizes. Every other property
// has a stream to itself.
const (
	fixedStream = "__properties_version1.0"

	topHeader          = 32
	attachedMailHeader = 24
	attachmentHeader   = 8
)

// The properties of a mail or an attachment. A stream can be read only once.
type properties struct {
	*reader
	storage  *entry
	fixed    []byte
	codePage codePage // of typeANSI
}

func (r *reader) properties(storage *entry, headerSize int) properties {
	fixed := r.read(storage.child(fixedStream))
	return properties{reader: r, storage: storage, fixed: fixed[min(headerSize, len(fixed)):]}
}

func (p properties) number(id property) uint32 {
	for row := range slices.Chunk(p.fixed, 16) {
		if len(row) == 16 && property(binary.LittleEndian.Uint16(row[2:])) == id {
			return binary.LittleEndian.Uint32(row[8:])
		}
	}
	return 0
}

func (p properties) stream(id property, kind propertyType) *entry {
	return p.storage.child(fmt.Sprintf("__substg1.0_%04X%04X", id, kind))
}

func (p properties) binary(id property) []byte { return p.read(p.stream(id, typeBinary)) }

func (p properties) text(id property) string {
	if stream := p.stream(id, typeUnicode); stream != nil {
		return p.decode(p.read(stream), utf16LE)
	}
	return p.decode(p.read(p.stream(id, typeANSI)), p.codePage)
}

func (p properties) html() string {
	if data := p.binary(propHTML); len(data) > 0 {
		return p.decode(data, cmp.Or(codePage(p.number(propInternetCodePage)), p.codePage))
	}
	return p.text(propHTML)
}

func (p properties) decode(data []byte, page codePage) string {
	text, err := page.decode(data)
	p.fail(err)
	return strings.TrimRight(text, "\x00")
}

// ansiCodePage has to infer it, for Outlook often does not say.
func (p properties) ansiCodePage(ofRTF codePage) codePage {
	return cmp.Or(codePage(p.number(propCodePage)), codePage(p.number(propInternetCodePage)).ansi(), ofRTF)
}
