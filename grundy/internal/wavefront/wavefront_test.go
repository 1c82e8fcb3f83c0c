package wavefront

import (
	"errors"
	"slices"
	"testing"
)

// A pathRow counts the paths to each position, which needs the row above and the column before.
type pathRow struct {
	paths        []uint32
	width, index int
	stopAt       int
}

func (r *pathRow) MoveTo(index int) { r.index = index }

func (r *pathRow) Fill(from, to int) (work int, ok bool) {
	for column := from; column < to; column++ {
		i := r.index*r.width + column
		if i == r.stopAt {
			return 0, false
		}
		r.paths[i] = 1
		if r.index > 0 && column > 0 {
			r.paths[i] = r.paths[i-1] + r.paths[i-r.width]
		}
	}
	return to - from, true
}

func TestWorkersGoOnFromWhatIsFinal(t *testing.T) {
	const rows, width = 5*Height + 3, 2*WorkerColumns + 7
	want := make([]uint32, rows*width)
	for index := range rows {
		(&pathRow{paths: want, width: width, index: index, stopAt: -1}).Fill(0, width)
	}
	for workers := 1; workers <= 3; workers++ {
		got := make([]uint32, len(want))
		var total int64
		table := Table{Rows: rows, Width: width}
		table.Tick = func(_ int, work int64) error {
			total += work
			return nil
		}
		table.NewRow = func(int) Row { return &pathRow{paths: got, width: width, stopAt: 4*Height*width + 99} }
		done, err := table.Fill(workers)
		if err != nil || done == 0 || done > 4*Height*width+99 || !slices.Equal(got[:done], want[:done]) {
			t.Fatalf("%d workers stop with %d final (%v)", workers, done, err)
		}
		total = 0
		table.First = done/width - 1
		table.NewRow = func(int) Row { return &pathRow{paths: got, width: width, stopAt: -1} }
		done, err = table.Fill(workers)
		if err != nil || done != len(want) || !slices.Equal(got, want) || total != int64((rows-table.First)*width) {
			t.Fatalf("%d workers end with %d final, and the work %d (%v)", workers, done, total, err)
		}
	}
}

func TestATickStopsTheWorkers(t *testing.T) {
	const rows, width = 4 * Height, WorkerColumns
	paths := make([]uint32, rows*width)
	table := Table{Rows: rows, Width: width, Tick: func(int, int64) error { return errors.ErrUnsupported }}
	table.NewRow = func(int) Row { return &pathRow{paths: paths, width: width, stopAt: -1} }
	if done, err := table.Fill(2); done != 0 || !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %d and %v", done, err)
	}
}
