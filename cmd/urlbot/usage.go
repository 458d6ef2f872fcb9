package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

// usageError says what is wrong with the command line in words of our own. Kong's quote the
// arguments, which may hold secrets.
func usageError(err error) error {
	parseErr, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parseErr.Context == nil {
		return errors.New("the arguments cannot be read; see urlbot --help")
	}
	command := "urlbot"
	if selected := parseErr.Context.Selected(); selected != nil {
		command += " " + selected.Path()
	}
	return fmt.Errorf("%s; see %s --help", usageCause(err.Error(), parseErr.Context), command)
}

func usageCause(message string, ctx *kong.Context) string {
	switch {
	case strings.HasPrefix(message, "expected "), strings.HasPrefix(message, "missing "),
		strings.HasSuffix(message, "can't be used together"):
		return message // made of the names of commands and flags only
	case strings.HasPrefix(message, "unknown flag"):
		return "unknown flag (put -- before text that starts with a dash)"
	case ctx.Selected() == nil && strings.HasPrefix(message, "unexpected argument"):
		return "unknown command (to check a link, run urlbot check URL)"
	case strings.HasPrefix(message, "unexpected argument"):
		return "too many arguments (put quotes around text with spaces)"
	}
	for _, flag := range ctx.Flags() {
		if name := "--" + flag.Name; strings.HasPrefix(message, name+":") || strings.HasPrefix(message, name+" ") {
			if flag.IsBool() {
				return name + " takes no value"
			}
			return name + " needs a value: " + flag.FormatPlaceHolder()
		}
	}
	return "an argument is not valid"
}
