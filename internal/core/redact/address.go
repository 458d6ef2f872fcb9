package redact

import (
	"path"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

func isLocalByte(c byte) bool {
	return isDottedWord(c) || c >= 0x80 || strings.IndexByte("+'!$*~^", c) >= 0
}
func isDomainByte(c byte) bool { return ascii.IsAlnum(c) || c == '-' || c == '.' || c >= 0x80 }

// findAddresses marks what stands before an "@" outside user info: the local part of an e-mail
// address, or the password of a "user:password@host" that has no scheme.
func (s *scan) findAddresses() {
	s.findDefangedAddresses()
	userinfos := s.userinfos
	for at := 0; ; at++ {
		i := strings.IndexByte(s.text[at:], '@')
		if at += i; i < 0 {
			return
		}
		for len(userinfos) > 0 && userinfos[0].End < at {
			userinfos = userinfos[1:]
		}
		inUserinfo := len(userinfos) > 0 && userinfos[0].Start <= at
		if !inUserinfo || userinfos[0].End != at {
			s.findAddress(at, inUserinfo)
		}
	}
}

// findDefangedAddresses finds "ana[at]corp[.]example" inside a link that is not defanged itself.
func (s *scan) findDefangedAddresses() {
	if strings.IndexByte(s.text, '[') < 0 && strings.IndexByte(s.text, '(') < 0 {
		return
	}
	for _, sign := range [...]string{"[@]", "[at]", "(at)"} {
		for from := 0; strings.Contains(s.text[from:], sign); {
			at := from + strings.Index(s.text[from:], sign)
			from = at + len(sign)
			rest := strings.ReplaceAll(s.text[from:min(len(s.text), from+255)], "[.]", ".")
			if domain := mailDomain(rest[:ascii.Skip(rest, 0, isDomainByte)]); domain != "" {
				s.mark(Mark{Span: weburl.Span{Start: ascii.SkipBack(s.text, 0, at, isLocalByte), End: at}, Kind: Email, Detail: domain})
			}
		}
	}
}

func (s *scan) findAddress(at int, inUserinfo bool) {
	text := s.text
	local := weburl.Span{Start: ascii.SkipBack(text, 0, at, isLocalByte), End: at}
	var before byte
	if local.Start > 0 {
		before = text[local.Start-1]
		if _, ok := weburl.EscapeAt(text, local.Start-1); ok {
			local.Start += 2 // the decoded text is searched too
		}
	}
	domainEnd := ascii.Skip(text, at+1, isDomainByte)
	inUserinfo = inUserinfo || strings.HasSuffix(text[:local.Start], "=//")

	if before == ':' && !inUserinfo && domainEnd > at+1 && !strings.HasPrefix(text[at:], "@sha256:") {
		user := text[ascii.SkipBack(text, 0, local.Start-1, isDottedWord) : local.Start-1]
		if user != "" && !weburl.KnownScheme(strings.ToLower(user)) && !strings.Contains(strings.ToLower(user), "mail") {
			s.mark(Mark{Span: local, Kind: Password})
			return
		}
	}
	switch name := local.Of(text); {
	case name == "", name == "git",
		before == '@' && (local.Start == 1 || !isLocalByte(text[local.Start-2])), // @handle@server
		inUserinfo && weburl.ParseHost(name).IsPlainlyReal():                     // it poses as the site
		return
	}
	written := text[at+1 : domainEnd]
	if before == '/' && isVersionedFile(written) {
		return
	}
	if domain := mailDomain(written); domain != "" {
		s.mark(Mark{Span: local, Kind: Email, Detail: domain})
	} else if name := text[ascii.SkipBack(text, 0, max(0, local.Start-1), isWord):local.Start]; isInternalDomain(written, name) {
		s.mark(Mark{Span: local, Kind: Email, Detail: written})
	}
}

// isVersionedFile knows the ends of "pkg@1.0.zip" and "video@720p.mov", which are real domains too.
func isVersionedFile(written string) bool {
	first, _, _ := strings.Cut(written, ".")
	return strings.ContainsAny(first, "0123456789") && slices.Contains([]string{".zip", ".mov", ".ai", ".md", ".sh", ".py"}, path.Ext(written))
}

// isInternalDomain accepts "corp.lan", and after "email=" even a domain that was cut off, but not
// the ends of "logo@2x.png", "pkg@v1.2" and "lib@latest.js".
func isInternalDomain(written, before string) bool {
	if written == "" || ascii.IsDigit(written[0]) {
		return false
	}
	ending := written[strings.LastIndexByte(written, '.')+1:]
	return strings.Contains(strings.ToLower(before), "mail") ||
		ending != written && ending != "" && ascii.All(ending, ascii.IsLower) && !strings.HasSuffix(before, "/")
}

// mailDomain returns the real domain that written is or starts with, as in "corp.example.html".
func mailDomain(written string) string {
	for tries := 3; tries > 0 && strings.Contains(written, "."); tries-- {
		if host := realHost(written); host != nil && host.Domain != "" {
			return host.Name()
		}
		written = written[:max(0, strings.LastIndexAny(written, ".-"))]
	}
	return ""
}
