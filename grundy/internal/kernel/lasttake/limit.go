package lasttake

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// A limit evaluates the most that some moves may take. A row is one heap, and the column the last take.
type limit struct {
	row   *layers.Row
	moves [][]bound
}

// A bound says that divisor·take is at most a form. With a divisor of 0 it is a guard.
type bound struct {
	layers.Linear
	divisor int64
}

func newLimit(layer *layers.Layer, regions []relation.Region) *limit {
	l := &limit{row: layers.NewRow(layer, coordinates)}
	for _, region := range regions {
		var guards, bounds []bound
		for _, f := range region {
			b := bound{Linear: l.row.Compile(f), divisor: -f.Coefficient(takeUnknown)}
			if b.divisor == 0 {
				guards = append(guards, b)
			} else {
				bounds = append(bounds, b)
			}
		}
		l.moves = append(l.moves, append(guards, bounds...))
	}
	return l
}

func (l *limit) at(heap, last int64) (most int64) {
	l.row.MoveTo([]int64{heap})
	column := int(min(last, largestLast))
	for _, bounds := range l.moves {
		most = max(most, mostOf(bounds, column))
	}
	return most
}

// largestLast keeps a modest form from overflow, and is far beyond any heap of a table.
const largestLast = 1 << 40

func mostOf(bounds []bound, column int) int64 {
	most := int64(math.MaxInt64 - 1)
	for i := range bounds {
		b := &bounds[i]
		b.Bind()
		value := b.At(column)
		if value < 0 {
			return 0
		}
		if b.divisor > 0 {
			most = min(most, integer.FloorDivide(value, b.divisor))
		}
	}
	return most
}

// falls reports whether a limit that reads no heap falls, among the takes below n.
func (l *limit) falls(n int64) bool {
	var before int64
	for take := int64(1); take < n; take++ {
		most := l.at(0, take)
		if most < before {
			return true
		}
		before = most
	}
	return false
}
