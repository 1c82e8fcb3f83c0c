// Package sweepfile resumes and merges the CSV files of sweeps.
//
// Every row ends in three cells, its stamp: the number of its game, the number
// of games in the whole sweep, and the fingerprint of the sweep. Shard I of N
// holds games I, I+N, I+2N, … in that order. So the stamps alone tell how far a
// file has come and where each row belongs. The other cells are copied unread.
package sweepfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	stampHeader = ",game,games,sweep\n" // how the header of a sweep ends
	stampCells  = 3
)

// A stamp is the end of a row, which says where the row belongs.
type stamp struct {
	game        int64
	games       int64
	fingerprint string
}

func parseStamp(row string) (stamp, bool) {
	cells := strings.Split(strings.TrimSuffix(row, "\n"), ",")
	if len(cells) < stampCells {
		return stamp{}, false
	}
	cells = cells[len(cells)-stampCells:]
	game, err := strconv.ParseInt(cells[0], 10, 64)
	if err != nil {
		return stamp{}, false
	}
	games, err := strconv.ParseInt(cells[1], 10, 64)
	if err != nil {
		return stamp{}, false
	}
	return stamp{game: game, games: games, fingerprint: cells[2]}, true
}

// A reader stands at one row of a sweep's file.
type reader struct {
	name   string
	in     *bufio.Reader
	header string
	row    string // with its line end; empty after the last whole row
	stamp  stamp  // of row
	cut    bool   // whether the file ends in the middle of a row
}

// newReader reads the header and the first row.
func newReader(name string, in io.Reader) (*reader, error) {
	r := &reader{name: name, in: bufio.NewReader(in)}
	r.header, _ = r.in.ReadString('\n') // after a failure it lacks its ending
	if !strings.HasSuffix(r.header, stampHeader) {
		return nil, fmt.Errorf("%s is not the CSV output of a sweep, or has been changed since", name)
	}
	if err := r.next(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *reader) atEnd() bool { return r.row == "" }

func (r *reader) next() error {
	row, err := r.in.ReadString('\n')
	if errors.Is(err, io.EOF) {
		r.row = ""
		r.cut = row != ""
		return nil
	}
	if err != nil {
		return err
	}
	found, ok := parseStamp(row)
	if !ok {
		return fmt.Errorf("%s has a row that no sweep wrote: %.80q", r.name, row)
	}
	r.row = row
	r.stamp = found
	return nil
}
