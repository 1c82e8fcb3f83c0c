package reports

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A rowFormat is the text around and between the cells of a streamed table.
type rowFormat struct {
	head, tail string
	before     []string // each cell
	end        string   // of a row
	between    string   // rows
	null       string
	quote      string // around an outcome
}

// distinct refuses a name from a rule that an output needs for itself.
func distinct(columns []string) error {
	for i, name := range columns {
		if slices.Contains(columns[:i], name) {
			return fmt.Errorf("the output has a column %s of its own: call the rule's %[1]s something else", name)
		}
	}
	return nil
}

func newRowFormat(f Format, columns []string, t *grundy.Table) (r rowFormat, err error) {
	if err := distinct(columns); err != nil {
		return r, err
	}
	r.end, r.before = "\n", make([]string, len(columns))
	for i, name := range columns {
		switch f {
		case CSV:
			r.before[i] = ","[:min(i, 1)]
			r.head += r.before[i] + escape.CSV(name)
		case Markdown:
			r.before[i] = " | "[1-min(i, 1):]
			r.head += r.before[i] + escape.Markdown(name)
		case JSON:
			r.before[i] = "{,"[min(i, 1):][:1] + escape.JSON(name) + ":"
		default:
			return r, unsupported(f)
		}
	}
	switch f {
	case CSV:
		r.head += "\n"
	case Markdown:
		r.head, r.end = r.head+" |\n|"+strings.Repeat("--:|", len(columns))+"\n", " |\n"
	default:
		r.head, r.tail, r.end, r.between, r.null, r.quote = "[\n", "\n]\n", "}", ",\n", "null", `"`
		if t.Basis == grundy.Claimed {
			r.end = `,"basis":"claimed"}`
		}
	}
	return r, nil
}

// appendEntry adds the cells of the value and the outcome.
func (r rowFormat) appendEntry(text []byte, t *grundy.Table, entry int64) []byte {
	if text = append(text, r.before[len(t.Box)]...); t.Content == grundy.Outcomes && entry != 0 {
		text = append(text, r.null...)
	} else {
		text = strconv.AppendInt(text, entry, 10)
	}
	return append(append(append(append(text, r.before[len(t.Box)+1]...), r.quote...), phrase.Outcome(t.Loses(entry))...), r.quote...)
}

func writeRows(out *bufio.Writer, t *grundy.Table, opt TableOptions) error {
	if opt.Format == BFile {
		return writeBFile(out, t, opt)
	}
	columns := names(t.Box)
	if !opt.Losing {
		columns = append(columns, "grundy", "outcome")
		if t.Content == grundy.Remoteness {
			columns[len(t.Box)] = "remoteness"
		}
	}
	if opt.Remoteness != nil {
		columns = append(columns, "remoteness")
	}
	format, err := newRowFormat(opt.Format, columns, t)
	if err != nil {
		return err
	}
	w := &rowWriter{out: out, format: format, table: t, opt: opt, text: []byte(format.head), tails: make([]string, 1<<14)}
	if err := opt.each(t, w.add); err != nil {
		return err
	} else if err := w.flush(); err != nil {
		return err
	}
	_, err = out.Write(append(w.text, format.tail...))
	return err
}

// A rowWriter gathers a stretch of positions that follow one another, as ten of
// those share all their text before the last digit.
type rowWriter struct {
	out    *bufio.Writer
	format rowFormat
	table  *grundy.Table
	opt    TableOptions

	first   grundy.Position
	entries []int64
	started bool
	text    []byte
	lead    []byte
	tails   []string // the text that follows the coordinates, for small entries
}

func (w *rowWriter) add(p grundy.Position, entry int64) error {
	last, count := len(p)-1, len(w.entries)
	if count == 0 || count == 1024 || p[last] != w.first[last]+int64(count) || !slices.Equal(p[:last], w.first[:last]) {
		if err := w.flush(); err != nil {
			return err
		}
		w.first = append(w.first[:0], p...)
	}
	w.entries = append(w.entries, entry)
	return nil
}

func (w *rowWriter) flush() (err error) {
	p, last, text := w.first, len(w.first)-1, w.text
	for entries := w.entries; len(entries) > 0; {
		lead := append(w.lead[:0], w.format.between...)
		for c, x := range p {
			lead = strconv.AppendInt(append(lead, w.format.before[c]...), x, 10)
		}
		digit := lead[len(lead)-1]
		count := min(int('9'-digit)+1, len(entries))
		for i, entry := range entries[:count] {
			if !w.started {
				text, w.started = append(text, lead[len(w.format.between):]...), true
			} else {
				text = append(text, lead...)
			}
			if text[len(text)-1] = digit + byte(i); entry < int64(len(w.tails)) && w.tails[entry] != "" {
				text = append(text, w.tails[entry]...)
			} else if text, err = w.finish(text, entry, i); err != nil {
				return err
			}
		}
		w.lead, entries, p[last] = lead, entries[count:], p[last]+int64(count)
	}
	if w.text, w.entries = text, w.entries[:0]; len(text) >= 1<<16 {
		_, err = w.out.Write(text)
		w.text = text[:0]
	}
	return err
}

// finish adds what follows the coordinates of the position i after first.
func (w *rowWriter) finish(text []byte, entry int64, i int) ([]byte, error) {
	start := len(text)
	if !w.opt.Losing {
		text = w.format.appendEntry(text, w.table, entry)
	}
	if w.opt.Remoteness == nil {
		if text = append(text, w.format.end...); entry < int64(len(w.tails)) {
			w.tails[entry] = string(text[start:])
		}
		return text, nil
	}
	last := len(w.first) - 1
	w.first[last] += int64(i)
	remoteness, err := w.opt.Remoteness.At(w.first)
	w.first[last] -= int64(i)
	text = strconv.AppendInt(append(text, w.format.before[len(w.format.before)-1]...), remoteness, 10)
	return append(text, w.format.end...), err
}

// writeBFile writes "n a(n)" lines. Losing positions are numbered from 1.
func writeBFile(out *bufio.Writer, t *grundy.Table, opt TableOptions) error {
	free := append(t.Box.Free(), 0)
	if len(free) > 2 {
		return errors.New("a b-file is one sequence: fix all the coordinates but one")
	}
	var count int64
	var line []byte
	return opt.each(t, func(p grundy.Position, entry int64) (err error) {
		index := p[free[0]]
		if count++; opt.Losing {
			index, entry = count, index
		} else if opt.Remoteness != nil {
			entry, err = opt.Remoteness.At(p)
		}
		line = strconv.AppendInt(append(strconv.AppendInt(line[:0], index, 10), ' '), entry, 10)
		_, failed := out.Write(append(line, '\n'))
		return errors.Join(err, failed)
	})
}
