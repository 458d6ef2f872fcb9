package document

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/table"
)

// undoQuotedPrintable decodes the words of a text that were copied from a mail's source.
func undoQuotedPrintable(text string) string {
	var out []byte
	done, floor := 0, 0
	for i := ascii.Next(text, 0, '='); i < len(text); i = ascii.Next(text, i, '=') {
		if !strings.HasPrefix(text[i:], "=3D") && softBreakAt(text[i:]) == 0 {
			i++
			continue
		}
		start := ascii.SkipBack(text, floor, i, ascii.IsVisible)
		end, evidence := quotedPrintableWord(text, start)
		if (evidence > 1 || evidence > 0 && out != nil) && !opensOtherHost(text[start:end]) {
			out, done = append(append(out, text[done:start]...), decodeQuotedPrintable([]byte(text[start:end]))...), end
		}
		i, floor = end, end
	}
	if out == nil {
		return text
	}
	return string(out) + text[done:]
}

var afterScheme = table.Regexp(`:[/\\]+`)

// opensOtherHost reports whether a word holds a URL that has a real host as it stands, and another
// once it is decoded: "https://paypal.com=2F@evil.example/". A guess must not change that.
func opensOtherHost(word string) bool {
	for _, rest := range afterScheme().Split(word, -1)[1:] {
		p := weburl.Split("//" + rest[:ascii.Skip(rest, 0, ascii.IsVisible)])
		if strings.Contains(p.Text[:p.Path.Start], "=") && p.RealHost() != nil {
			return true
		}
	}
	return false
}

// IsSoftBreak reports whether line, which ends in "=" and its line break, is quoted-printable that
// goes on in next. [Text] reads such lines as one if it is given them together.
func IsSoftBreak(line, next []byte) bool {
	text := string(line) + string(next)
	_, evidence := quotedPrintableWord(text, ascii.SkipBack(text, 0, strings.LastIndexByte(text[:len(line)], '='), ascii.IsVisible))
	return evidence > 1
}

// quotedPrintableWord returns the end of the word at start, across soft line breaks, and counts the
// signs that it is quoted-printable. One is no proof: base64 ends a line in "=" too, and any number
// of "=3D" are one sign, as in "?type=3D&view=3D".
func quotedPrintableWord(text string, start int) (end, evidence int) {
	const shortestFullLine, longestLine = 70, 78
	equals := 0
	for end = start; end < len(text) && ascii.IsVisible(text[end]); end++ {
		if text[end] != '=' {
			continue
		}
		switch rest, n := text[end:], softBreakAt(text[end:]); {
		case n > 0 && evidence+equals == 0 && startsLink(rest[n:]):
			return end + 1, 0
		case n > 0:
			evidence++
			if width := end - ascii.SkipBack(text, max(0, end-longestLine), end, func(c byte) bool { return c != '\n' }); shortestFullLine <= width && width < longestLine {
				evidence++
			}
			end += n - 1
		case strings.HasPrefix(rest, "=3D"):
			if equals = 1; strings.HasPrefix(rest, "=3Dhttp") || ascii.In(ascii.At(rest, 3), `"'`) && ascii.IsAlnum(ascii.At(rest, 4)) {
				evidence++
			}
		case len(rest) > 1 && (!isUpperHex(ascii.At(rest, 1)) || !isUpperHex(ascii.At(rest, 2))):
			return ascii.Skip(text, end, ascii.IsVisible), 0
		}
	}
	return end, evidence + equals
}

func isUpperHex(c byte) bool { return ascii.IsHex(c) && !ascii.IsLower(c) }

func startsLink(s string) bool {
	scheme := ascii.Skip(s, 0, ascii.IsLetter)
	return scheme > 2 && strings.HasPrefix(s[scheme:], "://") || strings.HasPrefix(s, "aHR0c")
}

func softBreakAt(s string) int {
	switch {
	case strings.HasPrefix(s, "=\n"):
		return 2
	case strings.HasPrefix(s, "=\r\n"):
		return 3
	}
	return 0
}
