package endless_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules/internal/endless"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/set"
)

// loopOf takes amount(k), with k in slot 1, from the heap in slot 0.
func loopOf(amount func(k int64) int64) *endless.Loop[[]int64] {
	evaluate := func(vars []int64) int64 { return amount(vars[1]) }
	return &endless.Loop[[]int64]{Slot: 1, Amounts: []func([]int64) int64{evaluate}, Most: []int{0}}
}

func TestRunStopsAtTheFirstExcess(t *testing.T) {
	a := ruletest.Arithmetic(false)
	vars := []int64{16, 0}
	var members []int64
	loop := loopOf(func(k int64) int64 { return k * k })
	loop.Run(vars, a, vars, set.From(1), func(vars []int64) { members = append(members, vars[1]) })
	if !slices.Equal(members, []int64{1, 2, 3, 4}) || a.Err != nil {
		t.Errorf("got %v (%v)", members, a.Err)
	}
}

func TestRunSeesAFallJustBeyondTheStop(t *testing.T) {
	a := ruletest.Arithmetic(false)
	vars := []int64{3, 0}
	loopOf(func(k int64) int64 { return k % 7 }).Run(vars, a, vars, set.From(1), func([]int64) {})
	if !strings.Contains(fmt.Sprint(a.Err), "shrinks from 6 to 0") {
		t.Errorf("got %v", a.Err)
	}
}

func TestLookAhead(t *testing.T) {
	for want, amount := range map[string]func(k int64) int64{
		"<nil>":         func(k int64) int64 { return k / 1000 },
		"does not grow": func(k int64) int64 { return min(k, 1e6) },
		"shrinks":       func(k int64) int64 { return k % 1e12 },
	} {
		for _, thorough := range []bool{false, true} {
			a := ruletest.Arithmetic(false)
			vars := []int64{0, 0}
			loopOf(amount).LookAhead(vars, a, vars, set.From(1), thorough)
			if !strings.Contains(fmt.Sprint(a.Err), want) {
				t.Errorf("got %v, want %s", a.Err, want)
			}
		}
	}
}
