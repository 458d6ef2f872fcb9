package outlook

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
)

func (p properties) header() string {
	var header strings.Builder
	has := map[string]bool{}
	for line := range strings.Lines(strings.TrimSpace(p.text(propHeader))) {
		if line = strings.TrimRight(line, "\r\n"); line == "" {
			break // Exchange appends the headers of the mail's parts
		}
		if !strings.HasPrefix(line, "Microsoft Mail Internet Headers") {
			name, _, _ := strings.Cut(line, ":")
			has[strings.ToLower(name)] = true
			header.WriteString(line + "\r\n")
		}
	}
	supply := func(name, value string) {
		if value != "" && !has[strings.ToLower(name)] {
			header.WriteString(name + ": " + strings.Map(unbroken, value) + "\r\n")
		}
	}
	supply("From", p.from())
	supply("Reply-To", p.replyTo())
	supply("Subject", p.text(propSubject))
	return header.String()
}

// unbroken keeps a property from starting a header line of its own.
func unbroken(r rune) rune { return max(r, ' ') }

// from prefers the author to whoever sent the mail on the author's behalf.
func (p properties) from() string {
	name := cmp.Or(p.text(propAuthorName), p.text(propSenderName))
	for _, id := range []property{propAuthorSMTP, propAuthorAddress, propSenderSMTP, propSenderAddress} {
		if address := p.text(id); strings.Contains(address, "@") {
			return mailbox(name, address)
		}
	}
	return mailbox(name, "")
}

// replyTo reads a FlatEntryList (MS-OXCDATA), in which only one-off entries spell out an address.
func (p properties) replyTo() string {
	const oneOff = "\x81\x2b\x1f\xa4\xbe\xa3\x10\x19\x9d\x6e\x00\xdd\x01\x0f\x54\x02"
	var mailboxes []string
	list := p.binary(propReplyEntries)
	for at := 8; at+4 <= len(list); {
		size := binary.LittleEndian.Uint32(list[at:])
		if at += 4; int64(size) > int64(len(list)-at) {
			p.fail(errDamaged)
			break
		}
		id := list[at:][:size]
		at += (len(id) + 3) &^ 3
		if len(id) < 24 || !bytes.HasPrefix(id[4:], []byte(oneOff)) {
			continue
		}
		page := p.codePage
		if id[23]&0x80 != 0 {
			page = utf16LE
		}
		if parts := strings.SplitN(p.decode(id[24:], page), "\x00", 4); len(parts) >= 3 { // name, type, address
			mailboxes = append(mailboxes, mailbox(parts[0], parts[2]))
		}
	}
	if mailboxes == nil {
		for name := range strings.SplitSeq(p.text(propReplyNames), ";") {
			if name = strings.TrimSpace(name); strings.Contains(name, "@") {
				mailboxes = append(mailboxes, name)
			}
		}
	}
	return strings.Join(mailboxes, ", ")
}

func mailbox(name, address string) string {
	if name == "" || name == address {
		return address
	}
	name = `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
	if address == "" {
		return name + ":;" // an empty group is RFC 5322's only name without an address
	}
	return name + " <" + address + ">"
}
