package redact

import (
	"bytes"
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
	never    certainty = iota
	ifRandom           // "key" may be "key=title"
	ifLong             // "reset_password" may be "reset_password=1"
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
	if bytes.HasPrefix(name, []byte("password")) {
		return Password, ifLong // "password_confirmation"
	}
	return 0, never
}

func isFlag(value string) bool {
	switch strings.ToLower(value) {
	case "0", "1", "true", "false", "yes", "no", "on", "off", "null", "none":
		return true
	}
	return false
}
