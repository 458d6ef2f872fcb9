package extract

import (
	"sort"

	"example.com/urlbot/internal/core/weburl"
)

// An edit says that the bytes from of one text became the bytes to of the next.
type edit struct{ from, to weburl.Span }

// edits are all the changes of one rewriting step, in order.
type edits []edit

// source returns the bytes of the old text that produced s.
func (es edits) source(s weburl.Span) weburl.Span {
	start := es.sourceOfByte(s.Start).Start
	if s.End <= s.Start {
		return weburl.Span{Start: start, End: start}
	}
	return weburl.Span{Start: start, End: es.sourceOfByte(s.End - 1).End}
}

func (es edits) sourceOfByte(at int) weburl.Span {
	i := es.firstAfter(at)
	if i < len(es) && es[i].to.Start <= at {
		return es[i].from
	}
	if i > 0 {
		at += es[i-1].from.End - es[i-1].to.End
	}
	return weburl.Span{Start: at, End: at + 1}
}

// firstAfter returns the index of the first edit whose result ends after the given position.
func (es edits) firstAfter(at int) int {
	return sort.Search(len(es), func(i int) bool { return es[i].to.End > at })
}

// within returns the edits that produced s, with positions counted from its start and its source's.
func (es edits) within(s weburl.Span) edits {
	origin := es.source(s).Start
	var inside edits
	for _, e := range es[es.firstAfter(s.Start):] {
		if e.to.Start >= s.End {
			break
		}
		inside = append(inside, edit{
			from: weburl.Span{Start: e.from.Start - origin, End: e.from.End - origin},
			to:   weburl.Span{Start: e.to.Start - s.Start, End: e.to.End - s.Start},
		})
	}
	return inside
}

// A rewriter changes a text from left to right. It allocates nothing until the first change.
type rewriter struct {
	in    string
	done  int // bytes of in that are accounted for in out
	out   []byte
	edits edits
}

func (w *rewriter) replace(start, end int, with string) {
	if w.out == nil {
		w.out = make([]byte, 0, len(w.in)+len(with))
	}
	w.out = append(w.out, w.in[w.done:start]...)
	w.edits = append(w.edits, edit{
		from: weburl.Span{Start: start, End: end},
		to:   weburl.Span{Start: len(w.out), End: len(w.out) + len(with)},
	})
	w.out = append(w.out, with...)
	w.done = end
}

func (w *rewriter) result() (string, edits) {
	if w.edits == nil {
		return w.in, nil
	}
	return string(append(w.out, w.in[w.done:]...)), w.edits
}

// replaceAll replaces each spelling that read knows. read returns the meaning and the length of
// the spelling that begins its argument, or 0; it is only asked where the byte lead stands.
func replaceAll(s string, lead byte, read func(string) (string, int)) (string, edits) {
	w := rewriter{in: s}
	for i := indexFrom(s, 0, lead); i < len(s); i = indexFrom(s, i, lead) {
		meaning, n := read(s[i:])
		if n > 0 {
			w.replace(i, i+n, meaning)
		}
		i += max(n, 1)
	}
	return w.result()
}
