package grundy_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sprague/sprague/grundy"
)

// A saved is a computation that a checkpoint keeps in its own way. The twin is
// a rule of the same shape, with other values.
type saved struct {
	name, rule, twin string
	content          grundy.Content
	to               int64 // far enough to report progress a few times
}

func everySaved() []saved {
	const (
		wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1.."
		cousin  = "position a, b; take (k, 0), (0, k), (k, 2*k) for k in 1.."
		twice   = "first take 1..n-1; take 1..2*last"
		halfway = "range last = 0; first take 1..n/2; take 1.."
		thrice  = "first take 1..n-1; take 1..3*last"
	)
	return []saved{
		{"octal", "0.6", "0.77", grundy.Values, 30_000},
		{"hexadecimal", "0.3F", "0.9F", grundy.Values, 900},
		{"sparse", "take squares", "take cubes", grundy.Values, 50_000},
		{"dense", "take primes", "take cubes", grundy.Values, 50_000},
		{"range", "take 1..n/2", "take 1..n/3", grundy.Values, 99_999},
		{"sparse-losing", "take squares", "take cubes", grundy.Outcomes, 700_000},
		{"dense-losing", "take primes", "take cubes", grundy.Outcomes, 50_000},
		{"range-losing", "take 1..n/2", "take 1..n/3", grundy.Outcomes, 99_999},
		{"remoteness", "take squares", "take cubes", grundy.Remoteness, 400_000},
		{"rays", wythoff, cousin, grundy.Values, 600},
		{"ray", "take 1.. except 2, 3", "take 1.. except 1, 3", grundy.Values, 30_000},
		{"rays-listed", wythoff, cousin, grundy.Outcomes, 5000},
		{"jumps-losing", "position a, b; take (1, 2), (3, 0)", "position a, b; take (1, 1), (0, 3)", grundy.Outcomes, 300},
		{"stairs", twice, thrice, grundy.Values, 2000},
		{"openings", twice, thrice, grundy.Outcomes, 400_000},
		{"least-takes", halfway + "2*last", halfway + "3*last", grundy.Outcomes, 300_000},
		{"search", "euclid", "position a, b; take (a/2, 0)", grundy.Values, 300},
		{"search-beyond", "stop if n == 0 or n > 40; move 2*n, n+1", "take n/2", grundy.Values, 200_000},
		{"search-remoteness", "take 1, digitsum(n); take n/3", "take n/2", grundy.Remoteness, 200_000},
		{"genus", "misere; split i, n-i for i in 1..n-1", "misere; split i, n-i for i in 2..n-2", grundy.Values, 1200},
		{"sums", "misere; octal 0.77", "misere; octal 0.07", grundy.Values, 32},
		{"sums-remoteness", "octal 0.77", "octal 0.07", grundy.Remoteness, 32},
	}
}

func (s saved) box(g *grundy.Game, to int64) grundy.Box {
	box := g.Box(to)
	for _, c := range g.Coordinates[g.Heaps():] {
		if c.Range != nil {
			box = append(box, *c.Range)
		}
	}
	return box
}

// result lists the entries, or of outcomes just the losing positions.
func (s saved) result(t *testing.T, g *grundy.Game, box grundy.Box, opt grundy.Options) (all []int64) {
	t.Helper()
	if s.content != grundy.Outcomes {
		return entries(t, g, box, s.content, opt)
	}
	table, err := grundy.Tabulate(t.Context(), g, box, s.content, opt)
	if err == nil {
		err = table.EachLosing(func(p grundy.Position) bool { all = append(all, p...); return true })
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// The file is copied as a kill would leave it, and then the run is cancelled.
// Both resume to the right values: in a box of another form, and a larger one.
func TestWorkersResumeFromAnyMoment(t *testing.T) {
	for _, s := range everySaved() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			g, folder := load(t, s.rule), t.TempDir()
			stopped, killed := filepath.Join(folder, "stopped"), filepath.Join(folder, "killed")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			opt := grundy.Options{Checkpoint: stopped, SaveEvery: time.Nanosecond, Workers: 2, Progress: func(done, _ int64) {
				if done > s.to/2 && ctx.Err() == nil {
					if data, err := os.ReadFile(stopped); errors.Join(err, os.WriteFile(killed, data, 0o644)) != nil {
						t.Error("the checkpoint cannot be copied")
					}
					cancel()
				}
			}}
			if _, err := grundy.Tabulate(ctx, g, s.box(g, s.to), s.content, opt); !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v, want it cancelled", err)
			}
			narrow, wide := s.box(g, s.to/3), s.box(g, s.to+s.to/16)
			narrow[0].Max = s.to - 1
			for _, box := range []grundy.Box{narrow, wide} {
				want := s.result(t, g, box, grundy.Options{})
				for _, file := range []string{stopped, killed} {
					if !slices.Equal(s.result(t, g, box, grundy.Options{Checkpoint: file}), want) {
						t.Errorf("%s resumes to other values for %v", filepath.Base(file), box)
					}
				}
			}
		})
	}
}

