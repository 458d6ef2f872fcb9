package outlook

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
)

// An entry is a stream of a compound file, or a storage that holds more entries.
type entry struct {
	*mscfb.File
	children []*entry
}

func openCompound(data []byte) (root *entry, err error) {
	compound, err := mscfb.New(bytes.NewReader(data))
	if e, ok := errors.AsType[mscfb.Error](err); ok && e.Typ() == mscfb.ErrPathLimit {
		return nil, errDeep
	} else if err != nil {
		return nil, errDamaged
	}
	// A storage is listed just before what it holds.
	parents := []*entry{{}}
	for _, file := range compound.File[1:] {
		depth := len(file.Path)
		if depth >= len(parents) {
			return nil, errDamaged
		}
		e := &entry{File: file}
		parents[depth].children = append(parents[depth].children, e)
		parents = append(parents[:depth+1], e)
	}
	return parents[0], nil
}

func (e *entry) child(name string) *entry {
	for _, child := range e.children {
		if strings.EqualFold(child.Name, name) {
			return child
		}
	}
	return nil
}

// read returns nil for a stream that is absent, or of which nothing can be read.
func (r *reader) read(stream *entry) []byte {
	if stream == nil {
		return nil
	}
	data := []byte{}
	// The claimed size is not trusted, and mscfb takes time by the square of one read's length.
	var chunk [512]byte
	for int64(len(data)) < stream.Size {
		n, err := stream.Read(chunk[:])
		if n == 0 || n > r.budget || err != nil && !errors.Is(err, io.EOF) {
			r.fail(errDamaged)
			return append([]byte(nil), data...)
		}
		r.budget -= n
		data = append(data, chunk[:n]...)
	}
	return data
}
