package office

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A walker reads one part. The formats name their paragraphs, runs and links alike and embed
// each other's markup, so one walker serves them all.
type walker struct {
	*reader
	name, where  string
	openDocument bool

	depth    int
	chars    []byte // since the last tag
	spans    []span
	fields   []openField
	run      span // DrawingML repeats a link on every run of its label
	inRun    bool // whether the current run is one of those
	numbered int  // sheets or slides
	sheet
}

// A span is an open element that gathers text.
type span struct {
	kind  spanKind
	depth int
	href  string
	text  []byte
}

type spanKind int

const (
	line spanKind = iota
	sharedLine
	cellLine
	anchor
	shape // an anchor, if a link turns up in its properties
)

func (r *reader) walk(name string, data []byte) {
	w := walker{reader: r, name: name, where: r.places[name], sheet: sheet{cells: map[position]value{}, filled: map[string]formula{}}}
	for token := range r.tokens(data) {
		switch token := token.(type) {
		case xml.CharData:
			w.chars = append(w.chars, token...)
		case xml.StartElement:
			w.takeChars("")
			w.depth++
			w.start(token)
			w.attributes(token)
		case xml.EndElement:
			w.takeChars(token.Name.Local)
			w.depth--
			w.closeSpans(w.depth)
		}
	}
	w.takeChars("t")
	for len(w.fields) > 0 {
		w.endField()
	}
	w.closeSpans(math.MinInt)
	w.endRun()
	w.evaluateFormulas()
}

func (w *walker) start(e xml.StartElement) {
	switch name := e.Name.Local; name {
	case "document-content", "document-styles":
		w.openDocument = w.openDocument || w.depth == 1
	case "p", "h", "comment":
		w.endRun()
		w.open(line, "")
	case "si":
		w.open(sharedLine, "")
	case "c":
		w.cell = cell{at: positionOf(attr(e, "r")), kind: attr(e, "t")}
		w.open(cellLine, "")
	case "f":
		w.cell.hasFormula, w.cell.fill = true, attr(e, "si")
	case "r", "fld":
		w.inRun = false
	case "tab", "ptab", "s":
		w.write(" ")
	case "br", "cr", "line-break", "rPh":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	case "sp", "pic", "cxnSp", "wsp":
		w.open(shape, "")
	case "hyperlink":
		w.hyperlink(e)
	case "hlinkClick":
		w.click(e)
	case "a":
		w.open(anchor, outside(attr(e, "href")))
	case "fldSimple":
		w.open(anchor, w.fieldLink(attr(e, "instr")))
	case "fldChar":
		w.fieldChar(attr(e, "fldCharType"))
	case "sheet", "sldId":
		w.numbered++
		if rel := w.relation(e); rel != nil {
			w.places[rel.target] = fmt.Sprint(strings.Replace(name, "sldId", "slide", 1), " ", w.numbered)
		}
	case "ddeLink":
		w.add(Item{Where: "DDE link", Href: attr(e, "ddeService")})
		w.add(Item{Where: "DDE link", Text: attr(e, "ddeTopic")})
	case "webPr":
		w.add(Item{Where: "web query", Href: attr(e, "url")})
	}
}

// attributes reads those that mean the same on any element.
func (w *walker) attributes(e xml.StartElement) {
	for _, a := range e.Attr {
		if a.Name.Space == "xmlns" {
			continue
		}
		switch a.Name.Local {
		case "href", "src": // VML and OpenDocument need no relation
			if e.Name.Local != "a" && (hasAddress(a.Value) || strings.Contains(a.Value, ":")) {
				w.add(Item{Where: w.where, Href: a.Value})
			}
		case "descr", "alt", "tooltip", "connection":
			w.aside(a.Value)
		case "formula":
			w.addFormula(a.Value)
		}
	}
}

// takeChars uses the characters before a tag, which ends the named element or starts another.
func (w *walker) takeChars(element string) {
	if len(w.chars) == 0 {
		return
	}
	text := string(w.chars)
	w.chars = w.chars[:0]
	switch element {
	case "t", "text":
		w.write(text)
	case "delText": // apart, or it would spoil the address that is shown
		w.add(Item{Where: w.where, Text: text})
	case "instrText":
		if !w.writeCode(text) {
			w.write(text)
		}
	case "v":
		w.cell.value = text
		if !slices.ContainsFunc(w.spans, func(s span) bool { return s.kind == cellLine }) { // a chart's
			w.aside(text)
		}
	case "f", "definedName":
		w.addFormula(text)
	case "oddHeader", "evenHeader", "firstHeader", "oddFooter", "evenFooter", "firstFooter":
		w.add(Item{Where: w.where, Text: headerText(text)})
	case "HyperlinkBase":
		w.add(Item{Where: "hyperlink base", Href: text})
	default:
		if w.openDocument && len(w.spans) > 0 {
			w.write(text)
		} else {
			w.aside(text)
		}
	}
}

