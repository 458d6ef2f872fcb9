package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const signingSecret = "bench"

// againstBolt sends both servers the same signed /urlcheck requests, on loopback.
func (b *bench) againstBolt() {
	b.run(job{args: []string{"npm", "install", "--prefix", b.dir, "@slack/bolt@5.1.0"}})
	address := b.freeAddress()
	_, port, _ := net.SplitHostPort(address)
	config := b.file("serve.toml", func(w io.Writer) {
		fmt.Fprintf(w, "[server]\nlisten = %q\n[slack]\napi_url = \"http://%s/api/\"\n", address, b.freeAddress())
	})
	env := append(os.Environ(), "SLACK_SIGNING_SECRET="+signingSecret, "SLACK_BOT_TOKEN=xoxb-unused",
		"PORT="+port, "NODE_PATH="+filepath.Join(b.dir, "node_modules"))

	boltRate, boltMemory := b.load(address, env, "node", shared+"/peers/bolt-baseline.js")
	rate, memory := b.load(address, env, b.urlbot, "serve", "--config", config)
	fmt.Println("| Signed `/urlcheck`, 32 connections | Bolt | urlbot | Ratio |\n|---|---|---|---|")
	fmt.Printf("| Requests a second | %.0f | %.0f | %.2f × |\n", boltRate, rate, rate/boltRate)
	fmt.Printf("| Peak memory | %.0f MB | %.0f MB | %.2f × |\n", boltMemory, memory, memory/boltMemory)
}

func (b *bench) freeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if b.check(err); err != nil {
		return ""
	}
	defer listener.Close()
	return listener.Addr().String()
}

// load starts a server, warms it up, and returns its requests a second and peak megabytes.
func (b *bench) load(address string, env []string, args ...string) (rate, megabytes float64) {
	server := exec.Command(args[0], args[1:]...)
	server.Env = env
	if b.check(server.Start()); b.err != nil {
		return 0, 0
	}
	time.Sleep(2 * time.Second)
	for _, duration := range []string{"3s", "10s"} {
		report, err := exec.Command("wrk", "-t1", "-c32", "-d"+duration, "-s", b.wrkScript(), "http://"+address+"/slack/events").Output()
		b.check(err)
		if strings.Contains(string(report), "Non-2xx") || strings.Contains(string(report), "Socket errors") {
			b.check(errors.New("some requests failed:\n" + string(report)))
		}
		rate = b.numberAfter("Requests/sec:", string(report))
	}
	megabytes = b.readPeak(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	b.check(server.Process.Kill())
	_ = server.Wait() // it was killed
	return rate, megabytes
}

// wrkScript cycles through 10,000 users with a URL each, so that none meets the rate limit.
func (b *bench) wrkScript() string {
	requests := b.file("requests", func(w io.Writer) {
		now := strconv.FormatInt(time.Now().Unix(), 10)
		for i, u := range b.urls[:10_000] {
			body := url.Values{
				"command": {"/urlcheck"}, "text": {u}, "team_id": {"T1"}, "channel_id": {"C1"}, "user_id": {fmt.Sprint("U", i)},
				"trigger_id": {"1.2.a"}, "response_url": {"https://hooks.slack.com/commands/T1/1/x"},
			}.Encode()
			mac := hmac.New(sha256.New, []byte(signingSecret))
			fmt.Fprintf(mac, "v0:%s:%s", now, body)
			fmt.Fprintf(w, "%s v0=%x %s\n", now, mac.Sum(nil), body)
		}
	})
	return b.file("wrk.lua", func(w io.Writer) {
		fmt.Fprintf(w, `
local requests, sent = {}, 0
function init()
  for line in io.lines(%q) do
    local time, signature, body = line:match("(%%S+) (%%S+) (%%S+)")
    requests[#requests + 1] = wrk.format("POST", nil, {
      ["Content-Type"] = "application/x-www-form-urlencoded", ["X-Slack-Request-Timestamp"] = time, ["X-Slack-Signature"] = signature,
    }, body)
  end
end
function request()
  sent = sent + 1
  return requests[sent %% #requests + 1]
end
`, requests)
	})
}
