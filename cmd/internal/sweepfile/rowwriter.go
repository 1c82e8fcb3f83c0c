package sweepfile

import (
	"io"
	"sync"
	"time"
)

// Rows are gathered because a write for each would cost more than a small game.
const (
	mostPendingBytes = 1 << 16
	// longestPause is short enough that a reader sees the rows as they come, and a kill loses few.
	longestPause = 20 * time.Millisecond
)

// A RowWriter gathers rows that come in quick succession into one write. Each
// write ends with a whole row, and no row waits for the next one.
type RowWriter struct {
	mu      sync.Mutex
	to      io.Writer
	pending []byte
	timer   *time.Timer // runs while rows are pending
	err     error       // the first failure
}

// NewRowWriter returns a writer that sends its rows to w, from any goroutine
// but one at a time. After a Flush it leaves w alone until the next row.
func NewRowWriter(w io.Writer) *RowWriter { return &RowWriter{to: w} }

// WriteRow takes a row with its line end. It may report the failure of an earlier row.
func (w *RowWriter) WriteRow(row string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil {
		w.timer = time.AfterFunc(longestPause, func() { _ = w.Flush() }) // err keeps the failure
	}
	w.pending = append(w.pending, row...)
	if len(w.pending) >= mostPendingBytes {
		w.send()
	}
	return w.err
}

// Flush sends the rows that are still held.
func (w *RowWriter) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.send()
	return w.err
}

func (w *RowWriter) send() {
	if w.timer == nil {
		return
	}
	w.timer.Stop()
	w.timer = nil
	if w.err == nil {
		_, w.err = w.to.Write(w.pending)
	}
	w.pending = w.pending[:0]
}
