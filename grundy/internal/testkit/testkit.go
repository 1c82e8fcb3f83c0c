// Package testkit holds what the tests and benchmarks of the kernels share.
package testkit

import (
	"context"
	"math"
	"runtime"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const memory = 1 << 30

// Meter returns a meter with ample memory and no limit on steps.
func Meter(workers int) *meter.Meter {
	m := meter.New(context.Background(), memory, math.MaxInt64)
	m.Workers = workers
	return m
}

// CancelledAt returns a meter whose context is cancelled at the first tick
// that reports so many entries done.
func CancelledAt(entries, workers int) *meter.Meter {
	ctx, cancel := context.WithCancel(context.Background())
	m := Meter(workers)
	m.Restart(ctx)
	m.Report = func(done, _ int64) {
		if done >= int64(entries) {
			cancel()
		}
	}
	return m
}

// EmptyCells returns an empty array. Successive trials get each width in turn.
func EmptyCells(trial int) *cells.Array {
	switch trial % 3 {
	case 1:
		return &cells.Array{U16: []uint16{}}
	case 2:
		return &cells.Array{U32: []uint32{}}
	}
	return &cells.Array{}
}

// Ints lists the values of an array.
func Ints(a *cells.Array) []int {
	values := make([]int, a.Len())
	for i := range values {
		values[i] = int(a.At(i))
	}
	return values
}

// Bools says which of the numbers below n are in a set.
func Bools(s bitset.Set, n int) []bool {
	members := make([]bool, n)
	for i := range members {
		members[i] = s.Has(i)
	}
	return members
}

// Zeros says which of the values are 0: the losing positions of normal play.
func Zeros(values []int) []bool {
	zeros := make([]bool, len(values))
	for i, v := range values {
		zeros[i] = v == 0
	}
	return zeros
}

// Mex is the least number from 0 on that is not among the values.
func Mex(values []int) int {
	seen := make([]bool, len(values)+1)
	for _, v := range values {
		if v < len(seen) {
			seen[v] = true
		}
	}
	mex := 0
	for seen[mex] {
		mex++
	}
	return mex
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal ends the test at the first entry in which two tables differ.
func Equal[T comparable](t testing.TB, what string, got, want []T) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d entries, want %d", what, len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("%s: entry %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

// Compare runs a kernel, on as many workers as -cpu allows, and the naive loop
// for the same work, as the sub-benchmarks name/kernel and name/naive.
func Compare(b *testing.B, name string, kernel func(*meter.Meter) error, naive func()) {
	b.Run(name+"/kernel", func(b *testing.B) {
		for b.Loop() {
			Must(b, kernel(Meter(runtime.GOMAXPROCS(0))))
		}
	})
	b.Run(name+"/naive", func(b *testing.B) {
		for b.Loop() {
			naive()
		}
	})
}
