// Package field reads Word's field codes, which are the same in a .docx and in RTF.
package field

import "strings"

// A Kind says what a field does with its target. Its value is words for a user.
type Kind string

// The kinds of field that have a target.
const (
	Hyperlink Kind = "hyperlink"
	Picture   Kind = "remote picture"
	Text      Kind = "included text"
	Object    Kind = "linked object"
	DDE       Kind = "DDE field" // its target is a program
)

// Target returns where a code such as `HYPERLINK "https://a.example/" \o "tip"` leads.
// The target is empty if that is nowhere outside the document.
func Target(code string) (kind Kind, target string) {
	var args []string
	var bookmark, option string
	for word, rest := next(code); word != "" || rest != ""; word, rest = next(rest) {
		switch {
		case option == `\l`:
			bookmark, option = "#"+word, ""
		case option != "":
			option = ""
		case len(word) == 2 && word[0] == '\\':
			if word = strings.ToLower(word); strings.ContainsAny(word, "lotcf*") { // these take a value
				option = word
			}
		case len(args) < 3:
			args = append(args, word)
		}
	}
	if len(args) < 2 {
		return "", ""
	}
	switch strings.ToUpper(args[0]) {
	case "HYPERLINK":
		if args[1] != "" {
			return Hyperlink, args[1] + bookmark
		}
	case "INCLUDEPICTURE", "IMPORT":
		return Picture, args[1]
	case "INCLUDETEXT", "INCLUDE":
		return Text, args[1]
	case "LINK": // the object's class comes first
		return Object, args[len(args)-1]
	case "DDE", "DDEAUTO":
		return DDE, args[1]
	}
	return "", ""
}

// next cuts off the first word, and removes its quotes and escapes.
func next(code string) (word, rest string) {
	const space = " \t\r\n"
	code, quoted := strings.CutPrefix(strings.TrimLeft(code, space), `"`)
	var text []byte
	for ; code != ""; code = code[1:] {
		switch c := code[0]; {
		case strings.HasPrefix(code, `\\`), strings.HasPrefix(code, `\"`):
			code = code[1:]
		case quoted && c == '"':
			return string(text), code[1:]
		case !quoted && (c == '"' || strings.IndexByte(space, c) >= 0):
			return string(text), code
		}
		text = append(text, code[0])
	}
	return string(text), ""
}
