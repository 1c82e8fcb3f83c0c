package code_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, text string) *grundy.Game {
	t.Helper()
	rule, err := rules.Load(text)
	must(t, err)
	g, err := rule.Game(rules.Settings{})
	must(t, err)
	return g.Game
}

// A query is a call of grundy or losing, with the number that it must give.
type query struct {
	function string
	at       grundy.Position
	isList   bool
	want     int64
}

func bit(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// A harness makes a program of printed code, and runs it.
type harness struct {
	file, open, close string
	// print has, for each function, a line that prints its result as a number.
	print    map[string]string
	list     string // of some numbers
	commands [][]string
}

func harnessOf(language string) harness {
	return map[string]harness{
		"python": {
			file:     "law.py",
			print:    map[string]string{"grundy": "print(grundy(%s))\n", "losing": "print(int(losing(%s)))\n"},
			list:     "[%s]",
			commands: [][]string{{"python3", "law.py"}},
		},
		"cpp": {
			file: "law.cpp", open: "#include <cstdio>\nint main() {\n", close: "}\n",
			print: map[string]string{
				"grundy": `printf("%%lld\n", grundy(%s));` + "\n",
				"losing": `printf("%%d\n", losing(%s));` + "\n",
			},
			list:     "{%s}",
			commands: [][]string{{"g++", "-Wall", "-Werror", "-o", "law", "law.cpp"}, {"./law"}},
		},
		"go": {
			file: "law.go", open: "func main() {\n", close: "}\n",
			print: map[string]string{
				"grundy": "println(grundy(%s))\n",
				"losing": "if losing(%s) { println(1) } else { println(0) }\n",
			},
			list:     "[]int64{%s}",
			commands: [][]string{{"go", "run", "law.go"}},
		},
	}[language]
}

// run gives the code's answer to each query.
func run(t *testing.T, language, source string, queries []query) []string {
	t.Helper()
	if language == "rule" {
		return runRule(t, source, queries)
	}
	h := harnessOf(language)
	if _, err := exec.LookPath(h.commands[0][0]); err != nil {
		t.Skipf("%s is not installed", h.commands[0][0])
	}
	source += h.open
	for _, q := range queries {
		arguments := strings.Trim(q.at.String(), "()")
		if q.isList {
			arguments = fmt.Sprintf(h.list, arguments)
		}
		source += fmt.Sprintf(h.print[q.function], arguments)
	}
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, h.file), []byte(source+h.close), 0o644))
	var output []byte
	for _, words := range h.commands {
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = folder
		var err error
		output, err = command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}
	return strings.Fields(string(output))
}

// runRule adds the code to a rule with as many heaps, and asks its claim.
func runRule(t *testing.T, source string, queries []query) []string {
	t.Helper()
	moves := "take 1\n"
	if len(queries[0].at) == 2 {
		moves = "position a, b; take (1, 1)\n"
	}
	rule := moves + source
	if queries[0].isList {
		rule = filepath.Join(t.TempDir(), "law.star")
		must(t, os.WriteFile(rule, []byte("def moves(p):\n    return []\n"+source), 0o644))
	}
	claim := load(t, rule).Claim
	var answers []string
	for _, q := range queries {
		if q.function == "grundy" {
			value, err := claim.Grundy(q.at)
			must(t, err)
			answers = append(answers, fmt.Sprint(value))
			continue
		}
		losing, err := claim.Losing(q.at)
		must(t, err)
		answers = append(answers, fmt.Sprint(bit(losing)))
	}
	return answers
}
