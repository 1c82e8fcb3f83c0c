package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
)

const (
	// mostCells is a map of 4096 a side.
	mostCells = 1 << 24
	cellBytes = 4
	// outside is the cell of a position that is not in the game. Those below it are places in the list of others.
	outside = -1
)

type tableQuestion struct {
	gameQuestion
	// Losing asks for the outcomes alone.
	Losing bool `json:"losing"`
	// IsFirstLook asks for the values at once, even if that leaves more of them unknown.
	IsFirstLook bool `json:"isFirstLook"`
}

// A tableResult is followed by a little-endian int32 for each position, the last coordinate running fastest.
type tableResult struct {
	// Others has what the cells −2, −3, … stand for: all that is not a small number.
	Others []other      `json:"others"`
	Basis  grundy.Basis `json:"basis"`
	Method string       `json:"method"`
	// IsRough says that this is a first look with gaps, which the same question in full may fill.
	IsRough bool `json:"isRough"`
}

type other struct {
	Symbol  string         `json:"symbol"`
	Outcome grundy.Outcome `json:"outcome"`
}

func (s *Server) answerTable(ctx context.Context, out *stream, q tableQuestion) (tableResult, error) {
	r, g, err := s.game(out, q.gameQuestion)
	if err != nil {
		return tableResult{}, err
	}
	r.Hurried = true
	box, err := r.TableBox(g)
	if err != nil {
		return tableResult{}, err
	}
	size := 1.0
	for _, side := range box {
		size *= float64(side.Max-side.Min) + 1
	}
	if size > mostCells {
		return tableResult{}, &grundy.LimitError{Reason: "a picture has at most 2^24 positions"}
	}
	table, err := q.tabulate(ctx, r, g)
	if err != nil {
		return tableResult{}, err
	}
	e := &cellEncoder{table: table, others: []other{}, numbers: map[string]int32{}}
	out.payload, err = e.encode(int(size))
	return tableResult{Others: e.others, Basis: table.Basis, Method: table.Method, IsRough: q.IsFirstLook && e.hasGaps}, err
}

func (q tableQuestion) tabulate(ctx context.Context, r request.Request, g *request.Game) (*grundy.Table, error) {
	if q.IsFirstLook {
		return r.FirstLook(ctx, g)
	}
	table, err := r.Table(ctx, g, request.TableQuestion{Losing: q.Losing})
	return table.Entries, err
}

type cellEncoder struct {
	table   *grundy.Table
	others  []other
	numbers map[string]int32 // the cell of each symbol among them
	hasGaps bool
}

func (e *cellEncoder) encode(size int) ([]byte, error) {
	cells := bytes.Repeat([]byte{0xff}, cellBytes*size) // each is outside
	var fault error
	err := e.table.Each(func(p grundy.Position, entry int64) bool {
		var place int64
		for c, side := range e.table.Box {
			place = place*(side.Max-side.Min+1) + p[c] - side.Min
		}
		cell := int32(entry)
		if entry < 0 || entry > math.MaxInt32 {
			cell, fault = e.otherAt(p)
		}
		binary.LittleEndian.PutUint32(cells[cellBytes*place:], uint32(cell))
		return fault == nil
	})
	return cells, cmp.Or(err, fault)
}

func (e *cellEncoder) otherAt(p grundy.Position) (int32, error) {
	value, err := e.table.ValueAt(p)
	if value.Grundy == grundy.Unknown && value.Infinite == nil {
		e.hasGaps = true
	}
	symbol := value.Symbol()
	cell, isKnown := e.numbers[symbol]
	if !isKnown {
		e.others = append(e.others, other{Symbol: symbol, Outcome: value.Outcome()})
		cell = outside - int32(len(e.others))
		e.numbers[symbol] = cell
	}
	return cell, err
}
