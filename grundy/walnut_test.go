package grundy_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
)

const walnutCommands = "Command Files/sprague.txt"

func walnutFiles(t *testing.T, c *grundy.Certificate) fs.FS {
	t.Helper()
	var archive bytes.Buffer
	if err := c.WriteWalnut(&archive); err != nil {
		t.Fatal(err)
	}
	return must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))(t)
}

func walnutFile(t *testing.T, files fs.FS, path string) string {
	t.Helper()
	return string(must(fs.ReadFile(files, path))(t))
}

func TestWalnutCommands(t *testing.T) {
	// Walnut takes the variables of a def as a, z.
	files := walnutFiles(t, certify(t, "position z, a; take (k, 0) for k in 1..; take (0, 2)", 0))
	commands := walnutFile(t, files, walnutCommands)
	for _, part := range []string{
		`def sg_position "?msd_2 $sg_legal(a,z)";`,
		`$sg_value0(z,a)`,
		`eval sg_condition3 "?msd_2 ~(E z,a $sg_notabsorbing0(a,z))";`,
	} {
		if !strings.Contains(commands, part) {
			t.Errorf("%s is not in:\n%s", part, commands)
		}
	}
}

func TestWalnutFilesFitTogether(t *testing.T) {
	command := regexp.MustCompile(`^(def|eval) (\w+) "\?(msd_\w+) ([a-z0-9_AE$(),&|~<>=+* ]+)";\n$`)
	call := regexp.MustCompile(`\$(\w+)`)
	for _, p := range provable() {
		c := certify(t, p.rule, p.value)
		files := walnutFiles(t, c)
		var defined []string
		for line := range strings.Lines(walnutFile(t, files, walnutCommands)) {
			match := command.FindStringSubmatch(line)
			if match == nil || slices.Contains(defined, match[2]) {
				t.Fatalf("%s: not a command with a new name: %s", p.rule, line)
			}
			for _, called := range call.FindAllStringSubmatch(line, -1) {
				if !slices.Contains(defined, called[1]) {
					walnutFile(t, files, "Automata Library/"+called[1]+".txt")
				}
			}
			if strings.HasPrefix(c.Numeration, "weights") {
				walnutFile(t, files, "Custom Bases/"+match[3]+"_addition.txt")
			}
			defined = append(defined, match[2])
		}
		readme := walnutFile(t, files, "sprague-readme.txt")
		for _, condition := range c.Conditions {
			if !strings.Contains(readme, condition) {
				t.Errorf("%s: the readme lacks %q", p.rule, condition)
			}
		}
	}
}

func TestWalnutHasNoLargeNumbers(t *testing.T) {
	c := certify(t, "take 1; take 3 if n > 3e9", grundy.Unknown)
	if _, isLimit := errors.AsType[*grundy.LimitError](c.WriteWalnut(new(bytes.Buffer))); !isLimit {
		t.Error("a number beyond 32 bits was written")
	}
}

// walnutFolder is a new one for Walnut to work in, with the files of a proof.
func walnutFolder(t *testing.T, p provableCase) string {
	t.Helper()
	home := os.Getenv("WALNUT")
	if home == "" {
		t.Skip("WALNUT does not name the folder of a compiled Walnut")
	}
	folder := t.TempDir()
	err := errors.Join(
		os.CopyFS(filepath.Join(folder, "Custom Bases"), os.DirFS(filepath.Join(home, "Custom Bases"))),
		os.CopyFS(folder, walnutFiles(t, certify(t, p.rule, p.value))),
		os.Mkdir(filepath.Join(folder, "Result"), 0o777),
	)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// runWalnut returns how many evals give FALSE. All others must give TRUE.
func runWalnut(t *testing.T, folder string) int {
	t.Helper()
	home := must(filepath.Abs(os.Getenv("WALNUT")))(t)
	// Its classes are in bin, or in jars that its build leaves.
	classes := []string{filepath.Join(home, "bin"), filepath.Join(home, "build", "libs", "*")}
	classPath := strings.Join(classes, string(os.PathListSeparator))
	java := exec.CommandContext(t.Context(), "java", "-cp", classPath, "Main.Prover")
	java.Dir = folder
	java.Stdin = strings.NewReader("load sprague.txt;\nexit;\n")
	var complaints bytes.Buffer
	java.Stderr = &complaints
	output, err := java.Output()
	verdicts := regexp.MustCompile(`(?m)^(TRUE|FALSE)\r?$`).FindAll(output, -1)
	evals := strings.Count(walnutFile(t, os.DirFS(folder), walnutCommands), "\neval ")
	if err != nil || complaints.Len() > 0 || len(verdicts) != evals {
		t.Fatalf("%d verdicts for %d evals (%v):\n%s\n%s", len(verdicts), evals, err, output, &complaints)
	}
	return bytes.Count(bytes.Join(verdicts, nil), []byte("FALSE"))
}

func TestWalnutAgrees(t *testing.T) {
	for _, p := range provable() {
		t.Run(p.name, func(t *testing.T) {
			if count := runWalnut(t, walnutFolder(t, p)); count > 0 {
				t.Errorf("%d evals give FALSE", count)
			}
		})
	}
}

func TestWalnutRefutesAMutant(t *testing.T) {
	for _, mutant := range []struct{ rule, file string }{
		{"wythoff", "Automata Library/sg_value0.txt"},
		{"lasker", "Automata Library/sg_automaton.txt"},
		{"lasker", "Automata Library/sg_cycle.txt"},
		{"fraenkel-wythoff", "Automata Library/sg_value0.txt"},
		{"fraenkel-wythoff", "Custom Bases/msd_sg2plus1_addition.txt"},
	} {
		t.Run(mutant.rule+" "+filepath.Base(mutant.file), func(t *testing.T) {
			folder := walnutFolder(t, provableCase{rule: mutant.rule, value: grundy.Unknown})
			// The last transition is dropped.
			text := walnutFile(t, os.DirFS(folder), mutant.file)
			lines := regexp.MustCompile(`(?m)^.*->.*\n`).FindAllStringIndex(text, -1)
			last := lines[len(lines)-1]
			err := os.WriteFile(filepath.Join(folder, mutant.file), []byte(text[:last[0]]+text[last[1]:]), 0o666)
			if err != nil {
				t.Fatal(err)
			}
			if runWalnut(t, folder) == 0 {
				t.Error("every eval gives TRUE")
			}
		})
	}
}
