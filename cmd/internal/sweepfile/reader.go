// Package sweepfile resumes and merges the CSV files of sweeps.
//
// Every row has three cells that make its stamp: the number of its game, the number
// of games in the whole sweep, and the fingerprint of the sweep. So the stamps
// alone tell which games a file has, and where each row belongs.
//
// A file may have been through a spreadsheet. Columns are found by their names,
// rows may come in any order, and numbers get back the form that a sweep gives
// them. What cannot be read with certainty is refused, and never written over.
package sweepfile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// openingBytes is how much of a file is looked at to say what it is. It has
// room for a header and some rows.
const openingBytes = 1 << 16

// A reader gives the rows of a sweep's file.
type reader struct {
	path    string
	file    *os.File
	text    *lastByteReader
	records *csv.Reader
	opening string   // the start of the text
	header  []string // as the file has it; a spreadsheet may have added columns with no name
	columns []string // the names of the cells of a row
	places  []int    // of each column in the header
	cutLine int      // the last line, if a kill has cut it short
}

// A lastByteReader remembers how the text ends, which encoding/csv does not tell.
type lastByteReader struct {
	from io.Reader
	last byte
}

func (r *lastByteReader) Read(data []byte) (int, error) {
	n, err := r.from.Read(data)
	if n > 0 {
		r.last = data[n-1]
	}
	return n, err
}

// open starts to read a file of any content. The caller closes it.
func open(path string) (*reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	decoded := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), openingBytes)
	opening, err := decoded.Peek(openingBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.Join(err, file.Close())
	}
	r := &reader{path: path, file: file, text: &lastByteReader{from: decoded}, opening: string(opening)}
	r.records = csv.NewReader(r.text)
	r.records.FieldsPerRecord = -1
	r.records.TrimLeadingSpace = true
	return r, nil
}

func (r *reader) close() { _ = r.file.Close() } // it was only read

// record gives the next line that has something in it, without spaces around its cells.
func (r *reader) record() ([]string, error) {
	for {
		cells, err := r.records.Read()
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			return cells, nil
		}
	}
}

// readHeader requires the given columns, in any order, and rows will have them
// in that one. If there are none, it takes those of the file.
func (r *reader) readHeader(columns []string) error {
	r.header, _ = r.record() // after a failure there is no stamp in it
	for _, name := range []string{gameColumn, gamesColumn, sweepColumn} {
		if !slices.Contains(r.header, name) {
			return fmt.Errorf("%s is not the CSV output of a sweep: %s", r.path, whyNoColumn(name, r.opening))
		}
	}
	named := slices.DeleteFunc(slices.Clone(r.header), func(name string) bool { return name == "" })
	r.columns = columns
	if columns == nil {
		r.columns = named
	}
	for _, name := range r.columns {
		place := slices.Index(r.header, name)
		if place < 0 {
			return columnError(fmt.Sprintf("%s lacks the column %s", r.path, name))
		}
		r.places = append(r.places, place)
	}
	for i, name := range named {
		if !slices.Contains(r.columns, name) || slices.Contains(named[:i], name) {
			return columnError(fmt.Sprintf("%s has an extra column, %.40q", r.path, name))
		}
	}
	return nil
}

// A columnError says that a file is a sweep, but has other columns than it should.
type columnError string

func (e columnError) Error() string { return string(e) }

// next gives a row, or io.EOF. A last line that has no end and is no whole row
// is what a kill leaves, so it only sets cutLine.
func (r *reader) next() (row, error) {
	cells, err := r.record()
	for err == nil && slices.Equal(cells, r.header) { // as when files were joined by cat
		cells, err = r.record()
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		if bad.StartLine == bad.Line && r.endsInMidLine() {
			r.cutLine = bad.Line
			return row{}, io.EOF
		}
		return row{}, fmt.Errorf("%s:%d: %w; mend that line or delete it", r.path, bad.StartLine, bad.Err)
	}
	if err != nil {
		return row{}, err
	}
	line, _ := r.records.FieldPos(0)
	if !r.hasFingerprint(cells) && r.endsInMidLine() {
		r.cutLine = line
		return row{}, io.EOF
	}
	found, err := r.parse(cells)
	if err != nil {
		return row{}, fmt.Errorf("%s:%d: %w", r.path, line, err)
	}
	found.line = line
	return found, nil
}

// endsInMidLine reports whether the line just read is the last, and has no end.
// It reads on to find out, so no row can be had after it.
func (r *reader) endsInMidLine() bool {
	_, err := r.records.Read()
	return errors.Is(err, io.EOF) && r.text.last != '\n'
}

func (r *reader) hasFingerprint(cells []string) bool {
	place := slices.Index(r.header, sweepColumn)
	return place < len(cells) && len(cells[place]) == fingerprintLength
}

// parse puts the cells of a line in the order of the columns, and mends them.
func (r *reader) parse(cells []string) (row, error) {
	if !r.hasFingerprint(cells) {
		return row{}, errors.New("the row is cut short, or its cells do not line up with the header; " +
			"delete it, and the sweep will compute its game again")
	}
	for i, cell := range cells {
		if cell != "" && (i >= len(r.header) || r.header[i] == "") {
			return row{}, fmt.Errorf("the cell %.40q is in no column; delete it", cell)
		}
	}
	arranged := make([]string, len(r.columns))
	for i, place := range r.places {
		if place < len(cells) { // a spreadsheet may leave out empty cells at the end
			arranged[i] = cells[place]
		}
	}
	return newRow(r.columns, arranged)
}
