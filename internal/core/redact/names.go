package redact

import (
	"bytes"
	"slices"
	"strings"

	"example.com/urlbot/internal/ascii"
)

// foldName appends name in lower case and without separators, so that "Access-Token" and
// "access_token" are one name.
func foldName(buffer []byte, name string) []byte {
	for _, c := range []byte(name) {
		switch {
		case ascii.IsUpper(c):
			buffer = append(buffer, c|0x20)
		case ascii.IsAlnum(c) || c >= 0x80:
			buffer = append(buffer, c)
		}
	}
	return buffer
}

// certainty says how much a name proves.
type certainty uint8

const (
	never        certainty = iota
	ifRandom               // "key" may be "key=title"
	ifUnlikeWord           // "code" after "/callback" is seldom anything else
	ifLong                 // "reset_password" may be "reset_password=1"
	always
)

var secretEndings = []struct {
	ending string
	kind   Kind
}{
	{"password", Password}, {"passwd", Password}, {"passphrase", Password}, {"pwd", Password},
	{"signature", Signature}, {"hmac", Signature},
	{"token", Token}, {"secret", Token}, {"apikey", Token}, {"accesskey", Token}, {"accesskeyid", Token},
	{"secretkey", Token}, {"accountkey", Token}, {"privatekey", Token}, {"authkey", Token}, {"masterkey", Token},
	{"subscriptionkey", Token}, {"licensekey", Token}, {"credential", Token}, {"credentials", Token},
	{"sessionid", Token}, {"sessid", Token}, {"sessionkey", Token},
}

// classify says what the parameter with this folded name holds.
func (f *Finder) classify(name []byte) (Kind, certainty) {
	if f.extraParams[string(name)] {
		return Token, always
	}
	switch string(name) {
	case "password", "passwd", "pwd", "pass", "pw", "senha", "passwort":
		return Password, always
	case "passwordconfirm", "passwordconfirmation", "passwordrepeat", "passwordagain", "passwordnew", "passwordold", "passwordhash":
		return Password, ifLong
	case "passcode":
		return Passcode, always
	case "sig", "tempurlsig":
		return Signature, always
	case "oobcode", "otp", "resetcode", "resetkey", "confirmationcode", "verificationcode", "activationkey", "tokenhash":
		return OneTimeLink, always
	case "token", "jwt", "bearer", "authorization", "assertion", "clientassertion", "samlresponse", "codeverifier",
		"devicecode", "rlkey", "tempauth", "resourcekey":
		return Token, always
	case "code", "authcode", "authorizationcode", "oauthverifier":
		return OAuthCode, ifRandom
	case "hm":
		return Signature, ifRandom
	case "key", "auth", "session", "sid", "appkey", "sas":
		return Token, ifRandom
	case "invite", "invitecode", "invitation", "reset", "magic":
		return OneTimeLink, ifRandom
	case "pagetoken", "nexttoken", "nextpagetoken", "continuationtoken", "synctoken", "skiptoken", "paginationtoken":
		return 0, never // cursors
	}
	name = bytes.TrimRight(name, "0123456789")
	for _, e := range secretEndings {
		if n := len(name) - len(e.ending); n >= 0 && string(name[n:]) == e.ending {
			return e.kind, ifLong
		}
	}
	return 0, never
}

// A placedName proves more in a URL that holds one of some words.
type placedName struct {
	names, words []string
	kind         Kind
	sure         certainty
}

var oneTimeWords = strings.Fields("reset invit magic recover verif confirm activat")

var placedNames = []placedName{
	{[]string{"pwd"}, []string{"zoom"}, Passcode, always},
	{[]string{"p"}, []string{"teams.microsoft.com/meet/", "teams.live.com/meet/"}, Passcode, always},
	{[]string{"hm"}, []string{"discord"}, Signature, always},
	{[]string{"key"}, []string{"googleapis"}, Token, always},
	{[]string{"code"}, strings.Fields("state= callback /cb auth login signin redirect #code"), OAuthCode, ifUnlikeWord},
	{strings.Fields("code key t k c h id hash nonce"), oneTimeWords, OneTimeLink, ifUnlikeWord},
}

// classifyInPlace goes by the text around a name, of which it reads a bounded part.
func classifyInPlace(name, text string, nameStart int) (Kind, certainty) {
	const reach = 256
	for _, p := range placedNames {
		if !slices.Contains(p.names, name) {
			continue
		}
		head, near := text[:min(nameStart, reach)], text[max(0, nameStart-reach):min(len(text), nameStart+reach)]
		if p.kind == OneTimeLink {
			near = "" // only the path says what the link is for
			head, _, _ = strings.Cut(head, "?")
		}
		if slices.ContainsFunc(p.words, func(w string) bool { return strings.Contains(head, w) || strings.Contains(near, w) }) {
			return p.kind, p.sure
		}
	}
	return 0, never
}

// holdsSecret reports whether a value is one, given how much its name proves.
func (sure certainty) holdsSecret(kind Kind, value string) bool {
	switch {
	case sure == always:
		return true
	case sure == ifLong:
		return !isFlag(value)
	case strings.Contains(value, "://"):
		return false
	case kind == OAuthCode:
		return mayBeRandom(value) || !strings.Contains(value, " ") && (len(value) >= 20 || sure == ifUnlikeWord && len(value) >= 6)
	case sure == ifUnlikeWord:
		return mayBeRandom(value)
	default:
		return looksRandom(value)
	}
}

func isFlag(value string) bool {
	switch strings.ToLower(value) {
	case "0", "1", "true", "false", "yes", "no", "on", "off", "null", "none":
		return true
	}
	return false
}
