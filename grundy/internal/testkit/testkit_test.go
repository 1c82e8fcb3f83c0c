package testkit

import (
	"context"
	"errors"
	"testing"
)

func TestMex(t *testing.T) {
	got := []int{Mex(nil), Mex([]int{1, 9}), Mex([]int{2, 0, 0}), Mex([]int{2, 0, 1})}
	Equal(t, "mex", got, []int{0, 0, 1, 3})
}

func TestEmptyCellsHaveEachWidth(t *testing.T) {
	got := []int{EmptyCells(0).Width(), EmptyCells(1).Width(), EmptyCells(2).Width()}
	Equal(t, "widths", got, []int{1, 2, 4})
}

func TestCancelledAt(t *testing.T) {
	m := CancelledAt(10, 1)
	Must(t, m.Tick(9))
	if err := m.Tick(10); !errors.Is(err, context.Canceled) {
		t.Errorf("the tick at 10 gives %v", err)
	}
}
