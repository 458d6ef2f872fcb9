package unwrap

import (
	"slices"
	"strings"

	"example.com/urlbot/internal/core/weburl"
)

// proofpointV2 undoes the second version's alphabet, which leaves percent-encoding.
func proofpointV2(l *Layer) {
	l.Target = strings.ReplaceAll(strings.ReplaceAll(l.Target, "-", "%"), "_", "/")
}

// proofpointV3 opens /v3/__<body>__;<pool>!!<signature>$. Each "*" of the body stands for the next
// byte of the pool, and "**" with one more character for a run of them.
func proofpointV3(l link) (Layer, bool) {
	const runLengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_" // from 2
	start := l.path.Start + len("/v3/__")
	rest := l.Href[start:]
	layer := Layer{Payload: weburl.Span{Start: start, End: len(l.Href)}}
	end, mark := strings.LastIndex(rest, "__;"), len("__;")
	if end < 0 {
		if end, mark = strings.LastIndex(rest, "__%3B"), len("__%3B"); end < 0 {
			return layer, true
		}
	}
	body, encoded := rest[:end], rest[end+mark:]
	if n := strings.IndexAny(encoded, "!%$"); n >= 0 {
		encoded = encoded[:n]
	}
	layer.Payload.End = start + end + mark + len(encoded)
	pool, ok := weburl.Base64(encoded)
	if !ok && encoded != "" {
		return layer, true
	}
	var target strings.Builder
	for {
		plain, after, starred := strings.Cut(body, "*")
		target.WriteString(plain)
		if !starred {
			break
		}
		n := 1
		if body = after; len(body) >= 2 && body[0] == '*' {
			if n, body = strings.IndexByte(runLengths, body[1])+2, body[2:]; n < 2 {
				return layer, true
			}
		}
		if n > len(pool) {
			return layer, true
		}
		target.WriteString(pool[:n])
		pool = pool[n:]
	}
	if pool == "" {
		layer.Target = target.String()
	}
	return layer, true
}

// checkPointStars restores the "%2F" that Check Point writes as "*2F".
func checkPointStars(l *Layer) { l.Target = strings.ReplaceAll(l.Target, "*2F", "%2F") }

// postmarkTarget locates the second segment. If something on the way has decoded its slashes, the
// target runs on to the IDs that end the path: three, or two and then "AQ".
func postmarkTarget(l link) []weburl.Span {
	spans, ids := segment(1)(l), len(l.Segments)-3
	if i := slices.Index(l.Segments, "AQ"); i >= 0 {
		ids = i - 2
	}
	if spans != nil && ids > 2 && !strings.Contains(l.text(spans[0]), "%") {
		for _, first := range segment(ids)(l) {
			spans[0].End = first.Start - len("/")
		}
	}
	return spans
}

// translateProxy opens <host with hyphens for dots>.translate.goog.
func translateProxy(l link) (Layer, bool) {
	label := strings.TrimSuffix(l.Host.Name(), ".translate.goog")
	scheme, encodings := "https", []string(nil)
	var kept []string
	for pair := range strings.SplitSeq(l.Query, "&") {
		switch name, value, _ := strings.Cut(pair, "="); {
		case name == "_x_tr_hp":
			label = weburl.Unescape(value) + label
		case name == "_x_tr_enc":
			encodings = strings.Split(weburl.Unescape(value), ",")
		case name == "_x_tr_sch" && value == "http":
			scheme = value
		case pair != "" && !strings.HasPrefix(name, "_x_tr_"):
			kept = append(kept, pair)
		}
	}
	if slices.Contains(encodings, "1") {
		label = strings.TrimPrefix(label, "1-")
	}
	punycode := ""
	if slices.Contains(encodings, "0") {
		label, punycode = strings.TrimPrefix(label, "0-"), "xn--"
	}
	host := punycode + strings.NewReplacer("--", "-", "-", ".").Replace(label)
	layer := Layer{Payload: weburl.Span{Start: l.path.Start, End: len(l.Href)}}
	if !strings.Contains(host, ".") || strings.ContainsAny(host, `/\?#@:`) {
		return layer, true // a hashed label, or a prefix that is no part of a host
	}
	layer.Target = scheme + "://" + host + l.Path
	if kept != nil {
		layer.Target += "?" + strings.Join(kept, "&")
	}
	if l.Fragment != "" {
		layer.Target += "#" + l.Fragment
	}
	return layer, true
}

// googleNews finds the URL in an old article id, which is a protocol buffer: field 4 holds it.
func googleNews(l *Layer) {
	_, field, _ := strings.Cut(l.Target, "\x22")
	l.Target = ""
	if len(field) < 2 {
		return
	}
	n, text := int(field[0]), field[1:]
	if n >= 0x80 {
		n, text = n&0x7f|int(field[1])<<7, field[2:]
	}
	if n <= len(text) && strings.HasPrefix(text, "http") {
		l.Target = text[:n]
	}
}

// googleTarget drops what is only a search, even for a host's name, and completes the relative
// "amp/s/…" with which one redirect is chained to another.
func googleTarget(l *Layer) {
	if path := strings.TrimPrefix(l.Target, "/"); strings.HasPrefix(path, "amp/") {
		l.Target = "https://www.google.com/" + path
	} else if !strings.Contains(l.Target, "/") && !isEncodedAgain(l.Target) {
		l.Target = ""
	}
}

// unencodedParam locates a last parameter that holds a URL with its own query left raw, so that
// each "&" after it is the target's.
func unencodedParam(name string) locator {
	locate := param(name)
	return func(l link) []weburl.Span {
		spans := locate(l)
		if len(spans) != 1 || !strings.Contains(l.text(spans[0]), "://") || !strings.ContainsAny(l.text(spans[0])+l.Href[l.query.End:], "?#") {
			return nil
		}
		spans[0].End = len(l.Href)
		return spans
	}
}
