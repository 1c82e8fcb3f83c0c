// Bench times sprague beside textbook loops and specialist programs, compares
// their values, and prints the ratios as the table of docs/speed.md.
//
//	bench [-ours] [TEXT]
//
// TEXT keeps the rows whose work or rival holds it. With -ours no rival runs,
// which is the quick way to compare two builds.
//
// The rivals need cc and python3. OGS names the program ogsolve, and OCTAL_GAMES
// the program analyze of tczajka/octal-games; rows for an absent one are skipped.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

// repeats is the least number of runs whose median ignores one that was disturbed.
const repeats = 3

func main() {
	oursOnly := flag.Bool("ours", false, "time only our side of each row")
	flag.Parse()
	if err := run(strings.Join(flag.Args(), " "), *oursOnly); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(filter string, oursOnly bool) (err error) {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	chosen := choose(works(folder), filter)
	if len(chosen) == 0 {
		return fmt.Errorf("no row holds %q; docs/speed.md lists them", filter)
	}
	if oursOnly {
		return writeOurTimes(os.Stdout, chosen)
	}
	if err := buildLoops(folder); err != nil {
		return err
	}
	return writeRatios(os.Stdout, chosen)
}

// choose keeps the works whose name holds the text, and of the others, the rivals whose name does.
func choose(all []work, text string) []work {
	var chosen []work
	for _, w := range all {
		if strings.Contains(w.name, text) {
			chosen = append(chosen, w)
			continue
		}
		w.rivals = slices.DeleteFunc(slices.Clone(w.rivals), func(r rival) bool {
			return !strings.Contains(w.name+" "+r.name, text)
		})
		if len(w.rivals) > 0 {
			chosen = append(chosen, w)
		}
	}
	return chosen
}

func writeOurTimes(out io.Writer, works []work) error {
	if _, err := fmt.Fprintln(out, "| work | ours |\n|---|--:|"); err != nil {
		return err
	}
	for _, w := range works {
		_, seconds, err := median(w.compute)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		if _, err := fmt.Fprintf(out, "| %s | %.3g s |\n", w.name, seconds); err != nil {
			return err
		}
	}
	return nil
}

func writeRatios(out io.Writer, works []work) error {
	if _, err := fmt.Fprintln(out, "| work | against | its time | ours | ratio |\n|---|---|--:|--:|--:|"); err != nil {
		return err
	}
	for _, w := range works {
		rows, err := ratioRows(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		if _, err := io.WriteString(out, rows); err != nil {
			return err
		}
	}
	return nil
}

// ratioRows times a work, and gives a row for each rival, or one with no ratio if it has none.
func ratioRows(w work) (string, error) {
	table, ours, err := median(w.compute)
	if err != nil {
		return "", err
	}
	if len(w.rivals) == 0 {
		return fmt.Sprintf("| %s | | | %.3g s | |\n", w.name, ours), nil
	}
	rows := ""
	for _, r := range w.rivals {
		if r.absent {
			rows += fmt.Sprintf("| %s | %s | skipped | %.3g s | |\n", w.name, r.name, ours)
			continue
		}
		output, theirs, err := median(func() (string, error) { return r.run(w.to) })
		if err != nil {
			return "", fmt.Errorf("%s: %w", r.name, err)
		}
		if err := r.compare(output, table, w.to); err != nil {
			return "", err
		}
		rows += fmt.Sprintf("| %s | %s | %.3g s | %.3g s | %.2f× |\n", w.name, r.name, theirs, ours, theirs/ours)
	}
	if w.plain == "" {
		return rows, nil
	}
	w.rule = w.plain
	_, plain, err := median(w.compute)
	return rows + fmt.Sprintf("| %s | our plain game | %.3g s | %.3g s | %.2f× |\n", w.name, plain, ours, plain/ours), err
}

// median runs f several times. It returns the last result, and the median wall time in seconds.
func median[T any](f func() (T, error)) (result T, seconds float64, err error) {
	times := make([]float64, repeats)
	for i := range times {
		runtime.GC() // so that no run pays for the garbage of the one before
		start := time.Now()
		result, err = f()
		if err != nil {
			return result, 0, err
		}
		times[i] = time.Since(start).Seconds()
	}
	slices.Sort(times)
	return result, times[repeats/2], nil
}
