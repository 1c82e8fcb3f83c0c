package lane_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/internal/integer"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// The loops of the operators are compared with their scalars in package op.

func newBatch(lanes int) *lane.Batch {
	b := lane.NewBatch(ruletest.Arithmetic(false), 1)
	b.Along = make([]int64, lanes)
	return &b
}

func randomColumn(random *rand.Rand, lanes int) []int64 {
	column := make([]int64, lanes)
	for i := range column {
		column[i] = random.Int64N(400) - 100
	}
	return column
}

func TestRepeatDoubtsAnUnsafeNumber(t *testing.T) {
	b := newBatch(3)
	if !slices.Equal(b.Repeat(0, 7), []int64{7, 7, 7}) || b.Doubted {
		t.Errorf("got %v, or a doubt", b.Buffer(0))
	}
	b.Repeat(0, lane.Safe)
	if !b.Doubts(2) {
		t.Error("an unsafe number is not in doubt")
	}
	b.ClearDoubts()
	if b.Doubted || b.Doubts(2) {
		t.Error("the doubt remains")
	}
}

// One side stays the same long enough for a table to be made, and then changes.
func TestGCDTablesAgreeWithGCD(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	b := newBatch(lane.Max)
	for _, n := range []int64{60, 60, 1, 97, 20_000, 20_000, 20_000, 20_000, 0, -6} {
		x := randomColumn(random, lane.Max)
		lane.GCD(b, slices.Repeat([]int64{n}, lane.Max), x, 0)
		for i, got := range b.Buffer(0) {
			if got != integer.GCD(n, x[i]) {
				t.Fatalf("gcd(%d, %d) is not %d", n, x[i], got)
			}
		}
	}
}

func TestMemberAndMasksAgreeWithEachLane(t *testing.T) {
	const lanes = 64
	random := rand.New(rand.NewPCG(2, 1))
	a := ruletest.Arithmetic(false)
	b := newBatch(lanes)
	for _, s := range []set.Set{set.Primes(syntax.Pos{}), set.Of([]int64{-5, 0, 99}), {Lo: 3, Hi: 80}, set.Empty()} {
		x := randomColumn(random, lanes)
		y := slices.Concat(x[:9], randomColumn(random, lanes-9))
		z := b.Buffer(0)
		b.Member(syntax.Pos{}, s, x, z, false)
		for i := range x {
			if z[i] == number.Truth(s.Has(a, syntax.Pos{}, x[i:i+1])) {
				t.Errorf("wrong about %d in %v", x[i], s)
			}
			equal := lane.EqualMask(x, y)>>i&1 == 1
			less := lane.LessMask(x, y)>>i&1 == 1
			if equal != (x[i] == y[i]) || less != (x[i] < y[i]) {
				t.Errorf("wrong about the order of %d and %d", x[i], y[i])
			}
		}
	}
}
