package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sprague/sprague/rules"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the generated parts of the docs")
	testscript.Main(m, map[string]func(){"sprague": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			cache, err := exec.Command("go", "env", "GOCACHE").Output()
			home, _ := os.UserHomeDir() // which only Python's version managers need
			env.Vars = append(env.Vars, "GOCACHE="+strings.TrimSpace(string(cache)), "HOME="+env.WorkDir, "PYENV_ROOT="+filepath.Join(home, ".pyenv"))
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N ARGS… runs sprague, which must end with that status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("sprague", args[1:]...)); ok {
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
			// await PATTERN FILE waits for a background command to write that.
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for range 3000 {
					if data, _ := os.ReadFile(ts.MkAbs(args[1])); regexp.MustCompile(args[0]).Match(data) {
						return
					}
					time.Sleep(20 * time.Millisecond)
				}
				ts.Fatalf("%s never held %s", args[1], args[0])
			},
		},
	})
}

// samePage compares a page with what it should be, or under -update, mends it.
func samePage(t *testing.T, path, want string) {
	t.Helper()
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if have, _ := os.ReadFile(path); string(have) != want {
		t.Errorf("%s is out of date; make docs would write:\n%s", path, want)
	}
}

// TestDocs runs each "$ command" of a console block, whose output must follow
// it. A rule block must parse, and is saved if its first line names a file.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(pages, "../../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			samePage(t, path, regexp.MustCompile("(?s)```(console|rule)\n.*?```").ReplaceAllStringFunc(string(page), func(block string) string {
				return runBlock(t, folder, block)
			}))
		})
	}
}

func runBlock(t *testing.T, folder, block string) string {
	if text, ok := strings.CutPrefix(strings.TrimSuffix(block, "```"), "```rule\n"); ok {
		_, err := rules.Parse("example", []byte(text))
		if name := regexp.MustCompile(`^# (\S+\.rule)\n`).FindStringSubmatch(text); name != nil && err == nil {
			err = os.WriteFile(filepath.Join(folder, name[1]), []byte(text), 0o644)
		}
		if err != nil {
			t.Error(err)
		}
		return block
	}
	transcript := "```console\n"
	for line := range strings.Lines(block) {
		if text, ok := strings.CutPrefix(line, "$ "); ok {
			command := exec.Command("sh", "-c", text)
			command.Dir = folder
			output, _ := command.CombinedOutput() // a failure shows in it
			transcript += line + string(output)
		}
	}
	return transcript + "```"
}

func TestCatalogPage(t *testing.T) {
	table, err := exec.Command("sprague", "list", "--format", "markdown").Output()
	if err != nil {
		t.Fatal(err)
	}
	samePage(t, "../../docs/catalog.md", "# Catalog\n\n`sprague show NAME` prints a game's rule. `make docs` makes this page from those files.\n\n"+string(table))
}
