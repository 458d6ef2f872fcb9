package document

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// An Envelope says who a mail claims to be from.
type Envelope struct {
	From           Address `json:"from,omitzero"`
	ReplyTo        Address `json:"reply_to,omitzero"`
	ReturnPath     Address `json:"return_path,omitzero"`
	Subject        string  `json:"subject,omitempty"`
	Authentication string  `json:"authentication,omitempty"` // "spf=pass dkim=none dmarc=fail"
}

// FailsDMARC reports whether the receiving server found that the From domain did not send the mail.
func (e *Envelope) FailsDMARC() bool {
	return slices.Contains(strings.Fields(e.Authentication), "dmarc=fail")
}

// An Address is "Name <local@domain>". Any part may be missing.
type Address struct{ Name, Local, Domain string }

func (a Address) String() string {
	switch {
	case a.Domain == "":
		return a.Name
	case a.Name == "":
		return a.Local + "@" + a.Domain
	default:
		return a.Name + " <" + a.Local + "@" + a.Domain + ">"
	}
}

// MarshalText writes the address as a header does.
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads it so.
func (a *Address) UnmarshalText(text []byte) error {
	*a = parseAddress(string(text))
	return nil
}

var (
	// quotedOrComment matches what may look like an address or a result, and is only a remark.
	quotedOrComment = table.Regexp(`"(?:[^"\\]|\\.)*"|\((?:[^()]|\([^()]*\))*\)`)
	angleAddress    = table.Regexp(`<\s*([^<>]*)@([^<>@\s]+)\s*>`)
	bareAddress     = table.Regexp(`([^<>\s,;:]*)@([^<>@\s,;]+)`)
	result          = table.Regexp(`(?i)(?:^|;)\s*(spf|dkim|dmarc|arc|compauth)\s*=\s*([a-z]{1,12})\b`)
)

// blanked returns a field without its remarks, and with all else in its place.
func blanked(value string) string {
	return quotedOrComment().ReplaceAllStringFunc(value, func(s string) string { return strings.Repeat("\x00", len(s)) })
}

// parseAddress takes the address that a reply would go to: one in the name does not count.
func parseAddress(value string) Address {
	plain := blanked(value)
	at := angleAddress().FindStringSubmatchIndex(plain)
	if at == nil {
		at = bareAddress().FindStringSubmatchIndex(plain)
	}
	name := func(s string) string { return clip(strings.Trim(decodeWords(s), "\"<>() \t")) }
	if at == nil {
		return Address{Name: name(value)}
	}
	domain := strings.ReplaceAll(plain[at[4]:at[5]], "\x00", "")
	return Address{name(value[:at[0]] + value[at[1]:]), clip(value[at[2]:at[3]]), clip(strings.ToLower(weburl.EscapeInvalid(domain)))}
}

// envelope believes only the topmost Authentication-Results: the sender can write any below it.
func (h header) envelope() Envelope {
	var results []string
	for _, r := range result().FindAllStringSubmatch(strings.ReplaceAll(blanked(h.get("authentication-results")), "\x00", " "), 16) {
		results = append(results, strings.ToLower(r[1]+"="+r[2]))
	}
	return Envelope{
		From:           parseAddress(h.get("from")),
		ReplyTo:        parseAddress(h.get("reply-to")),
		ReturnPath:     parseAddress(h.get("return-path")),
		Subject:        clip(decodeWords(h.get("subject"))),
		Authentication: strings.Join(slices.Compact(results), " "),
	}
}
