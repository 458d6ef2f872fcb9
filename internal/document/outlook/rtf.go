package outlook

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"html"
	"strings"
	"unicode/utf16"

	"example.com/urlbot/internal/document/office/field"
)

// ReadRTF returns a plain .rtf file as HTML, with its pictures and objects as attachments.
func ReadRTF(data []byte) (*Message, error) {
	c := convert(data, false)
	if c.wrapsHTML { // Word shows the RTF, and Outlook the HTML inside it
		c.html.WriteString(convert(data, true).html.String())
	}
	return &Message{HTML: c.html.String(), Attachments: c.files}, c.err
}

// maxGroups is more than maxDepth since mere formatting nests groups too.
const maxGroups = 1000

// A destination is what the text of a group is for.
type destination int

const (
	body    destination = iota
	htmlTag             // of wrapped HTML (MS-OXRTFEX)
	fieldCode
	setting // may be an address, as of a template
	picture
	object
	ignored
	forOldReaders // a second copy of a picture
)

// A buffer gathers the text of a group and of those inside it.
type buffer struct {
	bytes.Buffer
	of destination
}

// A group is the state between two braces.
type group struct {
	to       destination
	buffer   *buffer
	rtfOnly  bool // stands in for wrapped HTML
	fallback int  // how many characters follow \u for readers without Unicode
	font     int
	inAnchor bool // ends with this group
}

type converter struct {
	group
	outer  []group
	excess int // open groups past maxGroups

	unwrap, wrapsHTML bool
	codePage          codePage
	fonts             map[int]codePage
	defaultFont       int

	optional  bool   // after \*
	skip      int    // characters of a fallback
	pending   []byte // not yet decoded, for a character may take several bytes
	surrogate rune

	html  strings.Builder
	files []Attachment
	err   error
}

// convert turns RTF into HTML. With unwrap, RTF that was made from HTML gives that HTML.
func convert(rtf []byte, unwrap bool) *converter {
	c := &converter{group: group{fallback: 1}, unwrap: unwrap, fonts: map[int]codePage{}}
	for t := range scan(rtf) {
		switch {
		case t.word == "" && c.skip > 0:
			c.skip--
		case t.word == "":
			c.pending = append(c.pending, t.char)
		default:
			c.flush()
			c.control(t)
		}
	}
	c.flush()
	for c.excess = 0; len(c.outer) > 0; c.pop() {
		c.err = cmp.Or(c.err, errDamaged)
	}
	c.use(c.buffer)
	return c
}

func (c *converter) unwrapping() bool { return c.unwrap && c.wrapsHTML }

func (c *converter) control(t token) {
	optional := c.optional
	c.optional, c.skip = t.word == "*", 0
	switch t.word {
	case "{":
		c.push()
	case "}":
		c.pop()
	case "fromhtml":
		c.wrapsHTML = true
	case "htmlrtf":
		c.rtfOnly = t.number != 0
	case "ansicpg":
		c.codePage = codePage(t.number)
	case "deff":
		c.font, c.defaultFont = t.number, t.number
	case "plain":
		c.font = c.defaultFont
	case "f":
		c.font = t.number
	case "fcharset":
		c.fonts[c.font] = fontCodePage(t.number)
	case "uc":
		c.fallback = t.number
	case "u":
		c.unicode(rune(uint16(t.number)))
	case "par", "line", "row", "sect", "page", "\r", "\n":
		c.write("\r\n")
		c.markup("<br>")
	case "tab", "cell", "nestcell":
		c.write("\t")
	case "bin":
		if c.to == picture {
			c.buffer.WriteString(hex.EncodeToString(t.data))
		}
	case "htmltag":
		if c.to = ignored; c.unwrapping() {
			c.to = htmlTag
		}
	case "fldinst":
		c.gather(fieldCode)
	case "template", "nextfile", "hlinkbase", "hlsrc", "sv":
		c.gather(setting)
	case "pict":
		if c.to != forOldReaders {
			c.gather(picture)
		}
	case "objdata":
		c.gather(object)
	case "nonshppict":
		c.to = forOldReaders
	case "fonttbl", "colortbl", "stylesheet", "info", "sn":
		c.to = ignored
	case "shptxt", "annotation", "footnote": // text, even within what is ignored
		c.to = body
		c.markup("<br>")
	default:
		if char := namedCharacter(t.word); char != "" {
			c.write(char)
		} else if optional {
			c.to = ignored
		}
	}
}

