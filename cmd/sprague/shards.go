package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sprague/sprague/reports"
)

// A steadyWriter sends whole lines, in bulk but never long after they came.
type steadyWriter struct {
	to      io.Writer
	pending []byte
	sent    time.Time
}

func (w *steadyWriter) write(line string) error {
	if w.pending = append(w.pending, line...); len(w.pending) < 1<<16 && time.Since(w.sent) < 20*time.Millisecond {
		return nil
	}
	return w.flush()
}

func (w *steadyWriter) flush() error {
	_, err := w.to.Write(w.pending)
	if buffered, ok := w.to.(*bufio.Writer); ok && err == nil {
		err = buffered.Flush()
	}
	w.pending, w.sent = w.pending[:0], time.Now()
	return err
}

// A stamp is the end of a sweep's row of CSV, which says where it belongs.
type stamp struct {
	game, games int64
	id          string
}

// A shardFile reads the rows of a sweep.
type shardFile struct {
	name         string
	lines        *bufio.Reader
	header, line string // line is empty after the last whole one
	stamp
	cut bool // whether a line without its end followed
}

func readShard(file *os.File) (*shardFile, error) {
	f := &shardFile{name: file.Name(), lines: bufio.NewReader(file)}
	header, _ := f.lines.ReadString('\n') // what it got shows a failure
	if f.header = header; !strings.HasSuffix(header, ",game,games,sweep\n") {
		return nil, fmt.Errorf("%s is not the CSV output of a sweep, as it was written", f.name)
	}
	return f, f.next()
}

func (f *shardFile) next() (err error) {
	if f.line, err = f.lines.ReadString('\n'); errors.Is(err, io.EOF) {
		f.line, f.cut = "", f.line != ""
		return nil
	}
	cells := append([]string{"", "", ""}, strings.Split(strings.TrimSuffix(f.line, "\n"), ",")...)
	cells = cells[len(cells)-3:]
	var badGame, badGames error
	f.game, badGame = strconv.ParseInt(cells[0], 10, 64)
	if f.games, badGames = strconv.ParseInt(cells[1], 10, 64); badGame != nil || badGames != nil {
		return cmp.Or(err, fmt.Errorf("%s has a row that no sweep wrote: %.80q", f.name, f.line))
	}
	f.id = cells[2]
	return err
}

func canResume(path string) bool {
	info, err := os.Stat(path)
	return path != "" && !strings.HasPrefix(path, "/dev/") && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular())
}

// finished counts the rows of this very sweep in a file, and their bytes. It
// fails if the file holds anything else.
func (s *sweeping) finished(path string) (rows, size int64, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, 0, nil
	} else if err != nil {
		return 0, 0, err
	}
	defer func() { _ = file.Close() }() // it was only read
	f, err := readShard(file)
	if err == nil {
		size = int64(len(f.header))
	}
	for ; err == nil && f.line != ""; err = f.next() {
		if f.stamp != (stamp{s.shard + rows*s.shards, s.out.Games, s.out.ID}) {
			return 0, 0, errors.New("another sweep")
		}
		rows, size = rows+1, size+int64(len(f.line))
	}
	return rows, size, err
}

// resume appends to the output the rows that it lacks. If it holds something
// else, that stays until a file beside it is whole.
func (s *sweeping) resume(sweep func(w io.Writer, done int64) error) error {
	path := s.output
	rows, size, err := s.finished(path)
	if err != nil {
		path += ".part"
		rows, size, _ = s.finished(path) // what is foreign there is ours to overwrite
	}
	if rows > 0 {
		s.say("resuming after the %d row(s) in %s", rows, path)
	} else {
		size = 0
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err = os.Truncate(path, size); err == nil && size == 0 {
		_, err = io.WriteString(file, s.out.Header())
	}
	if err == nil {
		err = sweep(file, rows)
	}
	if err = cmp.Or(err, file.Close()); err == nil && path != s.output {
		err = os.Rename(path, s.output)
	}
	return cannotWrite(path, err)
}

// mergeShards goes through the files twice, so that a refusal writes nothing.
func (a *app) mergeShards(paths []string) error {
	var other string
	a.flags.Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"merge", "output", "format", "verbose", "memory"}, f.Name) {
			other = f.Name
		}
	})
	if other != "" {
		return fmt.Errorf("--merge only joins files, and cannot apply --%s: leave that out", other)
	} else if a.format != reports.CSV && (a.formatName != "" || a.format != reports.Text) {
		return errors.New("--merge writes CSV only")
	} else if err := merge(io.Discard, paths); err != nil {
		return err
	}
	return a.write(func(w io.Writer) error { return merge(w, paths) })
}

func merge(w io.Writer, paths []string) error {
	waiting := map[int64]*shardFile{} // by the game of each file's next row
	var model stamp
	var header string
	admit := func(f *shardFile) error {
		if header = cmp.Or(header, f.header); f.line != "" {
			model = cmp.Or(model, f.stamp)
		}
		switch {
		case f.cut:
			return fmt.Errorf("%s ends in the middle of a row: run its shard again", f.name)
		case f.header != header || f.line != "" && (f.id != model.id || f.games != model.games):
			return fmt.Errorf("%s belongs to another sweep than the files before it", f.name)
		case f.line != "" && waiting[f.game] != nil:
			return fmt.Errorf("game %d is repeated: it is in %s and in %s", f.game, waiting[f.game].name, f.name)
		case f.line != "":
			waiting[f.game] = f
		}
		return nil
	}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		f, err := readShard(file)
		if err == nil {
			err = admit(f)
		}
		if err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, header)
	for game := int64(1); game <= model.games && err == nil; game++ {
		f := waiting[game]
		if f == nil {
			return fmt.Errorf("game %d of %d is missing: a shard is absent or unfinished", game, model.games)
		}
		delete(waiting, game)
		_, err = io.WriteString(w, f.line)
		err = cmp.Or(err, f.next(), admit(f))
	}
	if err == nil && len(waiting) > 0 {
		return errors.New("some rows are repeated, or out of their order")
	}
	return err
}