// aside keeps text from outside the running text, if it has an address in it.
func (w *walker) aside(text string) {
	if hasAddress(text) && !strings.HasPrefix(w.name, "docprops/") {
		w.add(Item{Where: w.where, Text: text})
	}
}

// write adds running text to the innermost line, and to the label of every link around it.
func (w *walker) write(text string) {
	inLine := false
	for i := range slices.Backward(w.spans) {
		if s := &w.spans[i]; s.href != "" || s.kind < anchor && !inLine {
			s.text = w.extend(s.text, text)
			inLine = inLine || s.kind < anchor
		}
	}
	if !inLine {
		w.add(Item{Where: w.where, Text: text})
	}
	if w.inRun {
		w.run.text = append(w.run.text, text...)
	} else {
		w.endRun()
	}
	w.writeResult(text)
}

func (w *walker) extend(gathered []byte, text string) []byte {
	if !w.afford(len(text)) {
		return gathered
	}
	return append(gathered, text...)
}

func (w *walker) open(kind spanKind, href string) {
	if len(w.spans) == maxDepth {
		w.fail(errDeep)
		w.link(href, "")
		return
	}
	w.spans = append(w.spans, span{kind: kind, depth: w.depth, href: href})
}

// closeSpans closes those that are deeper than depth.
func (w *walker) closeSpans(depth int) {
	for len(w.spans) > 0 && w.spans[len(w.spans)-1].depth > depth {
		s := w.spans[len(w.spans)-1]
		w.spans = w.spans[:len(w.spans)-1]
		switch text := string(s.text); s.kind {
		case line:
			w.endRun()
			w.add(Item{Where: w.where, Text: text})
			w.separateLabels()
		case sharedLine:
			w.shared = append(w.shared, sharedString{text: unescape(text)})
		case cellLine:
			w.endCell(unescape(text))
		case anchor, shape:
			w.link(s.href, text)
		}
	}
}

// separateLabels keeps the paragraphs of one label from running together.
func (w *walker) separateLabels() {
	for i := range w.spans {
		if s := &w.spans[i]; s.href != "" {
			s.text = append(s.text, '\n')
		}
	}
}

func (w *walker) link(href, label string) {
	if href != "" {
		w.add(Item{Where: w.where, Text: label, Href: href})
	}
}

// relation returns the one that an element's r:id names, if any.
func (w *walker) relation(e xml.StartElement) *relation {
	for _, a := range e.Attr {
		if a.Name.Local == "id" && a.Name.Space != "" && w.afford(len(w.name)) {
			return w.relations[reference{w.name, a.Value}]
		}
	}
	return nil
}

// target returns where a linking element leads, if that is out of the file.
func (w *walker) target(e xml.StartElement) string {
	rel := w.relation(e)
	if rel == nil || !rel.external || !w.afford(len(rel.target)) {
		return ""
	}
	rel.used = rel.kind == "hyperlink" // any other kind is also reported as what it is
	if fragment := cmp.Or(attr(e, "anchor"), attr(e, "location")); fragment != "" {
		return rel.target + "#" + fragment
	}
	return rel.target
}

// hyperlink reads Word's, which is around its label, or Excel's, which names a cell.
func (w *walker) hyperlink(e xml.StartElement) {
	if ref, _, _ := strings.Cut(attr(e, "ref"), ":"); ref != "" {
		w.link(w.target(e), cmp.Or(w.cells[positionOf(ref)].text, attr(e, "display")))
	} else {
		w.open(anchor, w.target(e))
	}
}

// click reads DrawingML's link, which is among the properties of a shape or of a run.
func (w *walker) click(e xml.StartElement) {
	href := w.target(e)
	if n := len(w.spans); n > 0 && w.spans[n-1].kind == shape && w.spans[n-1].href == "" {
		w.spans[n-1].href = href
		return
	}
	if href != w.run.href {
		w.endRun()
	}
	w.run.href, w.inRun = href, true
}

func (w *walker) endRun() {
	w.link(w.run.href, string(w.run.text))
	w.run, w.inRun = span{}, false
}

// outside returns href, unless it is a place in the same file.
func outside(href string) string {
	if strings.HasPrefix(href, "#") {
		return ""
	}
	return href
}
