package core

import (
	"strings"
	"testing"

	"example.com/urlbot/internal/document"
)

func TestColumnsCutNoSecretAndChangeNoSite(t *testing.T) {
	checker := New(Config{SecretParams: []string{"locker"}})
	for row, want := range map[string]string{
		"https://a.example/?password=hun,ter2.com/abc":             "https://a.example/?password=[hidden]",
		"https://a.example/?locker=hun,ter2.com/abc":               "https://a.example/?locker=[hidden]",
		"https://a.example/?password=hun,x@y.example,ter2.com/abc": "https://a.example/?password=[hidden]",
		"postgres://pat:12,34hunter@db.example/x":                  "postgres://pat:[hidden]@db.example/x",
		"postgres://pat:12,34hunter@db.example":                    "postgres://pat:[hidden]@db.example",
		"postgres://pat.smith:12,34hunter@db.example":              "postgres://pat.smith:[hidden]@db.example",
		"postgres://pat:hun,ter@db.example":                        "postgres://pat:[hidden]@db.example",
		"https://bank.example,x@evil.example/":                     "https://bank.example,x@evil.example/",
		"https://bank.example,.evil.example/":                      "https://bank.example,.evil.example/",

		"https://a.example/x,bob@corp.example":              "https://a.example/x",
		"https://a.example:8443,GET,bob@corp.example":       "https://a.example:8443",
		"http://192.0.2.7:8080,bob@corp.example":            "http://192.0.2.7:8080",
		"http://intranet/x,bob@corp.example":                "http://intranet/x",
		"https://a.example,1.5":                             "https://a.example",
		"https://a.example,192.0.2.7,bob.smith":             "https://a.example",
		"https://a.example/?token=hunter2,bob@corp.example": "https://a.example/?token=[hidden]",
		"b.example/x,https://a.example/":                    "b.example/x https://a.example/",
	} {
		log := document.Log{Table: document.TableOf([]byte("title"+strings.Repeat(",title", strings.Count(row, ","))), false)}
		report := checker.Check(document.Document{Pieces: log.Line([]byte(row), true)}, exact)
		var inputs []string
		for _, link := range report.Links {
			inputs = append(inputs, link.Input)
		}
		if got := strings.Join(inputs, " "); got != want {
			t.Errorf("%s: got %s, want %s", row, got, want)
		}
	}
}
