package op_test

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// edges has the numbers at which 64 bits are most likely to go wrong.
func edges() []int64 {
	numbers := []int64{number.Least, number.Least + 1, math.MaxInt64, math.MaxInt64 - 1, 3_037_000_500, 10, 54}
	for _, shift := range []int{0, 1, 2, 5, 6, 31, 32, 60, 61, 62} {
		power := int64(1) << shift
		numbers = append(numbers, power-1, power, power+1, -power, -power-1)
	}
	return numbers
}

func TestRecordsAreComplete(t *testing.T) {
	table := op.All()
	for _, o := range table {
		complete := true
		switch o.Class {
		case op.Arithmetic:
			complete = o.Exact != nil && (o.Arity == 1 || o.Arity == 2)
		case op.Comparison:
			complete = o.Accepts != 0 && o.Level == syntax.ComparisonLevel
		case op.Aggregate:
			complete = o.OfSet != nil && (o.Arity == 1 || o.Combine != nil)
		case op.BuiltinSet:
			complete = o.Set != nil && (o.Arity == 0 || o.Arity == 1)
		}
		if !complete || table.Named(o.Name) != o {
			t.Errorf("the record of %s is incomplete, or is not the only one", o.Name)
		}
	}
}

func TestQuickAgreesWithExact(t *testing.T) {
	for _, o := range op.All() {
		if o.Quick == nil {
			continue
		}
		answered := 0
		for _, x := range edges() {
			for _, y := range edges() {
				got, ok := o.Quick(x, y)
				if !ok {
					continue
				}
				answered++
				a := ruletest.Arithmetic(false)
				want := o.ApplyExact(a, syntax.Pos{}, x, y)
				if got != want || a.Err != nil {
					t.Fatalf("%s of %d and %d is %d, want %d (%v)", o.Name, x, y, got, want, a.Err)
				}
			}
		}
		if answered == 0 {
			t.Errorf("%s declines everything", o.Name)
		}
	}
}

// A handle on a big integer must never be taken for a small number.
func TestApplyAgreesWithExactOnBigIntegers(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(3), 70)
	numbers := []*big.Int{huge, new(big.Int).Neg(huge), big.NewInt(0), big.NewInt(1), big.NewInt(2), big.NewInt(-1)}
	for _, o := range op.All() {
		if o.Class != op.Arithmetic {
			continue
		}
		for _, x := range numbers {
			for _, y := range numbers {
				a := ruletest.Arithmetic(true)
				got := a.Big(o.Apply(a, syntax.Pos{}, a.FromBig(syntax.Pos{}, x), a.FromBig(syntax.Pos{}, y)))
				b := ruletest.Arithmetic(true)
				want := b.Big(o.Exact(b, syntax.Pos{}, x, y))
				if got.Cmp(want) != 0 || (a.Err == nil) != (b.Err == nil) {
					t.Errorf("%s of %v and %v is %v (%v), want %v (%v)", o.Name, x, y, got, a.Err, want, b.Err)
				}
			}
		}
	}
}

// scalar evaluates one lane of an operator, and reports whether it has no fault.
func scalar(o *op.Op, x, y int64) (int64, bool) {
	a := ruletest.Arithmetic(false)
	var result int64
	switch {
	case o.Class == op.Comparison:
		result = number.Truth(o.Accepts.Has(cmp.Compare(x, y)))
	case o.Class == op.Aggregate:
		result = o.Combine(a, syntax.Pos{}, x, y)
	case o.Name == op.And:
		result = number.Truth(x != 0 && y != 0)
	case o.Name == op.Or:
		result = number.Truth(x != 0 || y != 0)
	case o.Name == op.Not:
		result = number.Truth(x == 0)
	default:
		result = o.ApplyExact(a, syntax.Pos{}, x, y)
	}
	return result, a.Err == nil
}

func TestColumnsAgreeWithScalars(t *testing.T) {
	safe := slices.DeleteFunc(edges(), func(x int64) bool { return x < -lane.Safe || x >= lane.Safe })
	small := []int64{0, 1, 2, 3, 7, 12, 64, 1000}
	for _, o := range op.All() {
		if o.Loop() == nil {
			continue
		}
		sure := 0
		for _, x := range [][]int64{safe, small} {
			for i := range x {
				sure += checkLanes(t, o, x, slices.Repeat(x[i:i+1], len(x)))
				sure += checkLanes(t, o, x, slices.Concat(x[i:], x[:i]))
			}
		}
		if sure == 0 {
			t.Errorf("%s doubts every lane", o.Name)
		}
	}
}

// checkLanes returns how many lanes were not in doubt.
func checkLanes(t *testing.T, o *op.Op, x, y []int64) int {
	t.Helper()
	batch := lane.NewBatch(ruletest.Arithmetic(false), 1)
	batch.Along = x
	o.Loop()(&batch, x, y, 0)
	sure := 0
	for i, got := range batch.Buffer(0) {
		if batch.Doubts(i) {
			continue
		}
		sure++
		want, ok := scalar(o, x[i], y[i])
		if got != want || !ok || got < -lane.Safe || got > lane.Safe {
			t.Fatalf("%s of %d and %d is %d in a lane, want %d or a doubt", o.Name, x[i], y[i], got, want)
		}
	}
	return sure
}

func TestBuiltinSets(t *testing.T) {
	for _, c := range []struct {
		name    string
		arg     int64
		upTo30  string
		farAway string // a member beyond 64 bits
	}{
		{name: "primes", upTo30: "[2 3 5 7 11 13 17 19 23 29]", farAway: "618970019642690137449562111"},
		{name: "squares", upTo30: "[1 4 9 16 25]", farAway: "100000000000000000000"},
		{name: "cubes", upTo30: "[1 8 27]", farAway: "1000000000000000000000"},
		{name: "triangular", upTo30: "[1 3 6 10 15 21 28]", farAway: "50000000005000000000"},
		{name: "fibonacci", upTo30: "[1 2 3 5 8 13 21]", farAway: "354224848179261915075"},
		{name: "factorials", upTo30: "[1 2 6 24]", farAway: "51090942171709440000"},
		{name: "powers", arg: 10, upTo30: "[1 10]", farAway: "100000000000000000000"},
		{name: "divisors", arg: -12, upTo30: "[1 2 3 4 6 12]"},
		{name: "digits", arg: 9009, upTo30: "[0 9]"},
	} {
		a := ruletest.Arithmetic(true)
		s := op.All().Builtin(c.name).Set(a, syntax.Pos{}, c.arg)
		got := fmt.Sprint(s.UpTo(a, 30).List)
		if got != c.upTo30 {
			t.Errorf("%s starts with %s", c.name, got)
		}
		member, ok := new(big.Int).SetString(c.farAway, 10)
		if !ok {
			continue
		}
		has := func(x *big.Int) bool { return s.Has(a, syntax.Pos{}, []int64{a.FromBig(syntax.Pos{}, x)}) }
		if !has(member) || has(new(big.Int).Add(member, big.NewInt(1))) {
			t.Errorf("%s is wrong about %v or the next number", c.name, member)
		}
	}
}
