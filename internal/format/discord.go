package format

import (
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
)

// Discord's message flags.
const (
	DiscordSuppressEmbeds = 1 << 2
	DiscordEphemeral      = 1 << 6
)

const (
	discordLimit = 2000 // code points of content
	sharedByRoom = 60   // kept free for the line that Share adds

	openFence  = "\n```\n"
	closeFence = "\n```"
)

// A DiscordMessage is the JSON of a message, or of an interaction response's data.
type DiscordMessage struct {
	Content         string             `json:"content"`
	Flags           int                `json:"flags"`
	AllowedMentions DiscordMentions    `json:"allowed_mentions"`
	Components      []DiscordComponent `json:"components,omitempty"`

	// Attachment is the whole answer as text, if Content leaves something out.
	Attachment string `json:"-"`
}

// DiscordMentions says whom a message may ping. Parse is empty, but must not be null.
type DiscordMentions struct {
	Parse []string `json:"parse"`
}

// A DiscordComponent is an action row or a button.
type DiscordComponent struct {
	Type       int                `json:"type"`
	Style      int                `json:"style,omitempty"`
	Label      string             `json:"label,omitempty"`
	CustomID   string             `json:"custom_id,omitempty"`
	Components []DiscordComponent `json:"components,omitempty"`
}

// Discord draws an answer as a code block. With share it is private and has a Share button, unless
// it is only a notice.
func Discord(a Answer, share bool) DiscordMessage {
	const actionRow, button, secondary = 1, 2, 2
	m, whole := discordMessage(a, ownWords(a.footnote), discordLimit-sharedByRoom)
	if !whole {
		m.Attachment = string(Terminal{Defang: true}.Append(nil, a))
	}
	if share {
		m.Flags |= DiscordEphemeral
	}
	if share && strings.Contains(m.Content, openFence) && !a.private {
		m.Components = []DiscordComponent{{Type: actionRow, Components: []DiscordComponent{
			{Type: button, Style: secondary, Label: shareLabel, CustomID: ShareID},
		}}}
	}
	return m
}

// DiscordShared returns the public post for a click on Share, given the private answer's content.
func DiscordShared(content, userID string) DiscordMessage {
	title, rest, _ := strings.Cut(content, openFence)
	block, _, _ := strings.Cut(rest, closeFence)
	sharedBy := "Shared by a member"
	if userID != "" && len(userID) <= 20 && ascii.All(userID, ascii.IsDigit) {
		sharedBy = "Shared by <@" + userID + ">" // shown as a name; allowed_mentions stops the ping
	}
	m, _ := discordMessage(restore(title, block), sharedBy, discordLimit)
	return m
}

func discordMessage(a Answer, footnote string, limit int) (m DiscordMessage, whole bool) {
	content := ownWords(a.title)
	if footnote != "" {
		footnote = "\n" + footnote
	}
	room := limit - utf8.RuneCountInString(content+openFence+closeFence+footnote)
	block, whole := fit(a.rows, room, utf8.RuneCount)
	if block != "" {
		content += openFence + block + closeFence
	}
	return DiscordMessage{
		Content:         content + footnote,
		Flags:           DiscordSuppressEmbeds,
		AllowedMentions: DiscordMentions{Parse: []string{}},
	}, whole
}
