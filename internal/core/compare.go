package core

import (
	"strings"
	"unicode/utf8"

	"example.com/urlbot/internal/core/extract"
	"example.com/urlbot/internal/core/redact"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/weburl"
)

// A Comparison says how alike two URLs are.
type Comparison struct {
	A               string          `json:"a"`
	B               string          `json:"b"`
	Identical       bool            `json:"identical"`                  // byte for byte, as OAuth demands
	FirstDifference *int            `json:"first_difference,omitempty"` // characters that A and B share before it
	Equivalent      bool            `json:"equivalent"`                 // the same once normalised
	SameOrigin      bool            `json:"same_origin"`
	SameSite        bool            `json:"same_site"`
	Differences     []Difference    `json:"differences,omitempty"`
	RedirectURI     *Comparison     `json:"redirect_uri,omitempty"` // A's redirect_uri against B
	Error           string          `json:"error,omitempty"`        // one of them does not parse
	Findings        []rules.Finding `json:"findings,omitempty"`     // those above a note, of either
}

// A Difference is one part in which two URLs differ.
type Difference struct {
	Part   string `json:"part"` // "host", "path", "param next"…
	A      string `json:"a"`
	B      string `json:"b"`
	Hidden bool   `json:"hidden,omitempty"` // they differ in a secret
}

// Compare says how alike two URLs are. If a holds a redirect_uri, that is compared with b too.
func (c *Checker) Compare(a, b string) Comparison {
	reader := c.newReader("")
	x, y := reader.readOperand(a), reader.readOperand(b)
	result := compare(x, y)
	for _, side := range [...]struct {
		name string
		operand
	}{{"A", x}, {"B", y}} {
		link := c.describe(side.reading, nil)
		result.Findings = append(result.Findings, link.warnings()...)
		if link.URL == nil && result.Error == "" {
			result.Error = side.name + " does not parse: " + link.Error
		}
	}
	sortFindings(result.Findings)

	if x.shown.url != nil {
		if uri, _ := x.shown.url.Param("redirect_uri"); uri != "" {
			// Its own secrets take part in the comparison, if reading it alone hides them again.
			if whole, _ := x.url.Param("redirect_uri"); c.secrets.Redact(whole) == uri {
				uri = whole
			}
			result.RedirectURI = new(compare(reader.readOperand(uri), y))
		}
	}
	return result
}

// An operand is one side of a comparison.
type operand struct {
	typed string // with its secrets
	*reading
}

// readOperand trims nothing, as a final dot or space may be the very difference. Only a link that
// needs repair, or stands in markup, is taken as it is found.
func (rd *reader) readOperand(text string) operand {
	text = weburl.EscapeInvalid(text)
	link, count := onlyLinkIn(text)
	needsFinding := len(link.Repairs) > 0 && link.Raw == strings.TrimSpace(text) || !weburl.Split(weburl.Strip(text)).HasAuthority
	if count != 1 || !needsFinding {
		link = extract.Link{Raw: text, Text: text}
	}
	return operand{link.Raw, rd.readFound(&link)}
}

func compare(a, b operand) Comparison {
	result := Comparison{A: a.input, B: b.input, Identical: a.typed == b.typed}
	if !result.Identical {
		result.FirstDifference = new(firstDifference(a, b))
	}
	shownA, shownB := a.shown, b.shown
	if shownA.url == nil || shownB.url == nil {
		return result
	}

	x, y := a.url, b.url
	result.Equivalent = normalEscapes(x.Href) == normalEscapes(y.Href)
	result.SameOrigin = x.Origin != nil && y.Origin != nil && *x.Origin == *y.Origin
	result.SameSite = x.Scheme == y.Scheme && x.Host != nil && y.Host != nil && x.Host.Site() == y.Host.Site()
	if result.Equivalent {
		result.Differences = differences(writtenParts(a.text), writtenParts(b.text), writtenParts(shownA.text), writtenParts(shownB.text))
	} else {
		result.Differences = differences(parsedParts(x), parsedParts(y), parsedParts(shownA.url), parsedParts(shownB.url))
	}
	return result
}

// firstDifference counts in the redacted text. A difference inside a secret is put at the secret's
// start, so that the position tells nothing about it.
func firstDifference(a, b operand) int {
	x, y := a.input, b.input
	typedX, typedY := a.typed, b.typed
	shared := 0
	for {
		visible, afterX, hasSecret := strings.Cut(x, redact.Placeholder)
		n := commonPrefix(visible, y)
		shared += utf8.RuneCountInString(visible[:n])
		afterY, bothHidden := strings.CutPrefix(y[n:], redact.Placeholder)
		if n < len(visible) || !hasSecret || !bothHidden || n > len(typedX) || n > len(typedY) {
			return shared
		}
		// Both hide something here. It is the same if the typed texts agree up to what follows it.
		following, _, _ := strings.Cut(afterX, redact.Placeholder)
		typedX, typedY = typedX[n:], typedY[n:]
		length := len(typedX)
		if following != "" {
			length = strings.Index(typedX, following)
		}
		if length < 0 || !strings.HasPrefix(typedY, typedX[:length]) || !strings.HasPrefix(afterY, typedY[length:min(length+1, len(typedY))]) {
			return shared
		}
		shared += len(redact.Placeholder)
		x, y, typedX, typedY = afterX, afterY, typedX[length:], typedY[length:]
	}
}

// commonPrefix returns the length of the whole characters that a and b start with.
func commonPrefix(a, b string) int {
	for i, r := range a {
		if other, _ := utf8.DecodeRuneInString(b[min(i, len(b)):]); other != r {
			return i
		}
	}
	return len(a)
}
