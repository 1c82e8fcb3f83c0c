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
)

const (
	awaitLimit    = time.Minute // only a failing test waits this long
	awaitInterval = 20 * time.Millisecond
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the generated parts of the docs")
	testscript.Main(m, map[string]func(){"sprague": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:       "testdata",
		Setup:     setUpScript,
		Condition: scriptCondition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus,
			"await":  awaitText,
		},
	})
}

// setUpScript lets a script run Go and Python on the code that analyze prints.
func setUpScript(env *testscript.Env) error {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return err
	}
	home, _ := os.UserHomeDir() // which only Python's version managers need
	env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
	env.Setenv("HOME", env.WorkDir)
	env.Setenv("PYENV_ROOT", filepath.Join(home, ".pyenv"))
	return nil
}

func scriptCondition(name string) (bool, error) {
	if name != "root" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return os.Geteuid() == 0, nil
}

// expectStatus is "status N ARGS…": it runs sprague, which must end with that status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	want := args[0]
	err := ts.Exec("sprague", args[1:]...)
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != want {
		ts.Fatalf("exit status %d, want %s", got, want)
	}
}

// awaitText is "await PATTERN FILE": it waits for a background command to write that.
func awaitText(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	file := args[1]
	for range awaitLimit / awaitInterval {
		data, _ := os.ReadFile(ts.MkAbs(file)) // it may not be there yet
		if pattern.Match(data) {
			return
		}
		time.Sleep(awaitInterval)
	}
	ts.Fatalf("%s never held %s", file, pattern)
}
