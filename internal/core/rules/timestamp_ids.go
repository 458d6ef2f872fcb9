package rules

import (
	"math/big"
	"strconv"
	"strings"
	"time"

	"example.com/urlbot/internal/ascii"
)

// The lengths of the IDs that can be told on any site.
const (
	objectIDLength = 24
	ulidLength     = 26
	ksuidLength    = 27
	uuidLength     = 36
)

// idStamp reads the time of the first ID among the words of a path segment or a value.
func idStamp(text string) stamp {
	for len(text) >= objectIDLength {
		if st := uuidStamp(text); st.says != "" {
			return st
		}
		n := 0
		for n < len(text) && ascii.IsAlnum(text[n]) {
			n++
		}
		if st := wordStamp(text[:n]); st.says != "" {
			return st
		}
		text = text[min(n+1, len(text)):]
	}
	return stamp{}
}

func consistsOf(text, alphabet string) bool { return strings.Trim(text, alphabet) == "" }

const (
	decimalDigits = "0123456789"
	hexDigits     = decimalDigits + "abcdef"
	crockford     = decimalDigits + "ABCDEFGHJKMNPQRSTVWXYZ"
)

// uuidStamp reads a UUID of version 1, 6 or 7 at the start of text.
func uuidStamp(text string) stamp {
	if len(text) < uuidLength || text[8] != '-' || text[13] != '-' || text[18] != '-' || text[23] != '-' {
		return stamp{}
	}
	id := strings.ToLower(text[:uuidLength])
	if !consistsOf(id, hexDigits+"-") || !consistsOf(id[19:20], "89ab") { // the standard's variant
		return stamp{}
	}
	first, second, third := id[:8], id[9:13], id[15:18]
	gregorian := func(digits string) time.Time {
		const secondsBefore1970 = 12219292800
		return time.Unix(number(digits, 16)/1e7-secondsBefore1970, 0)
	}
	switch id[14] {
	case '1':
		return stamp{"A version 1 UUID in it was made at", gregorian(third + second + first), 1995}
	case '6':
		return stamp{"A version 6 UUID in it was made at", gregorian(first + second + third), 2015}
	case '7':
		return stamp{"A version 7 UUID in it was made at", time.UnixMilli(number(first+second, 16)), 2015}
	}
	return stamp{}
}

// wordStamp reads the IDs that are only a run of letters and digits, and so may be chance.
func wordStamp(word string) stamp {
	if len(word) < objectIDLength || len(word) > ksuidLength || consistsOf(word, decimalDigits) {
		return stamp{}
	}
	switch {
	case len(word) == objectIDLength && consistsOf(word, hexDigits):
		return stamp{"An ID in it looks like a MongoDB ObjectId made at", time.Unix(number(word[:8], 16), 0), 2009}
	case len(word) == ulidLength && consistsOf(strings.ToUpper(word), crockford):
		var ms int64
		for _, c := range strings.ToUpper(word[:10]) {
			ms = ms<<5 | int64(strings.IndexRune(crockford, c))
		}
		return stamp{"An ID in it looks like a ULID made at", time.UnixMilli(ms), 2016}
	case len(word) == ksuidLength && word != strings.ToLower(word) && word != strings.ToUpper(word):
		return stamp{"An ID in it looks like a KSUID made at", ksuidTime(word), 2017}
	}
	return stamp{}
}

// ksuidTime reads the first four of a KSUID's twenty bytes.
func ksuidTime(word string) time.Time {
	const epoch, randomBits = 1400000000, 128
	// math/big puts the lower-case letters first; a KSUID puts them last.
	swapped := strings.Map(func(r rune) rune {
		if r > '9' {
			return r ^ 0x20
		}
		return r
	}, word)
	n, _ := new(big.Int).SetString(swapped, 62)
	return time.Unix(n.Rsh(n, randomBits).Int64()+epoch, 0)
}

// number returns 0 for what is no number, which gives a time too early to be plausible.
func number(digits string, base int) int64 {
	if digits == "" || !ascii.IsAlnum(digits[0]) {
		return 0
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		return 0
	}
	return n
}
