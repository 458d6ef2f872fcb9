package main

import (
	"example.com/urlbot/internal/format"
)

type cleanCmd struct {
	URL    string `arg:"" help:"The link to clean."`
	Reveal bool   `help:"Print secrets too."`
	outputFlags
	clockFlag
}

func (*cleanCmd) Help() string {
	return `The result goes to standard output, and notes on it to standard error.

Example:

	urlbot clean 'https://shop.example/cart?id=7&utm_source=mail'`
}

func (c *cleanCmd) Run(cli *root) error {
	checker, err := cli.checker(c.Now)
	if err != nil {
		return err
	}
	cleaned := checker.Clean(c.URL, view(c.Reveal, true))
	return printForPipe(&c.outputFlags, cleaned, format.Cleaned, cleaned.Error)
}
