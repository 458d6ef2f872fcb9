package format

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/core/rules"
	"example.com/urlbot/internal/core/secret"
)

const somethingHidden = "Something was hidden. On the command line, --reveal prints it."

// Decoded lays out the answer to decode.
func Decoded(d core.Decoded) Answer {
	a := Answer{title: "Decoded once"}
	if d.Error != "" {
		a.title = "Not decoded"
	}
	a.add(result, "", d.Text)
	a.gap()
	a.problem(d.Error)
	if d.PlusAsSpace != "" {
		a.remark(rules.Note, "In a query, where + is a space: "+d.PlusAsSpace)
	}
	if d.ReadingOnly {
		a.remark(rules.Note, "Only for reading: decoding changed the structure, so this is not the same URL.")
	}
	a.findings(d.Findings)
	if d.Hidden {
		a.remark(rules.Note, somethingHidden)
	}
	return a
}

// Cleaned lays out the answer to clean, the only one that may hold a usable link.
func Cleaned(c core.Cleaned) Answer {
	a := Answer{title: "Cleaned", verdict: c.Verdict}
	switch {
	case c.URL == "":
		a.title = "Not cleaned"
	case len(c.Wrappers)+len(c.Params) == 0:
		a.title = "Nothing to remove"
	}
	if c.Verdict.Rank() > 0 {
		a.title = verdictTitle(c.Verdict) + " · " + a.title
	}
	a.title += openedNothing

	kind := liveLink
	if c.Verdict == core.Danger || c.Hidden || rules.Secret.IsIn(c.Findings) {
		kind = result
	}
	a.exact(kind, c.URL)
	a.gap()
	a.problem(c.Error)
	a.findings(c.Findings)
	if c.Hidden {
		a.remark(rules.Note, somethingHidden)
	}
	a.field("Unwrapped", strings.Join(c.Wrappers, " → "))
	a.field("Removed", secret.Shorten(strings.Join(c.Params, ", ")))
	return a
}

// Comparison lays out the answer to compare.
func Comparison(c core.Comparison) Answer {
	a := Answer{title: likeness(&c)}
	a.findings(c.Findings)
	a.gap()
	if r := c.RedirectURI; r != nil {
		a.title = "The redirect_uri in A does not match B"
		if r.Identical {
			a.title = "The redirect_uri in A matches B, byte for byte"
		}
		a.remark("", "A's redirect_uri against B:")
		a.comparison(r)
		a.gap()
		a.remark("", "All of A against B: "+strings.ToLower(likeness(&c))+".")
		return a
	}
	a.comparison(&c)
	return a
}

func likeness(c *core.Comparison) string {
	switch {
	case c.Identical:
		return "Identical, byte for byte"
	case c.Error != "":
		return "Not identical, and not both are URLs"
	case c.Equivalent:
		return "The same once normalised, but not byte for byte"
	case c.SameOrigin:
		return "Different URLs of the same origin"
	case c.SameSite:
		return "Different origins of the same site"
	default:
		return "Different sites"
	}
}

func (a *Answer) comparison(c *core.Comparison) {
	a.field("A", c.A)
	a.field("B", c.B)
	a.problem(c.Error)
	if c.Identical {
		return
	}
	a.gap()
	bytewise := "no"
	if c.FirstDifference != nil {
		bytewise += ", from character " + strconv.Itoa(*c.FirstDifference+1)
	}
	a.add(verbatim, "", "Same bytes       "+bytewise)
	if c.Error == "" {
		a.add(verbatim, "", "Same normalised  "+yesNo(c.Equivalent))
		a.add(verbatim, "", "Same origin      "+yesNo(c.SameOrigin))
		a.add(verbatim, "", "Same site        "+yesNo(c.SameSite))
	}
	a.gap()
	for _, d := range c.Differences {
		if d.Hidden {
			a.remark(rules.Note, d.Part+" differs, hidden")
			continue
		}
		a.remark(rules.Note, d.Part+" differs")
		a.field("  A", cmp.Or(d.A, "(none)"))
		a.field("  B", cmp.Or(d.B, "(none)"))
	}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
