package redact

import (
	"strings"

	"example.com/urlbot/internal/ascii"
	"example.com/urlbot/internal/core/weburl"
)

const maxNameLength = 96

func isNameByte(c byte) bool {
	return isWord(c) || c == '.' || c == '[' || c == ']' || c == '%' || c >= 0x80
}
func isSpace(c byte) bool { return c == ' ' }

// findNamedValues marks the values of secret names, in any grammar that writes name=value or, as
// JSON and headers do, name: value.
func (s *scan) findNamedValues() {
	for _, operator := range []byte("=:") {
		for from := 0; ; {
			i := strings.IndexByte(s.text[from:], operator)
			if i < 0 {
				break
			}
			if from += i + 1; operator == '=' {
				from = s.findNamedValue(from-1, from)
			} else if nameEnd, ok := s.nameBeforeColon(from - 1); ok {
				from = s.findNamedValue(nameEnd, from)
			}
		}
	}
}

// nameBeforeColon returns where the name ends, unless the colon is a scheme's, a port's or a password's.
func (s *scan) nameBeforeColon(colon int) (int, bool) {
	if strings.HasSuffix(s.text[:colon], `"`) {
		return colon - 1, true
	}
	if strings.HasPrefix(s.text[colon:], ":/") {
		return 0, false
	}
	start := ascii.SkipBack(s.text, 0, colon, isWord)
	return colon, start > 0 && start < colon && strings.IndexByte("=,?& ", s.text[start-1]) >= 0
}

// findNamedValue looks at one name and its value, and returns where to search on.
func (s *scan) findNamedValue(nameEnd, valueStart int) int {
	nameEnd = ascii.SkipBack(s.text, 0, nameEnd, isSpace)
	nameStart := ascii.SkipBack(s.text, 0, nameEnd, isNameByte)
	name := weburl.Unescape(s.text[max(nameStart, nameEnd-maxNameLength):nameEnd])
	name = name[ascii.SkipBack(name, 0, len(name), isNameByte):]

	var buffer [maxNameLength]byte
	kind, sure := s.finder.classify(foldName(buffer[:0], name))
	if i := strings.LastIndexAny(strings.TrimRight(name, "[]0123456789"), "[."); sure == never && i >= 0 {
		kind, sure = s.finder.classify(foldName(buffer[:0], name[i:])) // "user[pass]", "auth.key"
	}
	if sure != always && nameStart > 1 && s.text[nameStart-1] == ' ' { // "Access Key"
		start := max(ascii.SkipBack(s.text, 0, nameStart-1, ascii.IsAlnum), nameEnd-maxNameLength)
		if k, c := s.finder.classify(foldName(buffer[:0], s.text[start:nameEnd])); c > sure {
			kind, sure, name = k, c, s.text[start:nameEnd]
		}
	}
	if k, c := classifyInPlace(name, s.text, nameStart); c != never && c >= sure {
		kind, sure = k, c
	}
	if sure == never {
		return valueStart
	}

	span := s.valueAt(valueStart, s.delimitersAfter(nameStart), kind == Password)
	if !sure.holdsSecret(kind, weburl.Unescape(span.Of(s.text))) {
		if span.Len() > 4*maxNameLength {
			return span.End // so that a chain of names is not read again and again
		}
		return valueStart
	}
	switch strings.ToLower(name) {
	case "x-amz-credential", "x-goog-credential":
		span.End = span.Start + keyIDLength(span.Of(s.text))
		kind = Signature
	case "awsaccesskeyid", "x-amz-security-token":
		kind = Signature
	}
	if looksRandom(name) {
		name = "" // it may be a secret itself
	}
	s.mark(Mark{Span: span, Kind: kind, Param: name})
	return max(span.End, valueStart)
}

// keyIDLength leaves the scope that follows a signing key's ID in view.
func keyIDLength(credential string) int {
	for i := range len(credential) {
		if b, ok := weburl.EscapeAt(credential, i); credential[i] == '/' || ok && b == '/' {
			return i
		}
	}
	return len(credential)
}

// delimitersAfter tells the grammar from what stands before a name, and returns what ends a value
// in it.
func (s *scan) delimitersAfter(nameStart int) string {
	before := ascii.SkipBack(s.text, 0, nameStart, isSpace)
	switch {
	case before == 0:
		return "&;, "
	case s.text[before-1] == ';':
		return ";"
	case s.text[before-1] == ',':
		return ","
	case before < nameStart:
		return "; "
	default:
		return "&"
	}
}

// valueAt spans the value that starts at the given position. People leave delimiters raw in a
// password, so that ends only where another name=value begins.
func (s *scan) valueAt(start int, delimiters string, isPassword bool) weburl.Span {
	text := s.text
	if delimiters != "&" || text[start-1] == ':' {
		start = ascii.Skip(text, start, isSpace)
		if end, ok := quotedEnd(text, start); ok {
			return weburl.Span{Start: start + 1, End: end}
		}
	}
	end := start
	if strings.HasPrefix(text[start:], "Bearer ") || strings.HasPrefix(text[start:], "Basic ") {
		end += len("Bearer ")
	}
	for ; end < len(text) && text[end] != '\n'; end++ {
		c := text[end]
		isDelimiter := strings.IndexByte(delimiters, c) >= 0
		if isPassword && isDelimiter && startsPair(text[end+1:], c) ||
			!isPassword && (isDelimiter || c == '&' || c == '#' || c == ' ' || c == '?' && delimiters == ";") {
			break
		}
	}
	return weburl.Span{Start: start, End: min(end, len(text))}
}

// quotedEnd returns the position of the brace or quote that closes the one at text[start].
func quotedEnd(text string, start int) (int, bool) {
	if start == len(text) || strings.IndexByte(`{"'`, text[start]) < 0 {
		return 0, false
	}
	closing := text[start]
	if closing == '{' {
		closing = '}'
	}
	for i := start + 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && closing != '}', text[i] == closing && i+1 < len(text) && text[i+1] == closing:
			i++
		case text[i] == closing && (i+1 == len(text) || strings.IndexByte(";, &}]\r\n", text[i+1]) >= 0):
			return i, true
		}
	}
	return len(text), true
}

// startsPair reports whether rest, which follows a delimiter, is empty or starts with "name=".
func startsPair(rest string, delimiter byte) bool {
	rest = rest[:min(len(rest), maxNameLength)]
	end := ascii.Skip(rest, 0, func(c byte) bool { return isNameByte(c) || c == ' ' && delimiter != ' ' })
	return rest == "" || end > 0 && end < len(rest) && rest[end] == '='
}