const releasedTo = 12 // the box of the files in testdata

func released(t testing.TB, s saved) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", "v1", s.name+".ckpt"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The files in testdata/v1 have format version 1, and must always open. The
// twin poses as their rule, so only what a file holds can give the right values.
func TestReleasedCheckpointsOpen(t *testing.T) {
	for _, s := range everySaved() {
		g, twin, opt := load(t, s.rule), load(t, s.twin), grundy.Options{Checkpoint: filepath.Join(t.TempDir(), "run")}
		if err := os.WriteFile(opt.Checkpoint, released(t, s), 0o644); err != nil {
			t.Fatal(err)
		}
		box := s.box(g, releasedTo)
		want := s.result(t, g, box, grundy.Options{})
		if slices.Equal(s.result(t, twin, box, grundy.Options{}), want) {
			t.Errorf("%s: the twin is too like the rule", s.name)
		}
		twin.ID = g.ID
		s.result(t, twin, s.box(g, releasedTo/2), opt) // asking for less loses nothing
		if got := s.result(t, twin, box, opt); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", s.name, got, want)
		}
	}
}

// The checksum is mended, so that the fuzzer gets past it. Whatever the file
// says, a run ends in order, and a file that is refused is left as it is.
func FuzzResume(f *testing.F) {
	all := everySaved()
	for i, s := range all {
		data := released(f, s)
		f.Add(uint8(i), data[:len(data)-sha256.Size])
	}
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		s, sum := all[int(which)%len(all)], sha256.Sum256(body)
		g, data := load(t, s.rule), slices.Concat(body, sum[:])
		opt := grundy.Options{Checkpoint: filepath.Join(t.TempDir(), "run"), Memory: 1 << 26, Steps: 1e6}
		if err := os.WriteFile(opt.Checkpoint, data, 0o644); err != nil {
			t.Fatal(err)
		}
		table, err := grundy.Tabulate(t.Context(), g, s.box(g, releasedTo+3), s.content, opt)
		if err == nil {
			err = table.Each(func(grundy.Position, int64) bool { return true })
		}
		if after, _ := os.ReadFile(opt.Checkpoint); err != nil && strings.Contains(err.Error(), "cannot resume") && !slices.Equal(after, data) {
			t.Errorf("%v, and yet it changed", err)
		}
	})
}

func TestASecondRunOnACheckpointIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.ckpt")
	tabulate := func(progress func(done, total int64)) error {
		g := load(t, "0.6")
		opt := grundy.Options{Checkpoint: path, Progress: progress, Workers: 1}
		_, err := grundy.Tabulate(t.Context(), g, g.Box(30_000), grundy.Values, opt)
		return err
	}
	var refusal error
	if err := tabulate(func(_, _ int64) { refusal = tabulate(nil) }); err != nil {
		t.Fatal(err)
	}
	if refusal == nil || !strings.Contains(refusal.Error(), path+" is in use") {
		t.Errorf("the second run gave %v", refusal)
	}
	if err := tabulate(nil); err != nil {
		t.Errorf("a run after the first gave %v", err)
	}
}
