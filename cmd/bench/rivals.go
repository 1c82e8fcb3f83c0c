package main

import (
	"bufio"
	"embed"
	"fmt"
	"io/fs"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sprague/sprague/grundy"
)

// A rival is another way to the same values.
type rival struct {
	name   string
	absent bool // a peer that the environment does not name
	// run computes the heaps up to to, and returns what it prints of them.
	run func(to int64) (output string, err error)
	// expect gives the text that the output holds if the rival agrees with our table.
	expect func(table *grundy.Table, to int64) (string, error)
}

// compare fails unless the rival's output agrees with our table.
func (r rival) compare(output string, table *grundy.Table, to int64) error {
	want, err := r.expect(table, to)
	if err != nil {
		return err
	}
	if !strings.Contains(output, want) {
		return fmt.Errorf("the values differ: we have %q, and %s has %q", want, r.name, output)
	}
	return nil
}

//go:embed loops
var loops embed.FS

// buildLoops copies the C and Python loops into an empty folder, and compiles the C.
func buildLoops(folder string) error {
	files, err := fs.Sub(loops, "loops")
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	for _, name := range []string{"textbook", "variants"} {
		program := filepath.Join(folder, name)
		output, err := exec.Command("cc", "-O2", "-o", program, program+".c").CombinedOutput()
		if err != nil {
			return fmt.Errorf("cc: %w\n%s", err, output)
		}
	}
	return nil
}

func byHand(folder, loop string) rival {
	return command("C by hand", filepath.Join(folder, "variants"), loop)
}

func cLoop(name, folder, loop string) rival {
	return command(name, filepath.Join(folder, "textbook"), loop)
}

func pythonLoop(folder, loop string) rival {
	return command("memoized Python", "python3", filepath.Join(folder, "memoized.py"), loop)
}

func ogs(code, method string) rival {
	program := os.Getenv("OGS")
	r := command("ogs -m "+method, program, code, "-m", method, "-n")
	r.absent = program == ""
	return r
}

// command is a program that takes the largest heap as its last argument, and prints a checksum.
func command(name, program string, args ...string) rival {
	run := func(to int64) (string, error) {
		cmd := exec.Command(program, args...)
		cmd.Args = append(cmd.Args, fmt.Sprint(to))
		output, err := cmd.Output()
		return string(output), err
	}
	return rival{name: name, run: run, expect: tableChecksum}
}

func goLoop(loop func(to int) []int) rival {
	run := func(to int64) (string, error) {
		var sum checksum
		for _, value := range loop(int(to)) {
			sum.add(int64(value))
		}
		return sum.String(), nil
	}
	return rival{name: "plain Go loop", run: run, expect: tableChecksum}
}

// octalGames is a program that takes no size. It reports the largest value
// whenever it has 2^k heaps, 0 to 2^k − 1, so the work must end at such a heap.
func octalGames(game string) rival {
	program := os.Getenv("OCTAL_GAMES")
	run := func(to int64) (string, error) {
		return runUntil(exec.Command(program, game), fmt.Sprintf("n=2^%d ", bits.Len64(uint64(to))))
	}
	return rival{name: "octal-games", absent: program == "", run: run, expect: largestValue}
}

// runUntil stops a command at the first line that has the prefix, and returns that line.
func runUntil(cmd *exec.Cmd, prefix string) (string, error) {
	output, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	defer func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()         // which reports the kill
	}()
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if strings.HasPrefix(lines.Text(), prefix) {
			return lines.Text(), nil
		}
	}
	return "", fmt.Errorf("it ended without a line that starts with %q", prefix)
}

// largestValue gives the largest value and its first heap, as octal-games prints them.
func largestValue(table *grundy.Table, _ int64) (string, error) {
	var heap, largest int64
	err := table.Each(func(p grundy.Position, value int64) bool {
		if value > largest {
			heap = p[0]
			largest = value
		}
		return true
	})
	return fmt.Sprintf("G[%d]=%d ", heap, largest), err
}
