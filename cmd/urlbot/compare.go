package main

import (
	"os"

	"example.com/urlbot/internal/format"
)

type compareCmd struct {
	A string `arg:"" help:"A URL. If it holds a redirect_uri, that is compared with B too."`
	B string `arg:"" help:"The URL to compare it with."`
	outputFlags
	clockFlag
}

func (*compareCmd) Help() string {
	return `Example:

	urlbot compare https://app.example/callback https://APP.example:443/callback`
}

func (c *compareCmd) Run(cli *root) error {
	checker, err := cli.checker(c.Now)
	if err != nil {
		return err
	}
	return write(appendResult(nil, &c.outputFlags, c.terminal(os.Stdout), checker.Compare(c.A, c.B, view(false, c.JSON)), format.Comparison))
}
