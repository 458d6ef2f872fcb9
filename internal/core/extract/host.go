package extract

import (
	"hash/maphash"
	"net/netip"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

const maxHostLength = 253

// A hostRun is a run of labels joined by dots, plain or defanged.
type hostRun struct {
	start, end int
	last       int // where the last label begins
	labels     int
	defanged   bool
}

// hostAt reads the host that begins at start.
func hostAt(s string, start int) hostRun {
	h := hostRun{start: start, end: start}
	for i, defanged := start, false; ; {
		end := labelEnd(s, i)
		if end == i {
			return h
		}
		h.last, h.end, h.defanged = i, end, h.defanged || defanged
		h.labels++
		if end == len(s) {
			return h
		}
		meaning, n := hostFangAt(s[end:])
		switch defanged = n > 0; {
		case meaning == "." || meaning == "-":
			i = end + n
		case s[end] == '.':
			i = end + 1
		default:
			return h
		}
	}
}

// labelEnd returns the end of the label at start. A label ends where Latin text meets a script
// that is written without spaces.
func labelEnd(s string, start int) int {
	if strings.HasPrefix(s[start:], "[www]") {
		return start + len("[www]")
	}
	i := ascii.Skip(s, start, isLabelByte)
	for i < len(s) && s[i] >= utf8.RuneSelf {
		r, n := utf8.DecodeRuneInString(s[i:])
		if !isLabelRune(r) || i > start && ascii.IsLetter(s[i-1]) && isUnspaced(r) {
			break
		}
		if i += n; isUnspaced(r) && ascii.IsLetter(byteAt(s, i)) {
			break
		}
		i = ascii.Skip(s, i, isLabelByte)
	}
	return i
}

// portEnd returns the end of the ":443" at i, or i.
func portEnd(s string, i int) int {
	digits := i + 1
	if strings.HasPrefix(s[i:], "[:]") {
		digits = i + len("[:]")
	} else if byteAt(s, i) != ':' {
		return i
	}
	if end := ascii.Skip(s, digits, ascii.IsDigit); end > digits && !ascii.IsLetter(byteAt(s, end)) {
		return end
	}
	return i
}

// name returns the host refanged.
func (h hostRun) name(s string) string {
	name := s[h.start:h.end]
	if h.defanged {
		name, _ = refangHost(name)
	}
	return name
}

func (h hostRun) isReal(s string) bool { return isRealHost(h.name(s)) }

// isRealHost reports whether host is an IPv4 address, localhost, or a name under a public or
// reserved suffix.
func isRealHost(host string) bool {
	return isIPv4(host) || strings.EqualFold(host, "localhost") || hasSuffix(host)
}

func isIPv4(host string) bool {
	if !ascii.IsDigit(byteAt(host, len(host)-1)) || strings.Count(host, ".") != 3 {
		return false
	}
	_, err := netip.ParseAddr(host)
	return err == nil
}

// isDisguisedIPv4 reports whether host is an address with a part in hex or octal. "3.14" is one to
// a browser too, but not to a reader.
func isDisguisedIPv4(host string) bool {
	dots := strings.Count(host, ".")
	if !ascii.IsDigit(byteAt(host, 0)) || dots == 0 || dots != 3 && !strings.ContainsAny(host, "xX") || len(host) > maxHostLength {
		return false
	}
	h := weburl.ParseHost(host)
	return h != nil && isIPv4(h.ASCII)
}

// hasSuffix reports whether a host of two labels or more ends in a public or reserved suffix.
func hasSuffix(host string) bool {
	host = strings.TrimSuffix(host, ".")
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 || len(host)-dot > maxHostLength {
		return false
	}
	tld := host[dot+1:]
	hash := maphash.String(tldSeed, tld)
	slot := &unlisted[hash%uint64(len(unlisted))]
	if slot.Load() == hash {
		return false
	}
	if tld = strings.ToLower(tld); !ascii.Only(tld) {
		tld, _ = idna.Lookup.ToASCII(tld) // what fails to convert is in no list
	}
	// Under "co", a country that has only second-level suffixes is found too.
	if _, kind := weburl.SuffixOf("a.co." + tld); kind == weburl.UnlistedSuffix {
		slot.Store(hash)
		return false
	}
	return true
}

// unlisted remembers the hashes of last labels that are no suffix. A log repeats the same few
// ("json", "worker") on every line, and the look-up costs more than scanning that line.
var (
	unlisted [1024]atomic.Uint64
	tldSeed  = maphash.MakeSeed()
)

// startsWithHost reports whether s begins with a real host.
func startsWithHost(s string) bool {
	s = s[:min(len(s), 2*maxHostLength)]
	return hostAt(s, 0).isReal(s)
}
