package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// version is set for a release, with -ldflags "-X main.version=v1.2.3".
var version string

type versionCmd struct{}

func (versionCmd) Run() error {
	_, err := fmt.Printf("urlbot %s (%s)\nUnicode %s for host names\nPublic Suffix List: %s\n",
		release(), runtime.Version(), idna.UnicodeVersion, publicsuffix.List)
	return err
}

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
