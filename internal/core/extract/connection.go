package extract

import (
	"strings"

	"example.com/urlbot/internal/ascii"
)

// A role is what a key means in a connection string.
type role uint8

const (
	option role = 1 << iota
	server
	database
	secret
)

// roleOf returns the role of a key, in any letter case and with any spaces, or 0.
func roleOf(key string) role {
	var buffer [24]byte
	folded := buffer[:0]
	for i := 0; i < len(key) && len(folded) < len(buffer); i++ {
		if ascii.IsAlnum(key[i]) {
			folded = append(folded, key[i]|0x20)
		}
	}
	switch string(folded) {
	case "password", "pwd", "accountkey", "sharedaccesskey", "sharedaccesssignature", "accesskey", "sslpassword", "secret":
		return secret
	case "server", "datasource", "host", "hostname", "hostaddr", "address", "addr", "dsn", "endpoint", "accountname",
		"accountendpoint", "blobendpoint", "queueendpoint", "tableendpoint", "fileendpoint":
		return server
	case "database", "initialcatalog", "dbname":
		return database
	case "driver", "provider", "user", "userid", "username", "uid", "port", "defaultendpointsprotocol", "sslmode", "encrypt",
		"integratedsecurity", "trustedconnection", "persistsecurityinfo", "applicationname", "sharedaccesskeyname":
		return option
	}
	return 0
}

// connection delimits a string of "key=value" pairs whose first known key ends at the "=" at i:
// ODBC, ADO.NET and Azure's with semicolons, or libpq's with spaces.
func (s *scanner) connection(i int) (match, bool) {
	if s.connectionSign.from(s.text, max(0, i-len("password ")), indexConnectionSign) == len(s.text) {
		return match{}, false
	}
	start, first := s.keyBefore(i)
	if first == secret && byteAt(s.text, start-1) == ',' {
		return s.login(i)
	}
	if first == 0 || oneOf(byteAt(s.text, start-1), "?&-") {
		return match{}, false
	}
	if value := i + 2; first != secret && oneOf(byteAt(s.text, i+1), `"'`) && keyEnd(s.text, value) >= 0 {
		return match{}, false // DSN="Server=…" is a variable that holds the string
	}
	if i >= s.semicolonsFrom {
		end, roles, pairs := s.semicolonPairs(start, i)
		if pairs > 1 && (roles&secret != 0 || roles&(server|database) == server|database) {
			return matchOf(start, end, verbatim), true
		}
		s.semicolonsFrom = end
	}
	if i >= s.spacedFrom {
		end, roles := s.spacedPairs(start)
		// Logs are full of "host=" and "user=", so it takes a password or libpq's own "dbname".
		if roles&secret != 0 && roles&(server|database) != 0 || roles&server != 0 && strings.Contains(s.text[start:end], "dbname") {
			return matchOf(start, end, verbatim), true
		}
		s.spacedFrom = end
	}
	if first == secret { // a password on its own is no link, and nor is a dotted word in it
		s.hostsFrom = max(s.hostsFrom, s.tokenEnd(i))
	}
	return match{}, false
}

func indexConnectionSign(s string) int { return connectionSignOnly.next(s, 0) }

// keyBefore returns the start and role of the known key, of up to three words, before the "=" at i.
func (s *scanner) keyBefore(i int) (start int, r role) {
	end := ascii.SkipBack(s.text, s.floor, i, isBlank)
	for from, words := end, 0; words < 3; words++ {
		word := ascii.SkipBack(s.text, s.floor, from, isKeyByte)
		if word == from || words > 0 && byteAt(s.text, word-1) == '=' {
			break
		}
		if found := roleOf(s.text[word:end]); found != 0 {
			start, r = word, found
		}
		if from = word - 1; from <= s.floor || s.text[from] != ' ' {
			break
		}
	}
	return start, r
}

func isKeyByte(c byte) bool { return ascii.IsLetter(c) || c == '_' }

// semicolonPairs reads the pairs of the string that begins at start, from the one whose "=" is at
// equals. It returns their end, the roles of their keys and their number.
func (s *scanner) semicolonPairs(start, equals int) (end int, roles role, pairs int) {
	text := s.text[:s.lineEnd(equals)]
	for key := start; ; pairs++ {
		r := roleOf(text[key:equals])
		roles |= r
		value := ascii.Skip(text, equals+1, isBlank)
		rest := closingQuote(text, value)
		end = s.nextSemicolon(text, start, rest, r == secret)
		if byteAt(text, end) != ';' {
			return max(rest, s.valueEnd(start, end)), roles, pairs + 1
		}
		key = ascii.Skip(text, end+1, isBlank)
		if equals = keyEnd(text, key); equals < 0 || key > end+1 && !ascii.IsUpper(text[key]) && roleOf(text[key:equals]) == 0 {
			return end + 1, roles, pairs + 1
		}
	}
}

