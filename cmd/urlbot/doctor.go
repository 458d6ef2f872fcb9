package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/urlbot/internal/format"
	"example.com/urlbot/internal/server"
)

type doctorCmd struct{}

func (doctorCmd) Run(cli *root) (err error) {
	indent := func(text string) string {
		return strings.ReplaceAll(format.PrintableLines(text), "\n", "\n      ")
	}
	for _, d := range server.Doctor(context.Background(), cli.Config, os.Getenv) {
		if !d.Failed() {
			fmt.Printf("ok    %s: %s\n", d.Subject, indent(d.Detail))
			continue
		}
		fmt.Printf("FAIL  %s: %s\n      To mend: %s\n", d.Subject, indent(d.Detail), indent(d.Fix))
		err = errors.New("the bot is not ready to serve")
	}
	return err
}
