// Package input reads what the command line is given: text of any size, line by line, and mails.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const blockSize = 64 << 10

// A Line is a line of text without its ending, or a part of a very long one.
type Line struct {
	Number       int
	Text         []byte
	Starts, Ends bool // both are true for a whole line

	joined   []byte // Text and the lines that soft breaks join to it, if any
	absorbed bool   // it is part of an earlier line's joined
}

// A block is a run of lines. Its first and last may be parts.
type block struct {
	text                 []byte
	first                int
	continued, continues bool
}

func (b *block) lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		line := Line{Number: b.first, Starts: !b.continued}
		afterJoined := len(b.text) // how much is left after the last joined lines
		for rest := b.text; len(rest) > 0; line.Number, line.Starts = line.Number+1, true {
			from := rest
			if i := bytes.IndexByte(rest, '\n'); i >= 0 {
				line.Text, line.Ends, rest = rest[:i], true, rest[i+1:]
			} else {
				line.Text, line.Ends, rest = rest, !b.continues, nil
			}
			if n := len(line.Text) - 1; n >= 0 && line.Text[n] == '\r' {
				line.Text = line.Text[:n]
			}
			line.joined, line.absorbed = nil, len(from) > afterJoined
			if n := len(line.Text) - 1; n >= 0 && line.Text[n] == '=' && !line.absorbed {
				line.joined = joinSoftBreaks(from)
				afterJoined = len(from) - len(line.joined)
			}
			if !yield(line) {
				return
			}
		}
	}
}

// A Text is a file or a stream, read in bounded memory.
type Text struct {
	raw     *bufio.Reader
	decoded io.Reader
	maxLine int

	pending   []byte // read, but in no block yet
	err       error
	lines     int // that have ended
	continued bool
}

// NewText reads r, which is UTF-8 unless a byte order mark says otherwise. Lines of more than
// maxLine bytes may come in parts.
func NewText(r io.Reader, maxLine int) *Text {
	raw := bufio.NewReaderSize(r, blockSize)
	return &Text{raw: raw, decoded: decodeBOM(raw), maxLine: maxLine}
}

func decodeBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// fill appends the input that has arrived, up to about a block. It waits only if none has, so a
// slow stream is answered line by line.
func (t *Text) fill(buf []byte) []byte {
	buf = slices.Grow(buf, blockSize)
	for end := len(buf) + blockSize; t.err == nil && len(buf) < end; {
		var n int
		n, t.err = t.decoded.Read(buf[len(buf):end])
		buf = buf[:len(buf)+n]
		if t.raw.Buffered() == 0 {
			break
		}
	}
	return buf
}

// head returns the first input that arrives. It consumes nothing.
func (t *Text) head() []byte {
	if len(t.pending) == 0 {
		t.pending = t.fill(t.pending)
	}
	return t.pending
}

// readAll makes all the rest of the input pending.
func (t *Text) readAll() error {
	for t.err == nil {
		t.pending = t.fill(t.pending)
	}
	if errors.Is(t.err, io.EOF) {
		return nil
	}
	return t.err
}

// next reads the next block into b, and reports whether there was one.
func (t *Text) next(b *block) bool {
	buf := b.text[:0]
	buf = append(buf, t.pending...)
	end := lastHardBreak(buf)
	for end == 0 && t.err == nil && len(buf) <= t.maxLine+len("\r") {
		seen := len(buf)
		if buf = t.fill(buf); bytes.IndexByte(buf[seen:], '\n') >= 0 {
			end = lastHardBreak(buf)
		}
	}
	if end == 0 && t.err == nil { // too much to join
		end = bytes.LastIndexByte(buf, '\n') + 1
	}
	continues := end == 0 && t.err == nil
	switch {
	case continues:
		end = placeToCut(buf)
	case end == 0:
		end = len(buf)
	}
	*b = block{text: buf[:end], first: t.lines + 1, continued: t.continued, continues: continues}
	t.pending = append(t.pending[:0], buf[end:]...)
	t.lines += bytes.Count(b.text, []byte("\n"))
	t.continued = continues
	return end > 0
}

// placeToCut finds where a long line can be cut without cutting a link, and so a secret, in two.
func placeToCut(line []byte) int {
	half := len(line) / 2
	for _, separators := range []string{" \t\r", "\"<>\x00"} {
		if i := bytes.LastIndexAny(line[half:], separators); i >= 0 {
			return half + i
		}
	}
	if i := bytes.LastIndex(line[half:], []byte("://")); i >= 0 {
		return half + len(bytes.TrimRightFunc(line[half:half+i], isLetter)) // before the scheme
	}
	return half + half/2 // a link that reaches this far is too long to be read anyway
}

// IsURL reports whether the line is one word that is meant as a URL, however broken, or that
// may be a host, as in a list of indicators. A path counts only with a query or a base: logs are
// full of paths.
func (l Line) IsURL(hasBase bool) bool {
	word := bytes.TrimSpace(l.Text)
	if !l.Starts || !l.Ends || len(word) == 0 || bytes.IndexByte(word, ' ') >= 0 || bytes.IndexByte(word, '\t') >= 0 {
		return false
	}
	if hasBase && bytes.ContainsAny(word[:1], "/.?") || word[0] == '/' && bytes.ContainsRune(word, '?') {
		return true
	}
	scheme, rest, _ := bytes.Cut(word, []byte(":"))
	if isHost := bytes.IndexByte(scheme, '.') > 0 && !bytes.ContainsAny(word, "/@=,"); isHost {
		return !hasBase && len(bytes.Trim(rest, "0123456789")) == 0
	}
	return len(rest) > 0 && len(bytes.TrimFunc(scheme, isLetter)) == 0 &&
		(bytes.HasPrefix(rest, []byte("//")) || bytes.EqualFold(scheme, []byte("urn")))
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
