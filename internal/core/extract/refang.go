package extract

import (
	_ "embed"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/rewrite"
	"example.com/urlbot/internal/table"
)

//go:embed fangs.txt
var fangTable string

var fangs = table.Classes(fangTable)

// Refang undoes the defanging of one URL or host: "hxxps://a[.]example" becomes
// "https://a.example". A "\." that follows a real host stays, as a browser would end the host there.
func Refang(s string) string {
	text := rewrite.Text{S: s}
	if refang(&text) && strings.Contains(s, `\.`) && opensAsItStands(s) != nil {
		return s
	}
	return text.S
}

// refang reports whether there was anything to undo.
func refang(text *rewrite.Text) bool {
	s := text.S
	if sc, ok := schemeAt(s); ok && isScript(sc.name) || !sc.defanged && !strings.ContainsAny(s, `[]({<\ `) {
		return false
	}
	text.Edit(func(replace rewrite.Replace) {
		inHost, defanged, firstDot, query := true, ascii.HasPrefixFold(s, "hxx"), ascii.Next(s, 0, '.'), ascii.Next(s, 0, '?')
		for i := 0; i < len(s); {
			meaning, n := fangAt(s[i:], inHost)
			if n == 0 && inHost && isSpacedDot(s, i) {
				meaning, n = ".", 2
			}
			// Brackets are at home in a query ("filter[at]=1"), so they count only in a defanged link.
			if n > 0 && (inHost || defanged && (i < query || n == 3) || i < query && meaning == "." && s[i] == '[') {
				replace(i, i+n, meaning)
				defanged = defanged || inHost
			}
			inHost = inHost && (!ascii.In(s[i], "/?#") && meaning != "/" || ascii.In(ascii.At(s, i-1), ":/])") && i <= firstDot)
			i += max(n, 1)
		}
	})
	if sc, ok := schemeAt(text.S); ok && sc.defanged && sc.slashes {
		text.Set(0, sc.end, sc.name+"://")
	}
	return text.S != s
}

// fangAt reads a bracketed stand-in such as "[.]" or "(dot)", and returns its meaning and length.
// Some spellings are safe to undo only in a host: spaces round a dot, half a pair of brackets, and
// a backslash.
func fangAt(s string, inHost bool) (meaning string, n int) {
	start := 0
	if inHost && s[0] == ' ' {
		start = 1
	}
	if ascii.In(ascii.At(s, start), `[({<\`) {
		n = start + strings.IndexAny(s[start:min(len(s), len(" [ punkt ]"))], "])}>") + 1
		meaning = fangs[strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(s[:n], " ", ""), `\`, ""))]
	}
	switch {
	case meaning == "." && inHost && ascii.At(s, n) == ' ' && ascii.IsAlnum(ascii.At(s, n+1)) && (start == 1 || !ascii.IsUpper(s[n+1])):
		return meaning, n + 1
	case meaning == "." || meaning != "" && start == 0:
		return meaning, n
	case inHost && len(s) > 2 && ascii.IsAlnum(s[2]) && (s[:2] == "[." || s[:2] == ".]" || s[:2] == `\.`):
		return ".", 2
	}
	return "", 0
}

var startsStandIn = ascii.Set("[({<\\&\x1b. ")

// AsRead rewrites text as a reader takes it: with its stand-ins undone, and a space for each escape
// or colour code that stands between words. It reports whether that changed anything.
func AsRead(text *rewrite.Text) bool {
	s, firstQuote := text.S, ascii.Next(text.S, 0, '"')
	return text.Edit(func(replace rewrite.Replace) {
		for i := 0; i < len(s); i++ {
			if !startsStandIn[s[i]] || (s[i] == ' ' || s[i] == '.') && !ascii.In(ascii.At(s, i+1), "[({<]") {
				continue
			}
			if n := gapAt(s[i:], i > firstQuote); n > 0 {
				replace(i, i+n, " ")
				i += n - 1
			} else if meaning, n := fangAt(s[i:], true); n > 0 {
				replace(i, i+n, meaning)
				i += n - 1
			} else if strings.HasPrefix(s[i:], `\\`) {
				i++
			}
		}
	})
}

// gapAt returns the length of the escape or code that s begins with, if it ends a link.
func gapAt(s string, inString bool) int {
	switch s[0] {
	case '\x1b':
		return min(len(s), 1+ascii.Skip(s, 1, func(c byte) bool { return ascii.In(c, "[0123456789;") }))
	case '\\':
		meaning, n := rewrite.JSON(s)
		if r, _ := utf8.DecodeRuneInString(meaning); n > 0 && (strings.ContainsRune(`<>" `, r) || r >= utf8.RuneSelf && endsLink(r)) {
			return n
		} else if next := ascii.At(s, 1); next == '"' || inString && ascii.In(next, "nrt") {
			return len(`\n`)
		}
	case '&', '[':
		if end := strings.IndexAny(s[:min(len(s), len("&quot;"))], ";]") + 1; fangs[strings.ToLower(s[:end])] == "gap" {
			return end
		}
	}
	return 0
}
