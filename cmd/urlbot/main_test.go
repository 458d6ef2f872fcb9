package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts and the docs")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"urlbot": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status runs a command, and checks its exit status: status 2 urlbot check --nonsense
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s", got)
	}
}

// TestDocs runs each "$ command" of a console block, and expects the lines below it.
func TestDocs(t *testing.T) {
	example := regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`\n].*\n|\n)*)")
	for _, page := range []string{"../../docs/commands.md", "../../docs/files.md", "../../docs/report.md"} {
		text := readFile(t, page)
		if !example.MatchString(text) {
			t.Errorf("%s has no examples", page)
		}
		got := example.ReplaceAllStringFunc(text, func(block string) string {
			command := example.FindStringSubmatch(block)[1]
			shell := exec.CommandContext(t.Context(), "sh", "-c", command)
			shell.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0", "URLBOT_CONFIG=")
			output, err := shell.CombinedOutput()
			if err != nil {
				t.Errorf("%s: %v", command, err)
			}
			return "$ " + command + "\n" + string(output)
		})
		if *update {
			writeFile(t, page, got)
		} else if diff := cmp.Diff(strings.Split(text, "\n"), strings.Split(got, "\n")); diff != "" {
			t.Errorf("%s is out of date; go test ./cmd/urlbot -update rewrites it:\n%s", page, diff)
		}
	}
}

func readFile(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func writeFile(tb testing.TB, name, text string) {
	tb.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
}

// A console runs urlbot in this process, where thousands of runs are quick.
type console struct {
	tb  testing.TB
	dir string
}

func newConsole(tb testing.TB) console { return console{tb, tb.TempDir()} }

func (c console) setInput(text string) { writeFile(c.tb, filepath.Join(c.dir, "0"), text) }

// run returns standard output, and standard error with the error that main would print.
func (c console) run(args ...string) (stdout, stderr string) {
	err := c.runUnread(args...)
	stdout, stderr = readFile(c.tb, filepath.Join(c.dir, "1")), readFile(c.tb, filepath.Join(c.dir, "2"))
	if err != nil {
		stderr += err.Error()
	}
	return stdout, stderr
}

func (c console) runUnread(args ...string) error {
	for fd, stream := range []**os.File{&os.Stdin, &os.Stdout, &os.Stderr} {
		mode := os.O_CREATE | os.O_RDWR
		if stream != &os.Stdin {
			mode |= os.O_TRUNC
		}
		f, err := os.OpenFile(filepath.Join(c.dir, strconv.Itoa(fd)), mode, 0o600)
		if err != nil {
			return err
		}
		defer func(old *os.File) { *stream, _ = old, f.Close() }(*stream)
		*stream = f
	}
	return run(args)
}
