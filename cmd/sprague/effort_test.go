package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A step must stand for about the same work everywhere, or a limit would end one
// command in a second and another in an hour. Tests are not timed, so the work is
// measured as the statements that are run, which a build for coverage counts.
const (
	effortSteps = 2_000_000
	// A step is about ten statements. Assembly and the standard library do work that
	// is not counted, and a kernel that answers may take three times the limit.
	mostStatementsPerStep  = 60
	leastStatementsPerStep = 0.5
)

// effortRules has a pattern for each kernel, and for each way in which the search
// lists options. <2-9> stands for a number of that range.
func effortRules() []string {
	return []string{
		"take k*k + <0-5> for k in 1..",
		"take k*k + 1 for k in 1..<70-140>",
		"take p + <0-3> for p in primes",
		"take k for k in 1.. if popcount(k) % <2-4> == 1",
		"take 1..n/<2-5>",
		"take <2-5>*k + 1 for k in 1..; take <6-9>*k for k in 1..",
		"octal 0.<0-1>06<1-7>",
		"octal 0.20<0-7>8",
		"octal 0.<1-3>F",
		"octal 0.<1-7>(<4-7>)",
		"first take 1..n-1; take 1..last + <1-3>",
		"take 1..<2-5>; first take 1",
		"take 1, digitsum(n); take n/<2-5>",
		"take k for k in 1..n if gcd(k, n) == <1-2>",
		"take squares; stop if n < <2-5>",
		"take 1, 2, <4-9>; require n % 7 != 3",
		"state s = 0; take (1..<2-4>, 0); take (1, -1) if s == 0",
		"take 1 + (" + strings.Repeat("(n + <1-9> xor n) + ", 60) + "n) % 3; stop if n == <1-5>; first take 1",
		"let f(x) = x < 2 ? x : f(x/<2-3>) + 1; take 1..f(n)",
		"take divisors(n + <0-3>) except n",
		"split n - 2*b, n - b for b in 1..n/<2-3>",
		"misere; octal 0.7<5-7>",
	}
}

func TestStepsStandForAboutTheSameWork(t *testing.T) {
	counter := newWorkCounter(t)
	random := rand.New(rand.NewPCG(1, 1))
	for i, pattern := range effortRules() {
		rule := regexp.MustCompile(`<\d+-\d+>`).ReplaceAllStringFunc(pattern, func(span string) string {
			var least, most int
			_, _ = fmt.Sscanf(span, "<%d-%d>", &least, &most) // the pattern has matched
			return fmt.Sprint(least + random.IntN(most-least+1))
		})
		commands := [][]string{
			{"period", rule, fmt.Sprint("--losing=", random.IntN(2) == 0)},
			{"solve", rule, []string{"1e5", "1e18"}[random.IntN(2)]},
		}
		if random.IntN(4) == 0 {
			commands = append(commands, []string{"period", rule, "--engine", "reference"})
		}
		t.Run(fmt.Sprint("rule", i), func(t *testing.T) {
			t.Parallel()
			for _, command := range commands {
				statements, output := counter.run(t, append(command, "--steps", fmt.Sprint(effortSteps)))
				perStep := statements / effortSteps
				t.Logf("%5.1f statements a step: %.60q", perStep, command)
				spentAll := command[0] == "period" && !strings.Contains(output, "Proved")
				if perStep > mostStatementsPerStep || spentAll && perStep < leastStatementsPerStep {
					t.Errorf("%q runs %.1f statements for each step", command, perStep)
				}
			}
		})
	}
}

// A workCounter runs a build of the command that counts its statements.
type workCounter struct{ program, reader string }

func newWorkCounter(t *testing.T) workCounter {
	folder := t.TempDir()
	c := workCounter{program: filepath.Join(folder, "sprague.exe"), reader: filepath.Join(folder, "covdata.exe")}
	for _, args := range [][]string{
		{"build", "-covermode=count", "-coverpkg=.,../../internal/...,../../grundy/...,../../rules/...", "-o", c.program, "."},
		{"build", "-o", c.reader, "cmd/covdata"},
	} {
		if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			t.Fatalf("go %q: %v\n%s", args, err, output)
		}
	}
	return c
}

// run counts the statements of one command, on one core so that no worker waits.
func (c workCounter) run(t *testing.T, args []string) (statements float64, output string) {
	folder := t.TempDir()
	command := exec.Command(c.program, args...)
	command.Env = append(os.Environ(), "GOCOVERDIR="+folder, "GOMAXPROCS=1")
	printed, err := command.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != int(exitLimit)) {
		t.Fatalf("%q: %v\n%s", args, err, printed)
	}
	profile := filepath.Join(folder, "profile")
	if message, err := exec.Command(c.reader, "textfmt", "-i", folder, "-o", profile).CombinedOutput(); err != nil {
		t.Fatalf("covdata: %v\n%s", err, message)
	}
	text, err := os.ReadFile(profile)
	if err != nil {
		t.Fatal(err)
	}
	// Each line after the first is a block's place, its statements, and how often it ran.
	for lines := bufio.NewScanner(strings.NewReader(string(text))); lines.Scan(); {
		var place string
		var inBlock, runs float64
		if _, err := fmt.Sscan(lines.Text(), &place, &inBlock, &runs); err == nil {
			statements += inBlock * runs
		}
	}
	return statements, string(printed)
}
