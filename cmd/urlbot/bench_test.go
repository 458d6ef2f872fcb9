package main

import (
	"bytes"
	"fmt"
	"testing"

	"example.com/urlbot/internal/fixture"
)

func benchmarkRun(b *testing.B, input []byte, args ...string) {
	c := newConsole(b)
	c.setInput(string(input))
	b.SetBytes(int64(len(input)))
	for b.Loop() {
		if err := c.runUnread(args...); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkBatch(b *testing.B) {
	const requests = 50_000
	urls := fixture.SharedLines(b, "data/ordinary-urls.txt")
	var input bytes.Buffer
	for i := range requests {
		fmt.Fprintf(&input, "{\"url\":%q}\n", urls[i%len(urls)])
	}
	benchmarkRun(b, input.Bytes(), "batch")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*requests), "ns/URL")
}

func BenchmarkCheckLog(b *testing.B) {
	var log bytes.Buffer
	for i := range 500_000 {
		fmt.Fprintf(&log, "2030-01-02T15:04:05.%03dZ INFO worker-%d request id=%x status=200 took=%d.5ms", i%1000, i%16, i*2654435761, i%97)
		if i%100 == 0 {
			fmt.Fprintf(&log, " ref=https://site%d.example/a/b?id=%d", i%1000, i)
		}
		log.WriteByte('\n')
	}
	benchmarkRun(b, log.Bytes(), "check", "--json")
}

func BenchmarkCheckOneURL(b *testing.B) {
	benchmarkRun(b, nil, "check", "https://www.shop.example/a/b?id=7")
}

func BenchmarkCheckMail(b *testing.B) {
	mail := bytes.NewBufferString("From: a@a.example\nContent-Type: text/html\n\n")
	for i := range 500 {
		fmt.Fprintf(mail, `<p>Offer %d: <a href="https://shop.example/%d?utm_source=mail">see it</a></p>`, i, i)
	}
	benchmarkRun(b, mail.Bytes(), "check", "--json")
}
