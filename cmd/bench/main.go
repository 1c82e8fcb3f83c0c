// Bench times sprague beside textbook loops and specialist programs, compares
// their values, and prints the ratios. An argument keeps the rows that hold it.
//
// It needs cc and python3. OGS names the program ogsolve, and OCTAL_GAMES the
// program analyze of tczajka/octal-games; rows for an absent one are skipped.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// A work is one row: what we compute, and whom we compare with.
type work struct {
	name, rule string
	to         int64
	content    grundy.Content
	period     bool
	rival      rival
}

func works(folder string) []work {
	textbook, python := filepath.Join(folder, "textbook"), filepath.Join(folder, "memoized.py")
	all := []work{
		{name: "take squares, values to 2·10^6", rule: "take squares", to: 2e6, rival: program("C loop", 2e6, textbook, "squares")},
		{name: "take squares, losing heaps to 2^26", rule: "take squares", to: 1 << 26, content: grundy.Outcomes, rival: program("C sieve", 1<<26, textbook, "sieve")},
		{name: "take primes, values to 10^7", rule: "take primes", to: 1e7, rival: program("C loop, to 3·10^5", 3e5, textbook, "primes")},
		{name: "Wythoff, values to 4096²", rule: "wythoff", to: 4096, rival: program("C loop, to 1000²", 1000, textbook, "wythoff")},
	}
	for _, general := range []struct {
		name, rule, key string
		to              int64
		loop            func(int) []int
	}{
		{"Euclid to 2000²", "euclid", "euclid", 2000, euclid},
		{"take a coprime amount to 5000", "take k for k in 1..n if gcd(k, n) == 1", "coprime", 5000, coprime},
		{"Mock Turtles to 1000", "mock-turtles", "turtles", 1000, turtles},
	} {
		w := work{name: general.name, rule: general.rule, to: general.to}
		for _, w.rival = range []rival{goLoop(w.to, general.loop), program("memoized Python", w.to, "python3", python, general.key)} {
			all = append(all, w)
		}
	}
	return append(all,
		work{name: "0.6 to 2^20", rule: "0.6", to: 1 << 20, rival: ogs("0.6", "rc", 1<<20)},
		work{name: "0.007 to 10^5", rule: "0.007", to: 1e5, rival: ogs("0.007", "naive", 1e5)},
		work{name: "Grundy's game to 2^20", rule: "grundys-game", to: 1 << 20, rival: octalGames("grundy", 20)},
		// The peer is told just how far the proof needs it to go; we find out.
		work{name: "period of 0.16", rule: "0.16", period: true, rival: ogs("0.16", "rc", 509_621)},
		work{name: "period of 0.56", rule: "0.56", period: true, rival: ogs("0.56", "rc", 653_569)},
		work{name: "period of 0.354", rule: "0.354", period: true, rival: ogs("0.354", "rc", 20_126_194)},
		work{name: "period of 0.376", rule: "0.376", period: true, rival: ogs("0.376", "rc", 4_536_506)},
	)
}

func main() {
	if err := run(strings.Join(os.Args[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(filter string) (err error) {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err := buildLoops(folder); err != nil {
		return err
	}
	fmt.Println("| work | against | its time | ours | ratio |\n|---|---|--:|--:|--:|")
	for _, w := range works(folder) {
		if !strings.Contains(w.name+" "+w.rival.name, filter) {
			continue
		} else if w.rival.run == nil {
			fmt.Printf("| %s | %s | skipped | | |\n", w.name, w.rival.name)
			continue
		}
		var table *grundy.Table
		var answer string
		ours, failed := median(func() (err error) { table, err = w.compute(); return err })
		theirs, err := median(func() (err error) { answer, err = w.rival.run(); return err })
		if err = errors.Join(failed, err); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		} else if want := w.rival.expect(table); !strings.Contains(answer, want) {
			return fmt.Errorf("%s: the values differ: we have %q, and %s has %q", w.name, want, w.rival.name, answer)
		}
		fmt.Printf("| %s | %s | %.3g s | %.3g s | %.2f× |\n", w.name, w.rival.name, theirs, ours, theirs/ours)
	}
	return nil
}

func (w work) compute() (*grundy.Table, error) {
	rule, err := rules.Load(w.rule)
	if err != nil {
		return nil, err
	}
	g, err := rule.Game(rules.Settings{})
	if err != nil {
		return nil, err
	} else if !w.period {
		return grundy.Tabulate(context.Background(), g.Game, g.Box(w.to), w.content, grundy.Options{})
	}
	found, err := grundy.FindPeriod(context.Background(), g.Game, g.Box(1<<26), w.content, grundy.Options{})
	if err == nil && found.Basis != grundy.Proved {
		err = errors.New("no period was proved")
	}
	return found.Table, err
}

// median is the middle of three wall times, in seconds.
func median(f func() error) (float64, error) {
	var times []float64
	for range 3 {
		runtime.GC()
		start := time.Now()
		if err := f(); err != nil {
			return 0, err
		}
		times = append(times, time.Since(start).Seconds())
	}
	slices.Sort(times)
	return times[1], nil
}
