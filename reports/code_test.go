package reports_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, text string) *grundy.Game {
	t.Helper()
	rule, err := rules.Load(text)
	check(t, err)
	g, err := rule.Game(rules.Settings{})
	check(t, err)
	return g.Game
}

// Each law is run in all four languages, and compared with what the solver
// says of small and of huge positions.
func TestCodeAgreesWithTheSolver(t *testing.T) {
	for _, name := range []string{"kayles", "lasker", "at-most-half", "mark", "fibonacci-nim", "wythoff", "fraenkel-wythoff", "euclid", "kiki", "ruler"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := load(t, name)
			a, err := study.Analyze(t.Context(), g, g.Box([]int64{30_000, 300}[g.Heaps()-1]), grundy.Options{Effort: 50_000_000})
			check(t, err)
			positions, want := samplePositions(t, g)
			for _, language := range reports.Languages() {
				t.Run(language, func(t *testing.T) {
					var code strings.Builder
					check(t, reports.WriteCode(&code, a, language))
					if got := runCode(t, g, language, code.String(), positions); got != want {
						t.Errorf("got  %s\nwant %s\nfrom\n%s", got, want, code.String())
					}
				})
			}
		})
	}
}

func samplePositions(t *testing.T, g *grundy.Game) (positions []grundy.Position, losing string) {
	random, solver := rand.New(rand.NewPCG(1, 2)), grundy.NewSolver(grundy.Options{})
	const large, larger = 259695496911122585, 420196140727489673 // Fibonacci numbers
	for i := range int64(60) {
		heaps := []int64{1 + i%12, 1 + i/5}
		if i >= 54 {
			heaps = []int64{large + i%2, larger + i%3 - 1}
		} else if i >= 40 {
			heaps = []int64{random.Int64N(1e18), random.Int64N(1e18)}
		}
		p := grundy.Position(heaps[:g.Heaps()])
		s, err := solver.Solve(t.Context(), []grundy.Part{{Game: g, Position: g.Position(p...)}}, grundy.Question{})
		check(t, err)
		positions, losing = append(positions, p), losing+map[bool]string{true: "1", false: "0"}[s.Losing]
	}
	return positions, losing
}

func runCode(t *testing.T, g *grundy.Game, language, code string, positions []grundy.Position) (output string) {
	if language == "rule" {
		claimed := load(t, []string{"take 1\n", "position x, y; take (1, 1)\n"}[g.Heaps()-1]+code)
		for _, p := range positions {
			losing, err := claimed.Claim.Losing(p)
			check(t, err)
			output += map[bool]string{true: "1", false: "0"}[losing]
		}
		return output
	}
	how := map[string]struct{ tool, file, open, call, end, run string }{
		"python": {"python3", "law.py", "", "print(int(losing(%s)), end='')\n", "", "python3 law.py"},
		"cpp":    {"g++", "law.cpp", "#include <cstdio>\nint main() {\n", "printf(\"%%d\", losing(%s));\n", "}\n", "g++ -Wall -Werror law.cpp && ./a.out"},
		"go":     {"go", "law.go", "func main() {\n", "print(map[bool]int{true: 1}[losing(%s)])\n", "}\n", "go run law.go"},
	}[language]
	if _, err := exec.LookPath(how.tool); err != nil {
		t.Skipf("%s is not installed", how.tool)
	}
	code += how.open
	for _, p := range positions {
		code += fmt.Sprintf(how.call, strings.Trim(p.String(), "()"))
	}
	command := exec.Command("sh", "-c", how.run)
	command.Dir = t.TempDir()
	check(t, os.WriteFile(filepath.Join(command.Dir, how.file), []byte(code+how.end), 0o644))
	result, _ := command.CombinedOutput() // a failure shows in it
	return string(result)
}
