version: "2"

linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # Nothing is opened: the core and the formats cannot reach the network, or the code that can.
    depguard:
      rules:
        offline:
          files: ["**/internal/core/**", "**/internal/format/**", "**/internal/document/**", "**/internal/lines/**", "!$test"]
          list-mode: lax
          allow: [net/netip, net/url, net/textproto]
          deny:
            - { pkg: net, desc: only adapters use the network }
            - { pkg: crypto/tls, desc: only adapters use the network }
            - { pkg: os/exec, desc: another program could use the network }
            - { pkg: syscall, desc: only adapters use the network }
            - { pkg: golang.org/x/net/proxy, desc: only adapters use the network }
            - { pkg: golang.org/x/net/websocket, desc: only adapters use the network }
            - { pkg: github.com/gorilla/websocket, desc: only adapters use the network }
            - { pkg: github.com/slack-go/slack, desc: platforms belong in adapters }
            - { pkg: github.com/bwmarrin/discordgo, desc: platforms belong in adapters }
            - { pkg: example.com/urlbot/internal/adapters, desc: imports point towards the core }
            - { pkg: example.com/urlbot/internal/server, desc: imports point towards the core }
        core:
          files: ["**/internal/core/**", "!$test"]
          deny:
            - { pkg: example.com/urlbot/internal/format, desc: imports point towards the core }
            - { pkg: example.com/urlbot/internal/config, desc: imports point towards the core }
            - { pkg: log, desc: the core sees secrets and so never logs }
    forbidigo:
      forbid:
        - { pattern: ^(print|println)$, msg: debugging output may hold user text }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gci, gofmt]
  settings:
    gci:
      sections: [standard, default, localmodule]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
