package weburl

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"example.com/urlbot/internal/ascii"
)

// IsReal reports whether h could be opened from anywhere: it is an IP address, or it ends in a
// public or reserved suffix. A piece of a password or of a sentence seldom is.
func (h *Host) IsReal() bool {
	if h == nil {
		return false
	}
	if _, ok := h.Addr(); ok {
		return true
	}
	return h.SuffixKind != UnlistedSuffix && (h.Domain != "" || h.Suffix == "localhost" || strings.Contains(h.Suffix, "."))
}

// IsRealHost is [Host.IsReal] for a word of running text, in which a bare number is a version or a
// count rather than an address.
func IsRealHost(word string) bool {
	name := strings.TrimSuffix(word, ".")
	if last := name[strings.LastIndexByte(name, '.')+1:]; ascii.All(last, ascii.IsLetter) && !EndsHosts(last) {
		return false
	}
	h := ParseHost(word)
	return h.IsReal() && (h.Kind != IPv4 || h.Written == h.ASCII)
}

// RealHost returns the host that a browser given the text would open, if that is real. The rest
// of the text is not parsed.
func (p *Parts) RealHost() *Host {
	if !p.HasAuthority || !p.HasValidPort() || p.Scheme.Len() > 0 && !IsSpecial(p.SchemeName()) {
		return nil
	}
	if h := ParseHost(p.Host.Of(p.Text)); h.IsReal() {
		return h
	}
	return nil
}

// EndsHosts reports whether any real host has this last label, which is of ASCII letters.
func EndsHosts(label string) bool {
	hash := maphash.String(labelSeed, label)
	slot := &unlisted[hash%uint64(len(unlisted))]
	if slot.Load() == hash {
		return false
	}
	// Under "co", a country that has only second-level suffixes is found too.
	if _, kind := SuffixOf("a.co." + strings.ToLower(label)); kind == UnlistedSuffix {
		slot.Store(hash)
		return false
	}
	return true
}

// unlisted remembers the hashes of last labels that are no suffix. A log repeats the same few
// ("json", "worker") on every line, and the look-up costs more than scanning that line.
var (
	unlisted  [1024]atomic.Uint64
	labelSeed = maphash.MakeSeed()
)

// IsHostByte reports whether c may stand in a name as people write it.
func IsHostByte(c byte) bool { return ascii.IsWord(c) || c == '.' || c >= 0x80 }
