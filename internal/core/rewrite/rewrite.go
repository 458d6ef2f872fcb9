// Package rewrite changes text and remembers how, so that a secret that is found in one spelling
// can be hidden in the others.
package rewrite

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

// A Text is a string and the steps that made it from a source.
type Text struct {
	S     string
	steps [][]edit
}

// An edit holds the bytes that were replaced, and those that replaced them.
type edit [2]weburl.Span

const before, after = 0, 1

// Source returns the bytes of the source that gave s, rounding outwards.
func (t *Text) Source(s weburl.Span) weburl.Span {
	for _, step := range slices.Backward(t.steps) {
		s = carry(step, s, after, before)
	}
	return s
}

// Result returns the bytes of S that the source's span s gave, rounding outwards.
func (t *Text) Result(s weburl.Span) weburl.Span {
	for _, step := range t.steps {
		s = carry(step, s, before, after)
	}
	return s
}

func carry(step []edit, s weburl.Span, from, to int) weburl.Span {
	carryByte := func(at int) weburl.Span {
		i := sort.Search(len(step), func(i int) bool { return step[i][from].End > at })
		if i < len(step) && step[i][from].Start <= at {
			return step[i][to]
		}
		if i > 0 {
			at += step[i-1][to].End - step[i-1][from].End
		}
		return weburl.Between(at, at+1)
	}
	start := carryByte(s.Start).Start
	if s.Len() == 0 {
		return weburl.Between(start, start)
	}
	return weburl.Between(start, carryByte(s.End-1).End)
}

// A Replace puts with in place of the bytes from start to end. Calls go from left to right.
type Replace func(start, end int, with string)

// Edit makes the replacements that change asks for as one step, and reports whether there were any.
func (t *Text) Edit(change func(Replace)) bool {
	var (
		out  []byte
		step []edit
		done int
	)
	change(func(start, end int, with string) {
		if out == nil {
			out, step = make([]byte, 0, len(t.S)+len(with)), make([]edit, 0, 8)
		}
		out = append(out, t.S[done:start]...)
		step = append(step, edit{weburl.Between(start, end), weburl.Between(len(out), len(out)+len(with))})
		out, done = append(out, with...), end
	})
	if step != nil {
		t.S, t.steps = string(append(out, t.S[done:]...)), append(slices.Clip(t.steps), step)
	}
	return step != nil
}

// Set is [Text.Edit] for one replacement.
func (t *Text) Set(start, end int, with string) bool {
	return t.Edit(func(replace Replace) { replace(start, end, with) })
}

// Unescape replaces each escape that starts with the byte lead, and reports whether there was any.
func (t *Text) Unescape(lead byte, read Escape) bool {
	return ascii.Next(t.S, 0, lead) < len(t.S) && t.Edit(func(replace Replace) {
		for i := ascii.Next(t.S, 0, lead); i < len(t.S); i = ascii.Next(t.S, i, lead) {
			meaning, n := read(t.S[i:])
			if n > 0 {
				replace(i, i+n, meaning)
			}
			i += max(n, 1)
		}
	})
}

// Strip removes what a browser removes before it parses, and escapes what is not UTF-8. It reports
// whether a tab or a line break stood inside.
func (t *Text) Strip() (inside bool) {
	s := t.S
	if ascii.All(s, func(c byte) bool { return c > ' ' && c < utf8.RuneSelf }) {
		return false
	}
	start := ascii.Skip(s, 0, func(c byte) bool { return c <= ' ' })
	end := ascii.SkipBack(s, start, len(s), func(c byte) bool { return c <= ' ' })
	t.Edit(func(replace Replace) {
		for i, r := range s {
			if isBreak := r == '\t' || r == '\n' || r == '\r'; i < start || i >= end || isBreak {
				replace(i, i+1, "")
				inside = inside || start < i && i < end
			} else if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(r)) {
				replace(i, i+1, weburl.EscapeInvalid(s[i:i+1]))
			}
		}
	})
	return inside
}
