package document

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"example.com/urlbot/internal/table"
)

var separator = []byte("From ")

// IsMailbox reports whether a mail starts as those of an mbox file do.
func IsMailbox(head []byte) bool { return bytes.HasPrefix(bytes.TrimLeft(head, "\r\n"), separator) }

// skipPreamble skips blank lines, and the "From " line that a mailbox puts before a header.
func skipPreamble(text []byte) []byte {
	if text = bytes.TrimLeft(text, "\r\n"); IsMailbox(text) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

var startsField = table.Regexp(`^[\w-]+:`)

// SplitMailbox calls each with one mail at a time, and the number of its first line. It keeps no
// more of a mail than MaxSize and a line.
func SplitMailbox(r io.Reader, each func(mail []byte, line int) error) error {
	var mail []byte
	lines, first, number, startsLine := bufio.NewReaderSize(r, 64<<10), 1, 1, true
	for {
		line, err := lines.ReadSlice('\n')
		start, maySeparate := len(mail), startsLine && bytes.HasPrefix(line, separator) && len(bytes.TrimSpace(mail)) > 0
		if start <= MaxSize || maySeparate {
			mail = append(mail, line...)
		}
		if maySeparate {
			if next, _ := lines.Peek(80); startsField().Match(next) {
				if err := each(mail[:start], first); err != nil {
					return err
				}
				mail, first = bytes.Clone(mail[start:]), number
			}
		}
		if startsLine = err == nil; startsLine {
			number++
		} else if errors.Is(err, io.EOF) {
			return each(mail, first)
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

func (r *reader) mailbox(at place, data []byte) {
	if !IsMailbox(data) {
		r.mail(at, data)
		return
	}
	r.skip(at, SplitMailbox(bytes.NewReader(data), func(mail []byte, _ int) error {
		r.mail(at, mail)
		return r.ctx.Err()
	}))
}

// withLineFeeds mends text whose lines end in CR alone, which would all pass for one header.
func withLineFeeds(text []byte) []byte {
	if bytes.IndexByte(text, '\n') >= 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}
