package table

import (
	"bufio"
	"errors"
	"strconv"

	"github.com/sprague/sprague/grundy"
)

// BFile writes the lines "n a(n)" of the OEIS. The terms are the entries, or
// the remoteness if that is asked for, or else the losing positions, which are
// numbered from 1.
func BFile(out *bufio.Writer, t *grundy.Table, opt Options) error {
	free := t.Box.Free()
	if len(free) > 1 {
		return errors.New("a b-file is one sequence: fix all the coordinates but one")
	}
	coordinate := 0
	if len(free) == 1 {
		coordinate = free[0]
	}
	var count int64
	var line []byte
	return opt.each(t, func(p grundy.Position, term int64) error {
		count++
		index := p[coordinate]
		switch {
		case opt.Losing:
			index = count
			term = p[coordinate]
		case opt.Remoteness != nil:
			remoteness, err := opt.Remoteness.At(p)
			if err != nil {
				return err
			}
			term = remoteness
		}
		line = strconv.AppendInt(line[:0], index, 10)
		line = append(line, ' ')
		line = strconv.AppendInt(line, term, 10)
		line = append(line, '\n')
		_, err := out.Write(line)
		return err
	})
}
