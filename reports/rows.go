package reports

import (
	"bufio"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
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

func newRowFormat(f Format, columns []string, t *grundy.Table) (r rowFormat, err error) {
	r.end, r.before = "\n", make([]string, len(columns))
	for i, name := range columns {
		switch f {
		case CSV:
			r.before[i] = ","[:min(i, 1)]
			r.head += r.before[i] + csvCell(name)
		case Markdown:
			r.before[i] = " | "[1-min(i, 1):]
			r.head += r.before[i] + markdownText(name)
		case JSON:
			r.before[i] = "{,"[min(i, 1):][:1] + jsonText(name) + ":"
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

// after is the text that follows the coordinates in a row.
func (r rowFormat) after(t *grundy.Table, entry int64) string {
	value := strconv.FormatInt(entry, 10)
	if t.Content == grundy.Outcomes && entry != 0 {
		value = r.null
	}
	return r.before[len(t.Box)] + value + r.before[len(t.Box)+1] + r.quote + outcome(t.Loses(entry)) + r.quote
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
	var lead counter
	known := make([]string, 1<<14) // the text that follows a small entry
	text, between := []byte(format.head), ""
	err = opt.each(t, func(p grundy.Position, entry int64) (err error) {
		text = append(append(text, between...), lead.at(p, format.before)...)
		switch between = format.between; {
		case opt.Losing:
		case entry >= int64(len(known)):
			text = append(text, format.after(t, entry)...)
		default:
			if known[entry] == "" {
				known[entry] = format.after(t, entry)
			}
			text = append(text, known[entry]...)
		}
		if opt.Remoteness != nil {
			entry, err = opt.Remoteness.At(p)
			text = strconv.AppendInt(append(text, format.before[len(columns)-1]...), entry, 10)
		}
		if text = append(text, format.end...); len(text) >= 1<<16 && err == nil {
			_, err = out.Write(text)
			text = text[:0]
		}
		return err
	})
	if err == nil {
		_, err = out.Write(append(text, format.tail...))
	}
	return err
}

// A counter writes coordinates. From one row to the next, mostly just the last
// digit changes.
type counter struct {
	p    grundy.Position
	text []byte
}

func (c *counter) at(p grundy.Position, before []string) []byte {
	if last := len(p) - 1; c.p != nil && c.text[len(c.text)-1] < '9' {
		if c.p[last]++; slices.Equal(c.p, p) {
			c.text[len(c.text)-1]++
			return c.text
		}
	}
	c.p, c.text = append(c.p[:0], p...), c.text[:0]
	for i, x := range p {
		c.text = strconv.AppendInt(append(c.text, before[i]...), x, 10)
	}
	return c.text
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
