package extract

import (
	"slices"
	"unicode/utf8"

	"example.com/urlbot/internal/ascii"
)

// An anchor is a byte that is worth a closer look when it stands among certain others.
type anchor struct{ before, at, after, then string } // "" is any byte, and "\xff" any beyond ASCII

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
	marks   = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\x7f\xff"
)

// Every link in plain text holds one of these.
var linkAnchors = []anchor{
	{at: ":", after: `/\[])}_`},                                       // "://", in any spelling
	{before: letters + " ", at: ":", after: letters + digits + marks}, // "mailto:", "localhost:80"
	{before: letters + " ", at: ":", after: " ", then: "/"},           // "http: //"
	{at: "/_", after: "/_"},                                           // "hxxp//", "hxxp__"
	{at: "%", after: "23", then: "5Aa"},                               // "https%3A"
	{at: ".", after: letters + "-_]>" + "\xff"},                       // a host
	{at: `[({\`, after: `. ,dDpP\:`},                                  // "[.]", "(dot)", "\.", a network path
	{before: digits + "]", at: "/"},                                   // an IP address with a path
	{at: "@"},                                                         // a login
	{at: "H6", after: "Rh8", then: "047"},                             // "http" in base64 or hex
}

// A connection string holds one of these. Without them, the pairs of a line are a log's.
var connectionSigns = []anchor{
	{at: ";"},
	{before: "sSpP", at: "sSwW", after: "wWdD"},   // "password", "pwd"
	{before: "d", at: "b", after: "n", then: "a"}, // "dbname"
}

// Markup holds one of these, and may hide the anchors of its links.
var markupSigns = []anchor{
	{at: "<", after: letters},
	{at: "]", after: "("},
	{at: "=", after: "3", then: "D"}, // quoted-printable
}

var (
	anchors         = newAnchorTable(linkAnchors, []anchor{{at: ".", after: digits}}) // which only defanging makes a link
	anchorsAndSigns = newAnchorTable(linkAnchors, connectionSigns, markupSigns)
)

// An anchorTable tests 16 anchors at once, by the shift-or method. The entry for a byte has four
// lanes, one for each place of an anchor, in which a clear bit says that the byte suits that anchor.
type anchorTable [256]uint64

const laneBits = 16

func newAnchorTable(lists ...[]anchor) *anchorTable {
	var table anchorTable
	for i, a := range slices.Concat(lists...) {
		for lane, set := range [...]string{a.before, a.at, a.after, a.then} {
			bit := uint64(1) << (lane*laneBits + i)
			for _, c := range []byte(set) {
				table[c] |= bit
			}
			from := len(table)
			if set == "" {
				from = 0
			} else if set[len(set)-1] == 0xff {
				from = utf8.RuneSelf
			}
			for c := from; c < len(table); c++ {
				table[c] |= bit
			}
		}
	}
	for c := range table {
		table[c] = ^table[c]
	}
	return &table
}

// next returns the position of the first anchor at or after i, or len(s).
func (t *anchorTable) next(s string, i int) int {
	const noMatch = (1<<laneBits - 1) << (3 * laneBits) // the last lane, with no bit clear
	state := 1<<64 - 1<<laneBits | t[ascii.At(s, i-1)]
	for n, c := range []byte(s[min(i, len(s)):]) {
		if state = state<<laneBits | t[c]; state < noMatch {
			return i + n - 2
		}
	}
	for at := len(s) - 2; at < len(s); at++ {
		if state = state<<laneBits | t[0]; state < noMatch {
			return at
		}
	}
	return len(s)
}
