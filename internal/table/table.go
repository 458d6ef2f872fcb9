// Package table reads the data files that urlbot embeds.
package table

import (
	"iter"
	"strings"
)

// Rows yields the cells of each line, which " | " separates. Blank lines, and those that start
// with "#", are skipped.
func Rows(data string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(data) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			cells := strings.Split(line, " | ")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			if !yield(cells) {
				return
			}
		}
	}
}

// Classes reads rows of a class and the words that are in it, and maps each word to its class.
func Classes(data string) map[string]string {
	classes := map[string]string{}
	for row := range Rows(data) {
		for word := range strings.FieldsSeq(row[1]) {
			classes[word] = row[0]
		}
	}
	return classes
}
