package main

import (
	"bufio"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
)

//go:embed loops
var loops embed.FS

func buildLoops(folder string) error {
	files, err := fs.Sub(loops, "loops")
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		return err
	}
	if output, err := exec.Command("cc", "-O2", "-o", filepath.Join(folder, "textbook"), filepath.Join(folder, "textbook.c")).CombinedOutput(); err != nil {
		return fmt.Errorf("cc: %w\n%s", err, output)
	}
	return nil
}

// A rival is another way to the same values.
type rival struct {
	name   string
	run    func() (output string, err error) // nil if it is absent
	expect func(*grundy.Table) string        // what its output must hold
}

// A checksum is Fletcher's, of 32 bits.
type checksum struct{ low, high uint16 }

func (c *checksum) add(v int64) {
	c.low += uint16(v)
	c.high += c.low
}

func (c checksum) String() string {
	return fmt.Sprintf("checksum: %X\n", uint32(c.high)<<16|uint32(c.low))
}

// checksumTo sums up the values, or the losing heaps, with no coordinate above n.
func checksumTo(n int64) func(*grundy.Table) string {
	return func(t *grundy.Table) string {
		var sum checksum
		_ = t.Each(func(p grundy.Position, entry int64) bool { // a failure shows in the sum
			if slices.Max(p) <= n && t.Content == grundy.Values {
				sum.add(entry)
			} else if entry == 0 && t.Content == grundy.Outcomes {
				sum.add(p[0])
			}
			return true
		})
		return sum.String()
	}
}

// program runs a command with n as its last argument.
func program(name string, n int64, command ...string) rival {
	return rival{name, func() (string, error) {
		output, err := exec.Command(command[0], append(command[1:], fmt.Sprint(n))...).Output()
		return string(output), err
	}, checksumTo(n)}
}

func goLoop(n int64, loop func(int) []int) rival {
	return rival{"plain Go loop", func() (string, error) {
		var sum checksum
		for _, v := range loop(int(n)) {
			sum.add(int64(v))
		}
		return sum.String(), nil
	}, checksumTo(n)}
}

func ogs(code, method string, n int64) rival {
	r := program("ogs -m "+method, n, os.Getenv("OGS"), code, "-m", method, "-n")
	if os.Getenv("OGS") == "" {
		r.run = nil
	}
	return r
}

// octalGames runs a program that reports the largest value at each power of
// two, and never ends by itself.
func octalGames(game string, power int) rival {
	r := rival{name: "octal-games", expect: func(t *grundy.Table) string {
		var heap, top int64
		_ = t.Each(func(p grundy.Position, entry int64) bool { // a failure shows in the result
			if entry > top && p[0] < 1<<power {
				heap, top = p[0], entry
			}
			return true
		})
		return fmt.Sprintf("[%d]=%d", heap, top)
	}}
	if os.Getenv("OCTAL_GAMES") == "" {
		return r
	}
	r.run = func() (string, error) {
		command := exec.Command("stdbuf", "-oL", os.Getenv("OCTAL_GAMES"), game)
		output, err := command.StdoutPipe()
		if err = errors.Join(err, command.Start()); err != nil {
			return "", err
		}
		defer func() { _, _ = command.Process.Kill(), command.Wait() }() // which reports the kill
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), fmt.Sprintf("n=2^%d", power)) {
				return lines.Text(), nil
			}
		}
		return "", errors.New("the peer ended early")
	}
	return r
}
