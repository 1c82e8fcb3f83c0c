package main

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/term"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/cmd/internal/safefile"
	"github.com/sprague/sprague/reports"
)

// These lead to the files that a shell has redirected, on systems that have such names.
const (
	standardInput  = "/dev/stdin"
	standardOutput = "/dev/stdout"
)

// An output is where the result of a command goes.
type output struct {
	process     *process
	path        string // "" for standard output
	format      reports.Format
	formatNamed bool // whether --format chose it
	// others are the files of the command that this one must not replace.
	others []safefile.Use
}

// toFile is an output for another file that the command writes.
func (o output) toFile(path string) (output, error) {
	first := safefile.Use{Path: cmp.Or(o.path, standardOutput), Role: "where the result goes"}
	others := append(slices.Clone(o.others), first)
	return output{process: o.process, path: path, others: others}, safefile.Check(path, others)
}

// write sends what produce writes, through a buffer. A regular file is replaced only once all is written.
func (o output) write(ctx context.Context, produce func(io.Writer) error) error {
	return o.writeUnbuffered(ctx, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		if err := produce(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

func (o output) writeString(ctx context.Context, text string) error {
	return o.writeUnbuffered(ctx, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// writeUnbuffered is for a result that comes piece by piece, and that decides when to send each.
func (o output) writeUnbuffered(ctx context.Context, produce func(io.Writer) error) error {
	if o.path == "" {
		stdout := barClearingWriter{to: o.process.stdout, bar: &o.process.messages.bar}
		return produce(interruptibleWriter{ctx: ctx, to: safefile.Named("standard output", stdout)})
	}
	return o.process.files.Write(o.path, func(file io.Writer) error {
		return produce(interruptibleWriter{ctx: ctx, to: file})
	})
}

func (o output) isTerminal() bool { return o.path == "" && isTerminal(o.process.stdout) }

// width is that of the terminal that the result goes to, or 0.
func (o output) width() int {
	if !o.isTerminal() {
		return 0
	}
	width, _, _ := term.GetSize(int(o.process.stdout.Fd())) // 0 if it fails
	return width
}

func (o output) takesColor() bool {
	return o.isTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// An interruptibleWriter fails after Ctrl-C, which ends a long table.
type interruptibleWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w interruptibleWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}

// A barClearingWriter may share its terminal with the progress bar.
type barClearingWriter struct {
	to  io.Writer
	bar *bar
}

func (w barClearingWriter) Write(data []byte) (int, error) {
	w.bar.clear()
	return w.to.Write(data)
}

// saveBeside stores the figures of a report, or the images of a TikZ picture. It is nil for standard output.
func (o output) saveBeside(ctx context.Context) func(ending string, data []byte) (name string, err error) {
	if o.path == "" {
		return nil
	}
	return func(ending string, data []byte) (string, error) {
		name := request.FigureName(o.path, ending)
		folder, _ := filepath.Split(o.path) // as it was typed: cleaning would misread ".." after a link
		beside, err := o.toFile(folder + name)
		if err != nil {
			return "", err
		}
		return name, beside.writeString(ctx, string(data))
	}
}
