package slack

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/document"
)

// A message is the content of an event, or of the message that "Check links" was used on.
// slack-go's types would refuse all of it over one field that they do not expect.
type message struct {
	Text        string       `json:"text"`
	Blocks      []node       `json:"blocks"`
	Attachments []attachment `json:"attachments"`
	Files       []file       `json:"files"`
}

// A node is any block or element. Its fields are all those, of any type, that can hold a link.
type node struct {
	Type        string     `json:"type"`
	Text        textObject `json:"text"`
	URL         string     `json:"url"`
	Name        string     `json:"name"` // of an emoji
	Title       textObject `json:"title"`
	TitleURL    string     `json:"title_url"`
	Subtitle    textObject `json:"subtitle"`
	Description textObject `json:"description"`
	Body        textObject `json:"body"`
	Accessory   *node      `json:"accessory"`
	Elements    []node     `json:"elements"`
	Fields      []node     `json:"fields"`
	Options     []node     `json:"options"`
	Actions     []node     `json:"actions"`
	ChildBlocks []node     `json:"child_blocks"`
	Rows        [][]node   `json:"rows"`
}

// A textObject comes as a string, or as an object that holds one.
type textObject struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func (t *textObject) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.Text)
	}
	type plain textObject
	return adapters.Decode(data, (*plain)(t))
}

// An attachment is a preview, a forwarded message, or an app's older kind of card.
type attachment struct {
	message
	Pretext       string `json:"pretext"`
	Title         string `json:"title"`
	TitleLink     string `json:"title_link"`
	AuthorName    string `json:"author_name"`
	AuthorLink    string `json:"author_link"`
	FromURL       string `json:"from_url"`
	Footer        string `json:"footer"`
	IsShare       bool   `json:"is_share"`
	IsUnfurl      bool   `json:"is_msg_unfurl"`
	Fields        []struct{ Title, Value string }
	Actions       []node
	MessageBlocks []struct{ Message message } `json:"message_blocks"`
}

// typedPieces reads text that someone addressed to the bot.
func typedPieces(text string) []document.Piece {
	spans := parseMarkup(text)
	if len(spans) > 2 && spans[0].text == "" && spans[1] == mention { // "@urlbot: decode …"
		spans[2].text = strings.TrimLeft(spans[2].text, ":,")
	}
	found := pieces(spans)
	for i := range found {
		found[i].Argument = found[i].Href == ""
	}
	return found
}

// A reader gathers the pieces of a message. Slack gives most text twice, as mrkdwn and as
// blocks, so it keeps each piece once.
type reader struct {
	found []document.Piece
	seen  map[document.Piece]bool
}

// pieces returns all that the message shows, apart from what is known already.
func (m *message) pieces(known []document.Piece) []document.Piece {
	r := reader{seen: map[document.Piece]bool{}}
	for _, p := range known {
		r.seen[document.Piece{Text: p.Text, Href: p.Href}] = true
	}
	r.message(m)
	return r.found
}

func (r *reader) add(spans ...span) {
	for _, p := range pieces(spans) {
		if !r.seen[p] {
			r.seen[p] = true
			r.found = append(r.found, p)
		}
	}
}

func (r *reader) markup(texts ...string) {
	for _, text := range texts {
		if text != "" {
			r.add(parseMarkup(text)...)
		}
	}
}

func (r *reader) message(m *message) {
	r.markup(m.Text)
	r.nodes(m.Blocks)
	for i := range m.Attachments {
		r.attachment(&m.Attachments[i])
	}
}

func (r *reader) attachment(a *attachment) {
	r.markup(a.Pretext)
	if !a.IsShare && !a.IsUnfurl { // a forward's own links only lead back into Slack
		r.add(span{a.AuthorName, a.AuthorLink})
		r.add(span{href: a.FromURL})
	}
	r.titled(a.Title, a.TitleLink)
	r.message(&a.message)
	for _, field := range a.Fields {
		r.markup(field.Title, field.Value)
	}
	r.nodes(a.Actions)
	for i := range a.MessageBlocks {
		r.message(&a.MessageBlocks[i].Message)
	}
	r.markup(a.Footer)
}

// titled reads text that may be the label of a link.
func (r *reader) titled(text, href string) {
	if href == "" {
		r.markup(text)
	} else {
		r.add(span{text, href})
	}
}

func (r *reader) nodes(nodes []node) {
	for i := range nodes {
		n := &nodes[i]
		if n.Type == "rich_text_section" || n.Type == "rich_text_preformatted" || n.Type == "rich_text_quote" {
			r.add(inline(n.Elements)...)
			continue
		}
		r.titled(n.Title.Text, n.TitleURL)
		r.titled(n.Text.Text, n.URL)
		r.markup(n.Subtitle.Text, n.Description.Text, n.Body.Text)
		r.nodes(slices.Concat(n.Elements, n.Fields, n.Options, n.Actions, n.ChildBlocks, slices.Concat(n.Rows...)))
		if n.Accessory != nil {
			r.nodes([]node{*n.Accessory})
		}
	}
}

// inline reads one paragraph of rich text. A change of style or an emoji, such as the ":100:"
// in an IPv6 address, cuts a word into several elements: they are put together again.
func inline(elements []node) []span {
	var (
		spans []span
		text  strings.Builder
	)
	link := func(s span) {
		spans = append(spans, span{text: text.String()}, s)
		text.Reset()
	}
	for i := range elements {
		switch e := &elements[i]; {
		case e.URL != "" && e.Type != "emoji":
			link(span{e.Text.Text, e.URL})
		case e.Type == "emoji":
			text.WriteString(":" + e.Name + ":")
		case e.Text.Text != "":
			text.WriteString(e.Text.Text)
		default:
			link(mention)
		}
	}
	return append(spans, span{text: text.String()})
}
