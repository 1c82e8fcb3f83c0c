package kernel

import (
	"errors"
	"fmt"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

func TestStoreKeepsABoxOnlyForACheckpoint(t *testing.T) {
	fill := func(*partial.Table, []*partial.Table) error { return nil }
	for saved, want := range map[bool]string{false: "[[2 9]]", true: "[[6 6] [2 9]]"} {
		store := NewStore(testkit.Meter(1), saved)
		for _, size := range [][]int{{5, 5}, {6, 6}, {2, 9}} {
			_, err := store.FillBox("kind", size, fill)
			testkit.Must(t, err)
		}
		var sizes [][]int
		for _, table := range store.Saved() {
			sizes = append(sizes, table.Size)
		}
		if fmt.Sprint(sizes) != want || (store.Covering("kind", []int{4, 6}) != nil) != saved {
			t.Errorf("saved %t: got %v, want %s", saved, sizes, want)
		}
	}
}

func TestLengthenKeepsWhatWasFinalAtAFailure(t *testing.T) {
	m := testkit.Meter(1)
	store := NewStore(m, true)
	failure := errors.New("stopped")
	_, err := store.Lengthen("kind", 100, func(*partial.Table) error { return errors.Join(m.Tick(40), failure) })
	if !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	table, err := store.Lengthen("kind", 40, func(*partial.Table) error { return failure })
	if err != nil || table.Done != 40 {
		t.Errorf("got %+v (%v), want 40 final entries", table, err)
	}
}

func TestAmountsAreListedOnceAndChecked(t *testing.T) {
	for _, c := range []struct {
		amounts []int64
		want    error
	}{{amounts: nil}, {amounts: []int64{1, 4}}, {amounts: []int64{4, 1}, want: game.ErrShape}} {
		calls := 0
		upTo := func(int64) ([]int64, error) {
			calls++
			return c.amounts, nil
		}
		job := &Job{Request: Request{Size: []int{9}}, Shape: shape.Endless{UpTo: upTo}, Meter: testkit.Meter(1)}
		_, _ = job.Amounts()
		if _, err := job.Amounts(); !errors.Is(err, c.want) || err == nil && calls != 1 {
			t.Errorf("%v: got %v after %d calls", c.amounts, err, calls)
		}
	}
}
