package outlook

import (
	"cmp"
	"fmt"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// A codePage is Windows' number for a character set, or 0 if none was given.
type codePage uint32

const utf16LE codePage = 1200

// decode falls back on Windows-1252, which keeps at least the ASCII of an address.
func (c codePage) decode(data []byte) (string, error) {
	if len(data) == 0 {
		return "", nil
	}
	encoding, err := htmlindex.Get(c.name())
	if err != nil {
		encoding, _ = ianaindex.IANA.Encoding(fmt.Sprint("cp", c)) // those of DOS
	}
	if encoding == nil {
		text, _ := codePage(1252).decode(data)
		return text, errCharset
	}
	text, _ := encoding.NewDecoder().Bytes(data) // it replaces what is invalid
	return string(text), nil
}

func (c codePage) name() string {
	switch c {
	case 932:
		return "shift_jis"
	case 936, 54936:
		return "gb18030"
	case 949, 51949:
		return "euc-kr"
	case 950:
		return "big5"
	case utf16LE:
		return "utf-16le"
	case 1201:
		return "utf-16be"
	case 10000:
		return "macintosh"
	case 20127:
		return "ascii"
	case 20866:
		return "koi8-r"
	case 21866:
		return "koi8-u"
	case 50220, 50221, 50222:
		return "iso-2022-jp"
	case 20932, 51932:
		return "euc-jp"
	case 65001:
		return "utf-8"
	}
	if 28591 <= c && c <= 28606 {
		return fmt.Sprint("iso-8859-", c-28590)
	}
	return fmt.Sprint("windows-", cmp.Or(c, 1252))
}

// ansi returns the code page in which Windows keeps text that travelled in c, or 0 if c does not tell.
func (c codePage) ansi() codePage {
	switch c {
	case 20932, 50220, 50221, 50222, 51932:
		return 932
	case 51949:
		return 949
	case 54936:
		return 936
	case 28592:
		return 1250
	case 20866, 21866, 28595:
		return 1251
	case 28597:
		return 1253
	case 28599:
		return 1254
	}
	if c == utf16LE || c == 1201 || c > 1258 {
		return 0
	}
	return c
}

// fontCodePage translates RTF's \fcharset. It returns 0 for the document's own.
func fontCodePage(charset int) codePage {
	return [256]codePage{
		0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254,
		163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
	}[byte(charset)]
}
