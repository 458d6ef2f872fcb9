// Package office finds the text and links in the parts of a Word, Excel, PowerPoint or
// OpenDocument file.
package office

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// A Part is one entry of the zip.
type Part struct {
	Name string
	Data []byte
}

// An Item is a line of text, or a link.
type Item struct {
	Where string // "", or words such as "slide 3" or "remote template"; never text from the file
	Text  string // a paragraph or cell with its runs joined, or the label of Href
	Href  string
}

const maxDepth = 20

var (
	errDamaged = errors.New("it is damaged")
	errDeep    = errors.New("it is nested too deeply")
	errRepeats = errors.New("it repeats too much text")
	errFormula = errors.New("a formula in it makes a link that cannot be worked out")
)

// Is reports whether a zip with these entries is an office file.
func Is(names []string) bool {
	has := func(want string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return key(name) == want })
	}
	return has("[content_types].xml") && (has("_rels/.rels") || has("word/document.xml") || has("xl/workbook.xml") || has("ppt/presentation.xml")) ||
		has("content.xml") && (has("mimetype") || has("meta-inf/manifest.xml"))
}

// Read returns the text and links of an office file, and the parts that are files in their own
// right: pictures, embedded objects, altChunks and macros. With an error, it returns what it
// could read.
func Read(parts []Part) (items []Item, files []Part, err error) {
	r := reader{budget: 1 << 20, roles: map[string]role{}, places: map[string]string{}, relations: map[reference]*relation{}}
	for _, part := range parts {
		r.budget += 8 * len(part.Data)
	}
	for _, part := range parts {
		if source, ok := sourceOf(key(part.Name)); ok {
			r.readRelations(source, part.Data)
		}
	}
	var markup []Part
	for _, part := range parts {
		switch role := r.roleOf(part); {
		case role == file:
			files = append(files, part)
		case role > furniture:
			markup = append(markup, part)
		}
	}
	slices.SortStableFunc(markup, func(a, b Part) int { return cmp.Compare(r.roleOf(b), r.roleOf(a)) })
	for _, part := range markup {
		r.walk(key(part.Name), part.Data)
	}
	for _, s := range r.shared {
		if !s.used {
			r.add(Item{Text: s.text})
		}
	}
	for _, rel := range r.external {
		if !rel.used {
			r.add(Item{Where: cmp.Or(purpose(rel.kind), r.places[rel.source]), Href: rel.target})
		}
	}
	return r.items, files, r.err
}

// A reader holds what the parts of one file share. Its maps go by [key].
type reader struct {
	roles     map[string]role
	places    map[string]string // each part's Item.Where
	relations map[reference]*relation
	external  []*relation
	shared    []sharedString

	// One long target or shared string can be referred to any number of times, so what is
	// made of them is counted.
	budget int

	items []Item
	err   error
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) afford(size int) bool {
	if size > r.budget {
		r.fail(errRepeats)
		return false
	}
	r.budget -= size
	return true
}

func (r *reader) add(item Item) {
	if !r.afford(len(item.Text) + len(item.Href)) {
		return
	}
	if item.Text = strings.TrimSpace(item.Text); item.Text != "" || item.Href != "" {
		r.items = append(r.items, item)
	}
}
