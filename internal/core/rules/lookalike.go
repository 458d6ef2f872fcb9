package rules

import (
	"fmt"
	"iter"

	"example.com/urlbot/internal/core/lookalike"
)

var lookalikeHost = &Rule{
	ID:       "lookalike",
	Severity: Danger,
	Doc:      "The host looks like a well-known or protected site: a homograph, a misspelling, or the same name under another suffix. A caution if the likeness may be chance.",
	Example:  "https://paypa1.com/",
	Run: func(s *Subject) {
		for e := range s.evidence(lookalike.Lookalike) {
			var seen string
			switch e.Trick {
			case lookalike.Homograph:
				seen = fmt.Sprintf("%q passes for %q by using %s", clip(e.Seen), e.Name, describeDouble(e))
			case lookalike.Misspelling:
				seen = fmt.Sprintf("%q is %q misspelt%s%s", e.Seen, e.Name, describeChange(e.Name, e.Seen), describeSigns(e))
			default:
				seen = fmt.Sprintf("%q is a well-known name under another domain%s", e.Seen, describeSigns(e))
				if e.Protected {
					seen = fmt.Sprintf("%q is your name under another domain", e.Seen)
				}
			}
			s.reportEvidence(e, "%s. %s", seen, adviseOn(e))
		}
	},
}

// evidence yields what the detector found of one kind.
func (s *Subject) evidence(kind lookalike.Kind) iter.Seq[*lookalike.Evidence] {
	return func(yield func(*lookalike.Evidence) bool) {
		for i := range s.Imitations {
			if e := &s.Imitations[i]; e.Kind() == kind && !yield(e) {
				return
			}
		}
	}
}

// reportEvidence reports a danger if the evidence is certain, and otherwise a caution.
func (s *Subject) reportEvidence(e *lookalike.Evidence, format string, args ...any) {
	f := s.Reportf(Host, format, args...)
	if f.Severity = Caution; e.Certain {
		f.Severity = Danger
	}
}

func adviseOn(e *lookalike.Evidence) string {
	site := clip(e.Site)
	switch {
	case e.Protected:
		return fmt.Sprintf("The site is %s, not your protected domain %s: do not sign in, and report it.", site, e.Home)
	case e.Certain:
		return fmt.Sprintf("The site is %s, not %s (%s): do not sign in or pay there.", site, e.Brand, e.Home)
	default:
		return fmt.Sprintf("%s is not a known domain of %s: if that is what you expected, go to %s yourself.", site, e.Brand, e.Home)
	}
}

// describeSigns names what else speaks against the host.
func describeSigns(e *lookalike.Evidence) string {
	signs := ""
	if e.Lure != "" {
		signs = fmt.Sprintf(", beside the word %q", e.Lure)
	}
	return signs + describePlace(e)
}

func describePlace(e *lookalike.Evidence) string {
	switch {
	case e.Platform != "":
		return fmt.Sprintf(", on %s, where anyone can take a name", e.Platform)
	case e.Suffix != "":
		return fmt.Sprintf(", under the cheap suffix %q", e.Suffix)
	default:
		return ""
	}
}

// differingStretch trims what a and b start and end with alike.
func differingStretch(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// describeChange names the difference between two ASCII spellings, if it lies in one short stretch.
func describeChange(name, seen string) string {
	name, seen = differingStretch(name, seen)
	switch {
	case len(name) > 3 || len(seen) > 4:
		return ""
	case name == "":
		return fmt.Sprintf(" (%q added)", seen)
	case seen == "":
		return fmt.Sprintf(" (%q left out)", name)
	default:
		return fmt.Sprintf(" (%q for %q)", seen, name)
	}
}

// describeDouble names a character: the Cyrillic "а" (U+0430) for "a".
func describeDouble(e *lookalike.Evidence) string {
	text := fmt.Sprintf(`"%c" (%U)`, e.Char, e.Char)
	if script := lookalike.ScriptName(e.Char); script != "" && script != "Latin" {
		text = "the " + script + " " + text
	}
	if e.Like != "" {
		text += fmt.Sprintf(" for %q", e.Like)
	}
	return text
}
