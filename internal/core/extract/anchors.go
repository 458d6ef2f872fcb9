package extract

import "unicode/utf8"

// An anchor is a byte that is worth a closer look when it stands between certain others. Every
// link holds one: the colon after its scheme, a dot in its host, the "=" of a connection string.
type anchor struct{ before, at, after string } // "" is any byte, and "\xff" any beyond ASCII

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

var anchors = [...]anchor{
	{at: ":", after: `/\[])}_`},                 // "://", in any spelling
	{before: letters + " ", at: ":"},            // "mailto:", "localhost:80"
	{at: "/", after: "/"},                       // "hxxp//"
	{at: "_", after: "_"},                       // "hxxp__"
	{at: "%", after: "23"},                      // "https%3A"
	{at: ".", after: letters + "-_]>" + "\xff"}, // a host
	{at: "[({", after: ". ,dDpP"},               // "[.]", "(dot)", "[punkt]"
	{at: `\`, after: `.\`},                      // "\.", or a network path
	{before: "0123456789]", at: "/"},            // an IP address with a path
	{at: "=@"},                                  // an attribute, a connection string or a login
	{before: "a", at: "H"},                      // "http" in base64
	{at: "6", after: "8"},                       // "http" in hex
}

// anchorBits has a bit for each anchor, set under each byte that suits it, so that one AND tests
// them all.
var anchorBits = func() (bits struct{ before, at, after [256]uint16 }) {
	mark := func(table *[256]uint16, set string, bit uint16) {
		for i := range len(set) {
			table[set[i]] |= bit
		}
		for c := range table {
			if set == "" || c >= utf8.RuneSelf && set[len(set)-1] == 0xff {
				table[c] |= bit
			}
		}
	}
	for i, a := range anchors {
		mark(&bits.before, a.before, 1<<i)
		mark(&bits.at, a.at, 1<<i)
		mark(&bits.after, a.after, 1<<i)
	}
	return bits
}()

// nextAnchor returns the position of the first anchor at or after i, or len(s).
func nextAnchor(s string, i int) int {
	bits := &anchorBits
	for ; i < len(s); i++ {
		if at := bits.at[s[i]]; at != 0 && at&bits.before[byteAt(s, i-1)]&bits.after[byteAt(s, i+1)] != 0 {
			return i
		}
	}
	return len(s)
}
