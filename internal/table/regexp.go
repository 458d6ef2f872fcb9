package table

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used. Most runs use few, and start-up is most of a run.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
