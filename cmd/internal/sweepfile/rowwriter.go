package sweepfile

import (
	"io"
	"time"
)

// Rows are gathered because a write for each would cost more than a small game.
const (
	mostPendingBytes = 1 << 16
	// longestPause is short enough that a reader sees the rows as they come.
	longestPause = 20 * time.Millisecond
)

// A RowWriter gathers rows that come in quick succession into one write. Each
// write ends with a whole row.
type RowWriter struct {
	to       io.Writer
	pending  []byte
	lastSent time.Time
}

// NewRowWriter returns a writer that sends its rows to w.
func NewRowWriter(w io.Writer) *RowWriter { return &RowWriter{to: w} }

// WriteRow takes a row with its line end.
func (w *RowWriter) WriteRow(row string) error {
	w.pending = append(w.pending, row...)
	if len(w.pending) < mostPendingBytes && time.Since(w.lastSent) < longestPause {
		return nil
	}
	return w.Flush()
}

// Flush sends the rows that are still held.
func (w *RowWriter) Flush() error {
	if len(w.pending) == 0 {
		return nil
	}
	_, err := w.to.Write(w.pending)
	w.pending = w.pending[:0]
	w.lastSent = time.Now()
	return err
}
