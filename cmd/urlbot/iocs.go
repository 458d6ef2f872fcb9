package main

import (
	"fmt"
	"os"

	"example.com/urlbot/internal/core"
	"example.com/urlbot/internal/format"
)

type iocsCmd struct {
	source
	CSV bool `help:"Print CSV that is safe to open in a spreadsheet."`
}

func (*iocsCmd) Help() string {
	return `Reads what check reads, and lists the URL and host of each link, hop and embedded URL once.

Examples:

	urlbot iocs --file reported.eml
	urlbot iocs --csv < proxy.log > indicators.csv`
}

func (c *iocsCmd) Run(cli *root) error {
	list := format.IndicatorList{CSV: c.CSV, Files: c.isSeveral()}
	keep := func(reports []core.Report, r core.Report) []core.Report { return append(reports, r) }
	return readReports(&c.source, cli, view(c.Reveal, true), keep, func(reports []core.Report) error {
		output := list.AppendHeader(nil)
		for _, r := range reports {
			output = list.Append(output, r)
			if r.Error != "" {
				fmt.Fprintln(os.Stderr, "urlbot: the list is incomplete:", format.Printable(r.Error))
			}
		}
		return write(output)
	})
}
