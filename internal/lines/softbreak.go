package lines

import (
	"bytes"

	"example.com/urlbot/internal/document"
)

// joinSoftBreaks returns the first lines of text if quoted-printable has wrapped them, or else nil.
func joinSoftBreaks(text []byte) []byte {
	line := firstLine(text)
	if len(line) == len(text) || !breaksSoftly(line, text[len(line):]) {
		return nil
	}
	end := len(line)
	for endsInEquals(line) {
		line = firstLine(text[end:])
		end += len(line)
	}
	return text[:end]
}

// lastHardBreak returns the end of the last line of text that does not go on in the next, or 0.
func lastHardBreak(text []byte) int {
	end := bytes.LastIndexByte(text, '\n') + 1
	for end > 0 {
		start := bytes.LastIndexByte(text[:end-1], '\n') + 1
		line, rest := text[start:end], text[end:]
		unfinished := bytes.IndexByte(rest, '\n') < 0 // so it proves nothing against a soft break
		if soft := breaksSoftly(line, rest) || unfinished && breaksSoftly(line, nil); !soft {
			break
		}
		end = start
	}
	return end
}

func breaksSoftly(line, rest []byte) bool {
	return endsInEquals(line) && document.IsSoftBreak(line, bytes.TrimRight(firstLine(rest), "\r\n"))
}

func endsInEquals(line []byte) bool {
	return bytes.HasSuffix(line, []byte("=\n")) || bytes.HasSuffix(line, []byte("=\r\n"))
}

// firstLine includes the line's ending.
func firstLine(text []byte) []byte {
	for line := range bytes.Lines(text) {
		return line
	}
	return nil
}
