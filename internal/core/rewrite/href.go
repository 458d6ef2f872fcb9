package rewrite

import "example.com/urlbot/internal/core/weburl"

// Normalised returns href as a rewriting of the URL that it was parsed from. Where more than a
// byte's spelling changed, the rest of that part is one replacement.
func Normalised(written *weburl.Parts, href string) Text {
	t, normal := Text{S: written.Text}, weburl.Split(href)
	ends := func(p *weburl.Parts) [5]int {
		return [...]int{p.AuthorityStart(), p.Host.Start, p.Path.Start, p.Path.End, len(p.Text)}
	}
	t.Edit(func(replace Replace) {
		i, j := 0, 0
		for part, end := range ends(written) {
			from, to := t.S[:end], href[:ends(&normal)[part]]
			for ; i < len(from) && j < len(to); i, j = i+1, j+1 {
				if b, ok := weburl.EscapeAt(to, j); ok && b == from[i] && b != '%' {
					replace(i, i+1, to[j:j+3])
					j += 2
				} else if from[i]|0x20 != to[j]|0x20 && (from[i] != '\\' || to[j] != '/') {
					break
				} else if from[i] != to[j] {
					replace(i, i+1, to[j:j+1])
				}
			}
			same := 0
			for same < min(len(from)-i, len(to)-j) && from[len(from)-1-same] == to[len(to)-1-same] {
				same++
			}
			if i < len(from) || j < len(to) {
				replace(i, len(from)-same, to[j:len(to)-same])
			}
			i, j = len(from), len(to)
		}
	})
	return t
}
