package rules

import (
	"fmt"

	"example.com/urlbot/internal/core/weburl"
)

var truncated = &Rule{
	ID:       "truncated",
	Severity: Caution,
	Doc:      "The URL ends in the middle of an escape or of an encoded character.",
	Example:  "https://log.example/s?q=hello%2",
	Needs:    NeedsText,
	Run: func(s *Subject) {
		text := s.Written.Text
		if !s.CutOff || text == "" {
			return
		}
		tail := text[len(text)-max(1, CutOffLength(text)):]
		f := s.reportAt(len(text)-len(tail), "It ends in the middle of an escape, so it was probably cut off. Get the whole link from its source.")
		if b, ok := weburl.EscapeAt(tail, 0); ok && len(tail) == len("%E7") {
			f.Message = fmt.Sprintf(`%s alone is not UTF-8, so the link was probably cut off. If it is whole, that is Latin-1 for "%c".`, tail, b)
		}
	},
}
