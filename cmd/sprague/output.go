package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sprague/sprague/reports"
)

// writer gives a command -o and --format, and checks both before it runs.
func (a *app) writer(cmd *cobra.Command, formats []reports.Format, run func(args []string) error) *cobra.Command {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = string(f)
	}
	cmd.Flags().StringVarP(&a.output, "output", "o", "", "write to this `FILE`, whose ending picks the format")
	cmd.Flags().StringVar(&a.formatName, "format", "", strings.Join(names, ", "))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		a.flags, a.format = cmd.Flags(), formats[0]
		if f, known := formatOf(strings.TrimPrefix(filepath.Ext(a.output), ".")); a.formatName != "" {
			a.format, _ = formatOf(a.formatName)
		} else if known || f != "" && formats[0] != reports.Text {
			a.format = f
		}
		if !slices.Contains(formats, a.format) {
			return fmt.Errorf("%s cannot write %s; --format and the ending of -o choose from %s", cmd.Name(), a.format, strings.Join(names, ", "))
		}
		if a.output == "-" {
			a.output = ""
		}
		if err := a.checkOutput(args); err != nil {
			return err
		}
		return run(args)
	}
	return cmd
}

func formatOf(name string) (f reports.Format, known bool) {
	name = strings.ToLower(name)
	name = cmp.Or(map[string]string{"txt": "text", "md": "markdown", "tex": "latex", "htm": "html", "gv": "dot", "jsonl": "json", "b-file": "bfile"}[name], name)
	return reports.Format(name), slices.Contains(strings.Fields("text csv json markdown latex bfile html png svg pdf dot tsv xls xlsx ods doc docx"), name)
}

// checkOutput fails before the work if its result would have nowhere to go.
func (a *app) checkOutput(args []string) error {
	if a.output == "" {
		return nil
	}
	info, err := os.Stat(a.output)
	if err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", a.output)
	} else if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	for _, input := range append(slices.Clone(args), a.checkpoint) {
		if other, failed := os.Stat(input); input == a.checkpoint && input == a.output || err == nil && failed == nil && os.SameFile(info, other) {
			return fmt.Errorf("cannot write %s: it is also read by this command", a.output)
		}
	}
	file, err := a.createBeside(a.output)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func (a *app) createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".sprague-%x.tmp", rand.Uint64()))
	a.temporary.Store(&name)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return file, cannotWrite(path, err)
}

func cannotWrite(path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Op != "read" {
		return fmt.Errorf("cannot write %s: %w", path, e.Err)
	}
	return err
}

// write sends a result to -o or to standard output.
func (a *app) write(produce func(io.Writer) error) error {
	if a.output == "" {
		return cannotWrite("standard output", a.buffered(a.stdout, produce))
	}
	return a.writeFile(a.output, produce)
}

// writeFile replaces a regular file only once all is written. Pipes and
// devices are written directly.
func (a *app) writeFile(path string, produce func(io.Writer) error) error {
	info, statErr := os.Stat(path)
	if statErr == nil && !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/dev/std") {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err == nil {
			err = cmp.Or(a.buffered(file, produce), file.Close())
		}
		return cannotWrite(path, err)
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	file, err := a.createBeside(target)
	if err != nil {
		return err
	}
	if statErr == nil {
		_ = file.Chmod(info.Mode().Perm()) // not every file system has modes
	}
	if err = cmp.Or(a.buffered(file, produce), file.Close()); err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return cannotWrite(path, err)
}

func (a *app) buffered(file *os.File, produce func(io.Writer) error) error {
	out := bufio.NewWriter(interruptible{a, file})
	if err := produce(out); err != nil {
		return err
	}
	return out.Flush()
}

// An interruptible writer fails after Ctrl-C, and keeps clear of the bar.
type interruptible struct {
	app  *app
	file *os.File
}

func (w interruptible) Write(data []byte) (int, error) {
	if err := w.app.ctx.Err(); err != nil {
		return 0, err
	}
	if w.file == w.app.stdout {
		w.app.bar.clear()
	}
	return w.file.Write(data)
}

// abandon ends a run that has not ended by itself soon after Ctrl-C, as when
// it waits for input or is inside one of Starlark's built-ins.
func (a *app) abandon() {
	patience := 500 * time.Millisecond
	if a.saving.Load() {
		patience = 30 * time.Second
	}
	time.Sleep(patience)
	if name := a.temporary.Load(); name != nil {
		_ = os.Remove(*name) // it may be gone already
	}
	a.say("interrupted")
	os.Exit(exitInterrupted)
}

// screen gives the width of the terminal that results go to, or 0, and whether
// they may be coloured.
func (a *app) screen() (width int, color bool) {
	if a.output != "" || !term.IsTerminal(int(a.stdout.Fd())) {
		return 0, false
	}
	width, _, _ = term.GetSize(int(a.stdout.Fd())) // 0 if it fails
	return width, os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
