package pdf

import (
	"bytes"
	"encoding/hex"
	"strconv"
	"strings"
)

// This file reads PDF syntax only as PDFium writes it: no comments, no object
// streams, few escapes, and the right length on every stream.

type (
	name      string
	dict      map[name]any
	stream    []byte
	reference int
	// objects holds the source of each object, by number. Parsed, they could take far more memory.
	objects map[reference][]byte
)

const (
	maxDepth = 100  // PDFium itself stops at 64
	maxKeys  = 1000 // far more than an action has
)

func parse(data []byte) objects {
	all := objects{}
	for {
		before, body, ok := bytes.Cut(data, []byte(" 0 obj\r\n"))
		if !ok {
			return all
		}
		number, _ := strconv.Atoi(string(before[bytes.LastIndexByte(before, '\n')+1:]))
		p := parser{rest: body}
		p.value(0)
		all[reference(number)], data = body[:len(body)-len(p.rest)], p.rest
	}
}

// object parses an object, and calls visit, if not nil, for each dictionary in it.
func (all objects) object(number reference, visit func(dict)) any {
	p := parser{all[number], visit}
	return p.value(0)
}

func (all objects) resolve(v any) any {
	if number, ok := v.(reference); ok {
		return all.object(number, nil)
	}
	return v
}

type parser struct {
	rest  []byte
	visit func(dict)
}

// value reads one value. Arrays are only walked, and come back as nil.
func (p *parser) value(depth int) any {
	switch {
	case depth > maxDepth:
		p.rest = nil
	case p.skip("<<"):
		return p.dict(depth)
	case p.skip("["):
		for !p.skip("]") && len(p.rest) > 0 {
			p.value(depth + 1)
		}
	case p.skip("("):
		return p.literal()
	case p.skip("<"):
		var digits []byte
		digits, p.rest, _ = bytes.Cut(p.rest, []byte(">"))
		s, _ := hex.AppendDecode(nil, digits)
		return string(s)
	case p.skip("/"):
		return name(p.word())
	case len(p.rest) > 0:
		word := p.word()
		if len(word) == 0 {
			p.rest = p.rest[1:] // a stray delimiter
		} else if n, err := strconv.Atoi(string(word)); err == nil {
			if p.skip("0 R") {
				return reference(n)
			}
			return n
		}
	}
	return nil
}

// dict reads a dictionary, or the stream that it heads.
func (p *parser) dict(depth int) any {
	d := dict{}
	for !p.skip(">>") && len(p.rest) > 0 {
		key, _ := p.value(depth + 1).(name)
		// The keys of an action are short, so padding cannot push them out.
		if v := p.value(depth + 1); len(d) < maxKeys || len(key) <= 3 || key == "Length" {
			d[key] = v
		}
	}
	if p.visit != nil {
		p.visit(d)
	}
	if n, ok := d["Length"].(int); ok && n >= 0 && p.skip("stream\r\n") {
		data := p.rest[:min(n, len(p.rest))]
		p.rest = p.rest[len(data):]
		return stream(data)
	}
	return d
}

func (p *parser) literal() string {
	var s strings.Builder
	for escaped := false; len(p.rest) > 0; {
		c := p.rest[0]
		p.rest = p.rest[1:]
		switch {
		case escaped && c == 'n':
			c = '\n'
		case escaped && c == 'r':
			c = '\r'
		case !escaped && c == ')':
			return s.String()
		}
		if escaped = !escaped && c == '\\'; !escaped {
			s.WriteByte(c)
		}
	}
	return s.String()
}

func (p *parser) word() (word []byte) {
	end := bytes.IndexAny(p.rest, " \r\n/()<>[]")
	if end < 0 {
		end = len(p.rest)
	}
	word, p.rest = p.rest[:end], p.rest[end:]
	return word
}

// skip passes over spaces, and over token if that comes next.
func (p *parser) skip(token string) (ok bool) {
	p.rest, ok = bytes.CutPrefix(bytes.TrimLeft(p.rest, " \r\n"), []byte(token))
	return ok
}
