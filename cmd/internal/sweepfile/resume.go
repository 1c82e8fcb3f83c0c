package sweepfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/sprague/sprague/cmd/internal/safefile"
)

// spareEnding is added to the name of a file that holds something else. The
// sweep is written under that name, and replaces the file once it is whole.
const spareEnding = ".part"

var errOtherSweep = errors.New("the file belongs to another sweep")

// A Shard says which rows a file should hold: of the games 1 to Games, those
// numbered Index, Index+Count, and so on. A whole sweep is shard 1 of 1.
type Shard struct {
	Index, Count int64
	Games        int64
	Fingerprint  string
	// Header is the first line of a new file, with its line end.
	Header string
}

// stampAfter is the stamp of the row that follows so many others.
func (s Shard) stampAfter(rows int64) stamp {
	return stamp{game: s.Index + rows*s.Count, games: s.Games, fingerprint: s.Fingerprint}
}

// CanResume reports whether path is a regular file, or could become one.
func CanResume(path string) bool {
	if path == "" || strings.HasPrefix(path, "/dev/") {
		return false
	}
	info, err := os.Stat(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return info.Mode().IsRegular()
}

// A Partial is a file that holds the first rows of a shard, perhaps none.
type Partial struct {
	// Path is the file that the other rows go to.
	Path string
	// Rows is the number of whole rows in it.
	Rows int64

	size        int64 // the bytes of the header and those rows, or 0 if there is no row
	header      string
	destination string // the name of the file once it is whole
}

// Find looks at what earlier runs left of a shard that is to end up at path.
// It changes nothing.
func Find(path string, shard Shard) Partial {
	p := Partial{Path: path, header: shard.Header, destination: path}
	var err error
	p.Rows, p.size, err = finishedRows(p.Path, shard)
	if err != nil {
		p.Path += spareEnding
		p.Rows, p.size, _ = finishedRows(p.Path, shard) // whatever else the spare holds may be overwritten
	}
	if p.Rows == 0 {
		p.size = 0
	}
	return p
}

// finishedRows counts the rows of the shard in a file, and the bytes up to their
// end. It fails if the file holds anything else, other than the start of a row.
func finishedRows(path string, shard Shard) (rows, size int64, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, 0, nil
	}
	if err != nil {
		return 0, 0, err
	}
	defer func() { _ = file.Close() }() // it was only read
	r, err := newReader(path, file)
	if err != nil {
		return 0, 0, err
	}
	size = int64(len(r.header))
	for !r.atEnd() {
		if r.stamp != shard.stampAfter(rows) {
			return 0, 0, errOtherSweep
		}
		rows++
		size += int64(len(r.row))
		if err := r.next(); err != nil {
			return rows, size, err
		}
	}
	return rows, size, nil
}

// Complete appends what writeRest writes, which must be the rows after the first
// p.Rows. If that fails, the rows written so far stay for the next run.
func (p Partial) Complete(writeRest func(io.Writer) error) error {
	file, err := os.OpenFile(p.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return safefile.CannotWrite(p.Path, err)
	}
	err = p.appendTo(file, writeRest)
	err = cmp.Or(err, file.Close())
	if err == nil && p.Path != p.destination {
		err = os.Rename(p.Path, p.destination)
	}
	return safefile.CannotWrite(p.Path, err)
}

func (p Partial) appendTo(file *os.File, writeRest func(io.Writer) error) error {
	// Cut by name: on Windows a file that is open for appending cannot truncate itself.
	if err := os.Truncate(p.Path, p.size); err != nil {
		return err
	}
	if p.size == 0 {
		if _, err := io.WriteString(file, p.header); err != nil {
			return err
		}
	}
	return writeRest(file)
}
