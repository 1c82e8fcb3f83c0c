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

// A bar shows, on a terminal, the progress of work that takes over a second.
type bar struct {
	mu           sync.Mutex
	out          io.Writer
	began, drawn time.Time
	visible      bool
}

// start returns the function to report progress to, or nil if out is no terminal.
func (b *bar) start(out *os.File) func(done, total int64) {
	if !term.IsTerminal(int(out.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.out, b.began = out, time.Now()
	return b.draw
}

func (b *bar) draw(done, total int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if now.Sub(b.began) < time.Second || now.Sub(b.drawn) < 100*time.Millisecond {
		return
	}
	text := fmt.Sprint(done, " done")
	if total > 0 {
		const width = 24
		share := min(float64(done)/float64(total), 1)
		full := int(share * width)
		text = fmt.Sprintf("[%s%s] %3.0f%%  %d of %d", strings.Repeat("#", full), strings.Repeat(".", width-full), 100*share, done, total)
	}
	b.drawn, b.visible = now, true
	_, _ = fmt.Fprintf(b.out, "\r%s  %v\x1b[K", text, now.Sub(b.began).Round(time.Second)) // it is only a courtesy
}

func (b *bar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visible {
		b.visible = false
		_, _ = io.WriteString(b.out, "\r\x1b[K")
	}
}
