package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	barDelay    = time.Second            // quick work shows no bar
	barInterval = 100 * time.Millisecond // more often would only flicker
	barWidth    = 24                     // leaves room for the counts in 80 columns
	eraseToEnd  = "\x1b[K"
)

// A bar shows, on a terminal, the progress of work that takes a while.
type bar struct {
	mu      sync.Mutex
	out     io.Writer
	began   time.Time
	drawn   time.Time
	visible bool
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// start returns the function to report progress to, or nil if out cannot show a bar.
func (b *bar) start(out *os.File) func(done, total int64) {
	if !isTerminal(out) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.out = out
	b.began = time.Now()
	return b.draw
}

func (b *bar) draw(done, total int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	elapsed := now.Sub(b.began)
	if elapsed < barDelay || now.Sub(b.drawn) < barInterval {
		return
	}
	b.drawn = now
	b.visible = true
	// The bar is only a courtesy, so a failure to draw it is no error.
	_, _ = fmt.Fprintf(b.out, "\r%s  %v%s", progressText(done, total), elapsed.Round(time.Second), eraseToEnd)
}

// progressText takes a total of 0 as one that is not known.
func progressText(done, total int64) string {
	if total <= 0 {
		return fmt.Sprint(done, " done")
	}
	share := min(float64(done)/float64(total), 1)
	full := int(share * barWidth)
	gauge := strings.Repeat("#", full) + strings.Repeat(".", barWidth-full)
	return fmt.Sprintf("[%s] %3.0f%%  %d of %d", gauge, 100*share, done, total)
}

func (b *bar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visible {
		b.visible = false
		_, _ = io.WriteString(b.out, "\r"+eraseToEnd)
	}
}
