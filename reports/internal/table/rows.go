package table

import (
	"bufio"
	"cmp"
	"slices"
	"strconv"

	"github.com/sprague/sprague/grundy"
)

const (
	// longestRun bounds the entries that wait to be formatted, so that they stay
	// in the processor's cache.
	longestRun = 1024
	// cachedEntries is how many entries, from 0 up, have their text remembered.
	// Larger ones seldom recur.
	cachedEntries = 1 << 14
	// writeSize is how many bytes are gathered for one write: what a pipe holds.
	writeSize = 1 << 16
)

// A rowSyntax is the text around and between the cells of a streamed table.
type rowSyntax struct {
	header, footer string
	beforeCell     []string // for each column
	afterRow       string
	betweenRows    string
	unknown        string // in place of a value that the table does not hold
	quote          string // around an outcome
	// infinite writes the cell of such a value.
	infinite func(*grundy.Infinite) string
}

// separators gives the text before each of so many cells of a row.
func separators(columns int, first, others string) []string {
	before := slices.Repeat([]string{others}, columns)
	if columns > 0 {
		before[0] = first
	}
	return before
}

// writeRows streams a row for each position, in the syntax for its columns.
func writeRows(out *bufio.Writer, t *grundy.Table, opt Options, syntaxFor func(columns []string) rowSyntax) error {
	if opt.Pairs {
		return writePairRows(out, t, opt, syntaxFor(pairColumns()))
	}
	columns := opt.columns(t)
	if err := CheckColumns(columns); err != nil {
		return err
	}
	syntax := syntaxFor(columns)
	w := &rowWriter{
		out:      out,
		syntax:   syntax,
		table:    t,
		opt:      opt,
		text:     []byte(syntax.header),
		suffixes: make([]string, cachedEntries),
	}
	if err := opt.each(t, w.add); err != nil {
		return err
	}
	if err := w.formatRun(); err != nil {
		return err
	}
	_, err := out.Write(append(w.text, syntax.footer...))
	return err
}

// A rowWriter formats as few numbers as it can, since that is most of the cost
// of a large table. A row is a prefix, which has the coordinates, and a suffix.
// In a run of consecutive positions, up to ten prefixes differ only in their
// last digit, so one is formatted and the others are copies with that digit
// changed. A suffix depends on the entry alone, so it is remembered.
type rowWriter struct {
	out    *bufio.Writer
	syntax rowSyntax
	table  *grundy.Table
	opt    Options

	next     grundy.Position // the first position of the run that is not yet formatted
	run      []int64         // the entries of the run
	started  bool            // whether any row has been formatted
	text     []byte          // formatted, and not yet written
	prefix   []byte          // kept for its capacity
	suffixes []string        // by entry; "" until that entry is seen
}

// add puts a position in the run, or starts a new run with it.
func (w *rowWriter) add(p grundy.Position, entry int64) error {
	last := len(p) - 1
	count := len(w.run)
	continuesRun := count > 0 && count < longestRun &&
		p[last] == w.next[last]+int64(count) && slices.Equal(p[:last], w.next[:last])
	if !continuesRun {
		if err := w.formatRun(); err != nil {
			return err
		}
		w.next = append(w.next[:0], p...)
	}
	w.run = append(w.run, entry)
	return nil
}

// formatRun turns the run into text, and writes the text once there is enough.
func (w *rowWriter) formatRun() error {
	text := w.text
	last := len(w.next) - 1
	for entries := w.run; len(entries) > 0; {
		prefix := append(w.prefix[:0], w.syntax.betweenRows...)
		for c, x := range w.next {
			prefix = append(prefix, w.syntax.beforeCell[c]...)
			prefix = strconv.AppendInt(prefix, x, 10)
		}
		digit := prefix[len(prefix)-1]
		count := min(int('9'-digit)+1, len(entries))
		for i, entry := range entries[:count] {
			if w.started {
				text = append(text, prefix...)
			} else {
				text = append(text, prefix[len(w.syntax.betweenRows):]...)
				w.started = true
			}
			text[len(text)-1] = digit + byte(i)
			if w.isRemembered(entry) && w.suffixes[entry] != "" {
				text = append(text, w.suffixes[entry]...)
				continue
			}
			var err error
			text, err = w.appendSuffix(text, entry, int64(i))
			if err != nil {
				return err
			}
		}
		w.prefix = prefix
		w.next[last] += int64(count)
		entries = entries[count:]
	}
	w.run = w.run[:0]
	if len(text) < writeSize {
		w.text = text
		return nil
	}
	w.text = text[:0]
	_, err := w.out.Write(text)
	return err
}

// isRemembered reports whether an entry has a place among the suffixes.
func (w *rowWriter) isRemembered(entry int64) bool { return uint64(entry) < uint64(len(w.suffixes)) }

// appendSuffix ends the row of the position that lies offset beyond w.next.
func (w *rowWriter) appendSuffix(text []byte, entry, offset int64) (_ []byte, err error) {
	start := len(text)
	last := len(w.next) - 1
	w.next[last] += offset
	if !w.opt.Losing {
		text, err = w.appendEntry(text, entry)
	}
	if w.opt.hasExtras() && err == nil {
		text, err = w.appendExtras(text)
	}
	w.next[last] -= offset
	text = append(text, w.syntax.afterRow...)
	if w.isRemembered(entry) && !w.opt.hasExtras() { // which vary with the position
		w.suffixes[entry] = string(text[start:])
	}
	return text, err
}

// appendEntry adds the cells of the value and the outcome of w.next.
func (w *rowWriter) appendEntry(text []byte, entry int64) (_ []byte, err error) {
	column := len(w.table.Box)
	text = append(text, w.syntax.beforeCell[column]...)
	var value grundy.Value
	if entry < 0 {
		value, err = w.table.ValueAt(w.next)
	}
	switch {
	case value.Infinite != nil:
		text = append(text, w.syntax.infinite(value.Infinite)...)
	case entry < 0, w.table.Content == grundy.Outcomes && entry != 0:
		text = append(text, w.syntax.unknown...)
	default:
		text = strconv.AppendInt(text, entry, 10)
	}
	return w.appendWord(text, column+1, string(w.table.Outcome(entry))), err
}

func (w *rowWriter) appendExtras(text []byte) ([]byte, error) {
	remoteness, genus, err := w.opt.extras(w.next)
	column := len(w.syntax.beforeCell) - 1
	if w.opt.Remoteness != nil {
		before := w.syntax.beforeCell[column]
		if w.opt.Genus != nil {
			before = w.syntax.beforeCell[column-1]
		}
		text = append(append(text, before...), cmp.Or(remoteness, w.syntax.unknown)...)
	}
	if w.opt.Genus != nil {
		text = w.appendWord(text, column, genus.String())
	}
	return text, err
}

func (w *rowWriter) appendWord(text []byte, column int, word string) []byte {
	text = append(text, w.syntax.beforeCell[column]...)
	text = append(text, w.syntax.quote...)
	text = append(text, word...)
	return append(text, w.syntax.quote...)
}
