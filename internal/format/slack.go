package format

import (
	"errors"
	"strings"
)

// slackRoom is the block's share of a message's 10,000 bytes of JSON.
const slackRoom = 5000

// A SlackMessage is the JSON of an acknowledgement, a response_url post or, with a channel added,
// chat.postMessage.
type SlackMessage struct {
	Text        string       `json:"text"` // for notifications; never the user's
	Blocks      []SlackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
	Parse       string       `json:"parse"`

	ResponseType    string `json:"response_type,omitempty"`
	ReplaceOriginal *bool  `json:"replace_original,omitempty"` // left out, it means true after a click
	DeleteOriginal  bool   `json:"delete_original,omitempty"`
}

// A SlackBlock is a block, or an element of one.
type SlackBlock struct {
	Type     string       `json:"type"`
	BlockID  string       `json:"block_id,omitempty"`
	ActionID string       `json:"action_id,omitempty"`
	Text     any          `json:"text,omitempty"` // a string or a *SlackBlock, as Type demands
	Emoji    *bool        `json:"emoji,omitempty"`
	Value    string       `json:"value,omitempty"`
	Elements []SlackBlock `json:"elements,omitempty"`
}

// Slack draws an answer as blocks. With share it is private and has a Share button, unless it is
// only a notice.
func Slack(a Answer, share bool) SlackMessage {
	title := ownWords(a.title)
	block, _ := fit(a.rows, slackRoom, jsonCost)
	m := slackMessage(title, block, a.footnote)
	if share {
		m.ResponseType = "ephemeral"
	}
	if share && block != "" && !a.private {
		m.Blocks = append(m.Blocks, SlackBlock{
			Type: "actions", BlockID: ShareID, Elements: []SlackBlock{shareButton(a, title, block)},
		})
	}
	return m
}

// SlackShared returns the public post for a click on Share.
// Slack has no mention that does not ping, so user is printed as plain text: pass a name with the ID.
func SlackShared(buttonValue, user string) (SlackMessage, error) {
	text, err := unpack(buttonValue)
	title, block, ok := strings.Cut(text, "\x00")
	if err != nil || !ok || title == "" {
		return SlackMessage{}, errors.New("the Share button holds no answer")
	}
	a := restore(title, block)
	block, _ = fit(a.rows, slackRoom+leftOutRoom, jsonCost)
	m := slackMessage(ownWords(cutMiddle(a.title, 100)), block, "Shared by "+cutMiddle(user, 100))
	m.Text = "A link check was shared"
	m.ResponseType, m.ReplaceOriginal = "in_channel", new(false)
	return m, nil
}

func slackMessage(title, block, footnote string) SlackMessage {
	blocks := append(make([]SlackBlock, 0, 4), SlackBlock{Type: "section", Text: plainText(title)})
	if block != "" {
		// Only in a text element of rich text does Slack leave markup and links alone.
		code := SlackBlock{Type: "rich_text_preformatted", Elements: []SlackBlock{{Type: "text", Text: block}}}
		blocks = append(blocks, SlackBlock{Type: "rich_text", Elements: []SlackBlock{code}})
	}
	if footnote != "" {
		blocks = append(blocks, SlackBlock{Type: "context", Elements: []SlackBlock{*plainText(ownWords(footnote))}})
	}
	return SlackMessage{Text: title, Blocks: blocks, Parse: "none"}
}

func plainText(s string) *SlackBlock {
	return &SlackBlock{Type: "plain_text", Text: s, Emoji: new(false)}
}

// shareButton carries the answer itself, so that any replica can post it at any time.
func shareButton(a Answer, title, block string) SlackBlock {
	label := shareLabel
	value := pack(title + "\x00" + block)
	if len(value) > buttonValueLimit {
		label = "Share summary to channel"
		rows := a.rows
		if a.summary > 0 {
			rows = rows[:a.summary]
		}
		const ending = "\n… This is a summary."
		block, _ = fit(rows, storedLimit-len(title)-len(ending)-1, jsonCost)
		value = pack(title + "\x00" + block + ending)
	}
	return SlackBlock{Type: "button", ActionID: ShareID, Text: plainText(label), Value: value}
}

// jsonCost is the most bytes that any JSON encoder makes of drawn text.
func jsonCost(text []byte) int {
	n := len(text)
	for _, c := range text {
		switch c {
		case '"', '\\', '\n':
			n++
		case '<', '>', '&':
			n += len(`\u003c`) - 1
		}
	}
	return n
}