func namedCharacter(word string) string {
	switch word {
	case "~":
		return "\u00a0"
	case "_":
		return "-"
	case "endash":
		return "–"
	case "emdash":
		return "—"
	case "bullet":
		return "•"
	case "lquote":
		return "‘"
	case "rquote":
		return "’"
	case "ldblquote":
		return "“"
	case "rdblquote":
		return "”"
	}
	return ""
}

func (c *converter) gather(to destination) {
	if n := len(c.outer); n == 0 || c.outer[n-1].buffer != c.buffer {
		c.use(c.buffer) // the group has begun one already
	}
	c.to, c.buffer = to, &buffer{of: to}
}

func (c *converter) push() {
	if len(c.outer) == maxGroups {
		c.excess++
		c.err = cmp.Or(c.err, errDeep)
		return
	}
	c.outer = append(c.outer, c.group)
	c.inAnchor = false
}

func (c *converter) pop() {
	if c.excess > 0 || len(c.outer) == 0 {
		c.excess = max(c.excess-1, 0)
		return
	}
	ended := c.group
	c.group, c.outer = c.outer[len(c.outer)-1], c.outer[:len(c.outer)-1]
	if ended.inAnchor {
		c.html.WriteString("</a>")
	}
	if ended.buffer != c.buffer {
		c.use(ended.buffer)
	}
}

func (c *converter) use(b *buffer) {
	if b == nil {
		return
	}
	switch b.of {
	case fieldCode:
		c.field(b.String())
	case setting:
		if target := b.String(); strings.Contains(target, "//") || strings.HasPrefix(target, `\\`) {
			c.anchor(target)
			c.html.WriteString("</a>")
		}
	case picture:
		data, _ := hex.AppendDecode(nil, bytes.ReplaceAll(b.Bytes(), []byte(" "), nil))
		c.files = append(c.files, Attachment{Inline: true, Data: data})
	case object:
		c.files = append(c.files, Attachment{})
	}
}

// field starts an anchor, whose label is the rest of the field's group.
func (c *converter) field(code string) {
	if c.unwrapping() && c.rtfOnly {
		return
	}
	kind, target := field.Target(code)
	if kind == field.DDE || kind == "" && strings.Contains(code, "://") {
		c.html.WriteString(" " + html.EscapeString(code) + " ")
	}
	if target != "" {
		c.anchor(target)
		c.inAnchor = true
	}
}

func (c *converter) anchor(href string) {
	c.html.WriteString(`<a href="` + html.EscapeString(href) + `">`)
}

func (c *converter) unicode(r rune) {
	c.skip = c.fallback
	switch {
	case !utf16.IsSurrogate(r):
		c.write(string(r))
	case r < 0xDC00:
		c.surrogate = r
	default:
		c.write(string(utf16.DecodeRune(c.surrogate, r)))
	}
}

func (c *converter) flush() {
	if len(c.pending) > 0 && c.to <= picture {
		page := c.codePage
		if c.to != htmlTag {
			page = cmp.Or(c.fonts[c.font], page)
		}
		text, err := page.decode(c.pending)
		c.err = cmp.Or(c.err, err)
		c.write(text)
	}
	c.pending = c.pending[:0]
}

func (c *converter) write(text string) {
	switch c.to {
	case htmlTag:
		c.html.WriteString(text)
	case body:
		if !c.unwrapping() {
			c.html.WriteString(html.EscapeString(text))
		} else if !c.rtfOnly {
			c.html.WriteString(text)
		}
	case fieldCode, setting, picture:
		c.buffer.WriteString(text)
	}
}

// markup writes a tag that only real RTF needs.
func (c *converter) markup(tag string) {
	if c.to == body && !c.unwrapping() {
		c.html.WriteString(tag)
	}
}