// nextSemicolon returns the end of a value that goes on at i. A value may hold spaces if a
// semicolon follows it, and a password may even hold a semicolon that no key follows.
func (s *scanner) nextSemicolon(text string, start, i int, password bool) int {
	const longestPhrase = 128
	x := extent{text: text, opener: byteAt(text, start-1), quoted: s.quoted(start)}
	space := -1
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case c == ';' && (!password || !ascii.IsAlnum(byteAt(text, i+1)) && !oneOf(byteAt(text, i+1), "!#$%&*+-/;=?@^_~") || keyEnd(text, i+1) >= 0):
			return i
		case (c == '"' || c == '\'') && x.closesField(i):
			return i
		case space < 0 && isBlank(c):
			space = i
		case space >= 0 && (i-space > longestPhrase || c == '=' || strings.HasPrefix(text[i:], "://")):
			return space
		}
	}
	if space >= 0 && (!password || start > 0) {
		return space
	}
	return i
}

// keyEnd returns the position of the "=" after the key that begins at i, or -1.
func keyEnd(text string, i int) int {
	const longestKey = 48
	end := ascii.Skip(text[:min(len(text), i+longestKey)], i, func(c byte) bool { return isLabelByte(c) || c == ' ' || c == '.' })
	if !ascii.IsLetter(byteAt(text, i)) || byteAt(text, end) != '=' {
		return -1
	}
	return end
}

// closingQuote returns the end of the value in braces or quotes that begins at i, or i if there is
// none. A closer is escaped by doubling it, or by a backslash.
func closingQuote(text string, i int) int {
	opener := byteAt(text, i)
	closer := opener
	if opener == '{' {
		closer = '}'
	} else if opener != '"' && opener != '\'' {
		return i
	}
	for j := i + 1; j < min(len(text), i+longestPassword); j++ {
		switch next := byteAt(text, j+1); {
		case next == closer && (text[j] == closer || text[j] == '\\' && closer == '\''):
			j++
		case text[j] == closer:
			return j + 1
		}
	}
	return i
}

// spacedPairs reads libpq's pairs from start, and returns their end and the roles of their keys.
func (s *scanner) spacedPairs(start int) (end int, roles role) {
	text := s.text[:s.lineEnd(start)]
	end = start
	for key := start; ; key = ascii.Skip(text, end, isBlank) {
		equals := ascii.Skip(text, ascii.Skip(text, key, isKeyByte), isBlank)
		if equals == key || byteAt(text, equals) != '=' {
			return s.valueEnd(start, end), roles
		}
		value, r := ascii.Skip(text, equals+1, isBlank), roleOf(text[key:equals])
		if r != secret && startsWithScheme(strings.TrimPrefix(text[value:], `"`)) {
			return end, roles
		}
		roles |= r
		if r != 0 || byteAt(text, value) == '\'' { // a log's msg="…" may hold a string of its own
			value = closingQuote(text, value)
		}
		end = ascii.Skip(text, value, isInWord)
	}
}

// valueEnd drops from the end of a connection string what closes the quotes or brackets round it.
// Other punctuation stays, as it may be the end of a password.
func (s *scanner) valueEnd(start, end int) int {
	closer := byteAt(s.text, start-1)
	if i := strings.IndexByte("([<", closer); i >= 0 {
		closer = ")]>"[i]
	} else if !oneOf(closer, "\"'`") {
		return end
	}
	last := ascii.SkipBack(s.text, start, end, isInWord)
	if n := strings.Index(s.text[last:end], `","`); n >= 0 && closer == '"' {
		return last + n
	}
	if n := strings.LastIndexByte(s.text[last:end], closer); n > 0 && !strings.ContainsFunc(s.text[last+n:end], isLabelRune) {
		return last + n
	}
	return end
}

// jdbc delimits a JDBC URL in any of its grammars: with a query, with Oracle's "user/password@",
// or with properties after semicolons.
func (s *scanner) jdbc(start, body int) match {
	end := s.tokenEnd(body)
	if quote := strings.Index(s.text[body:end], `/"`); quote >= 0 { // Oracle's quoted password
		end = max(end, s.tokenEnd(closingQuote(s.text, body+quote+1)))
	}
	if semicolon := indexFrom(s.text[:end], body, ';'); semicolon < end && !strings.Contains(s.text[semicolon:end], "@//") {
		if equals := keyEnd(s.text, semicolon+1); equals >= 0 {
			end, _, _ = s.semicolonPairs(start, equals)
			return matchOf(start, end, verbatim)
		}
	}
	end = s.valueEnd(start, end)
	if !strings.Contains(strings.ToLower(s.text[ascii.SkipBack(s.text, start, end, func(c byte) bool { return c != '&' }):end]), "password=") {
		end = trimEnd(s.text, start, end)
	}
	return matchOf(start, max(body, end), verbatim)
}

// redisStart returns where "host:6380,ssl=True,password=…" begins in a token.
func redisStart(token string) (int, bool) {
	for i := indexFrom(token, 0, ','); i < len(token); i = indexFrom(token, i+1, ',') {
		if !hasPrefixFold(token[i:], ",password=") {
			continue
		}
		start := ascii.SkipBack(token, 0, i, func(c byte) bool { return isHostByte(c) || oneOf(c, ":,=") })
		hosts := token[start:indexFrom(token, start, ',')]
		start += strings.LastIndexByte(hosts, '=') + 1 // REDIS=host:6380,…
		h := hostAt(token, start)
		return start, h.end > start && (portEnd(token, h.end) > h.end || h.isReal(token))
	}
	return 0, false
}
