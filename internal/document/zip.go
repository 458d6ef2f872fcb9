package document

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/urlbot/internal/document/office"
)

const (
	maxUnpacked     = 200 << 20
	maxUnpackedText = 25 << 20 // searching it takes several times its size
)

var (
	errTooLarge    = errors.New("it unpacks to more than the limit of 200 MiB")
	errTooMuchText = errors.New("it unpacks to more than the limit of 25 MiB of text")
	errLocked      = errors.New("it is locked with a password")
)

// zip reads an archive or an office file. The library holds each entry to the size that it
// declares, so a bomb is known before anything is unpacked.
func (r *reader) zip(at place, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written
		return errDamaged
	}
	entries := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, "/") && f.UncompressedSize64 == 0 })
	names, size := make([]string, len(entries)), 0
	for i, f := range entries {
		names[i], size = f.Name, size+int(min(f.UncompressedSize64, maxUnpacked+1))
	}
	switch {
	case len(entries) > maxFiles:
		return errTooManyFiles
	case r.unpacked+size > maxUnpacked:
		return errTooLarge
	}
	if r.unpacked += size; office.Is(names) {
		return r.office(at, entries)
	}
	for _, f := range entries {
		data, err := unpack(f)
		switch {
		case err != nil: // its name is still judged
			r.list(f.Name, int(f.UncompressedSize64))
			r.skip(at.in(f.Name), err)
		case !isFinderData(path.Base(f.Name), data):
			r.file(at, content{name: f.Name, data: data})
		}
	}
	return nil
}

// isFinderData knows the resource forks and folder settings that macOS puts in an archive.
func isFinderData(name string, data []byte) bool {
	return name == ".DS_Store" || strings.HasPrefix(name, "._") && bytes.HasPrefix(data, []byte("\x00\x05\x16\x07")) && !holdsMarkup(string(data))
}

func unpack(f *zip.File) ([]byte, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errLocked
	}
	entry, err := f.Open()
	if err != nil {
		return nil, errors.New("it is damaged, or packed in a way that urlbot does not read")
	}
	defer entry.Close()
	data := make([]byte, f.UncompressedSize64+1) // one more, to reach the checksum
	n, err := io.ReadFull(entry, data)
	if n != len(data)-1 || !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, errDamaged
	}
	return data[:n], nil
}

func (r *reader) office(at place, entries []*zip.File) error {
	var parts []office.Part
	markup := 0
	for _, f := range entries {
		if strings.HasSuffix(f.Name, ".xml") {
			markup += int(f.UncompressedSize64)
		}
		if markup > 2*maxUnpackedText { // at least half of it is tags
			r.skip(at, errTooMuchText)
			break
		}
		data, err := unpack(f)
		r.skip(at, err)
		parts = append(parts, office.Part{Name: f.Name, Data: data})
	}
	items, files, err := office.Read(parts)
	var labels []string // of the paragraph that is to come
	for _, item := range items {
		if r.unpackedText += len(item.Text) + len(item.Href); r.unpackedText > maxUnpackedText {
			return errTooMuchText
		}
		if item.Href != "" {
			r.link(at.in(item.Where), item.Href, item.Text)
			labels = append(labels, item.Text)
		} else {
			r.prose(at.in(item.Where), withoutLabels(item.Text, labels))
			labels = nil
		}
	}
	for _, f := range files {
		// Office keeps a drawing of each embedded object and of much clip art.
		if ending := strings.ToLower(path.Ext(f.Name)); ending != ".emf" && ending != ".wmf" {
			r.file(at, content{name: path.Base(f.Name), data: f.Data, isInline: true})
		}
	}
	return err
}
