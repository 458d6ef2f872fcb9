package blocklist

import (
	"bufio"
	"fmt"
	"hash/maphash"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Skipped counts the lines of a file that name no host or URL. It leaves their text out, as the
// wrong file may have been named.
type Skipped struct {
	File      string
	Count     int
	FirstLine int
}

func (s Skipped) String() string {
	return fmt.Sprintf("blocklist %s: skipped %d line(s) with no host or URL, first line %d", s.File, s.Count, s.FirstLine)
}

// Load reads the files. A file that cannot be read is an error; a bad line is only [List.Skipped].
func Load(paths ...string) (*List, error) {
	list := &List{}
	for _, path := range paths {
		f := file{path: path, skips: Skipped{File: path}}
		if err := f.read(); err != nil {
			return nil, fmt.Errorf("blocklist: %w", err)
		}
		list.files = append(list.files, f)
	}
	return list, nil
}

// Skipped returns a value for each file that had bad lines.
func (l *List) Skipped() []Skipped {
	var all []Skipped
	if l != nil {
		for _, f := range l.files {
			if f.skips.Count > 0 {
				all = append(all, f.skips)
			}
		}
	}
	return all
}

func (f *file) read() error {
	in, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer in.Close()

	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), math.MaxInt)
	var keys []string
	for number := 1; lines.Scan(); number++ {
		for line := range strings.SplitSeq(lines.Text(), "\r") {
			if line = withoutComment(line); line != "" {
				keys = appendKeys(keys[:0], line)
				f.add(keys, number)
			}
		}
	}
	slices.Sort(f.hashes)
	f.hashes = slices.Compact(f.hashes)
	return lines.Err()
}

func (f *file) add(keys []string, line int) {
	if len(keys) == 0 {
		if f.skips.Count++; f.skips.Count == 1 {
			f.skips.FirstLine = line
		}
		return
	}
	if len(f.hashes) == 0 && f.skips.Count == 1 {
		f.skips.Count = 0 // one line above the first entry is a title
	}
	for _, key := range keys {
		if !isLocalName(key) {
			f.hashes = append(f.hashes, maphash.String(seed, key))
		}
	}
}
