package rays

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/wavefront"
)

// scannedPerStep is how many words of sets a search for a mex passes in a step.
const scannedPerStep = 24

// fillBands computes g, and reports whether it is done: not if a value is above room.
func fillBands[T cells.Cell](m *meter.Meter, k *solver, g []T) (bool, error) {
	table := wavefront.Table{Rows: k.rows, Width: k.width, Mirrored: k.mirrored}
	table.NewRow = func(int) wavefront.Row { return newRow(k, g) }
	// The searches for a mex add to the cost that was known beforehand.
	table.Tick = func(done int, scanned int64) error {
		if err := m.Tick(done); err != nil {
			return err
		}
		m.Advance()
		return m.Step(scanned / scannedPerStep)
	}
	done, err := table.Fill(m.Workers)
	return err == nil && done == len(g), err
}
