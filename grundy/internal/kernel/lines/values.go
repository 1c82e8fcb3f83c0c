package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A valuer holds what all the rows of a table of values share.
type valuer struct {
	*plan
	// earlier has tables of other sizes, whose cells are right in this one too.
	earlier []*partial.Table

	// Of the present attempt:
	room    int        // the largest entry that the sets hold
	words   int        // of a set
	sources [][]source // by layer and move, without their finders
	bytes   float64    // of the sets
}

// fillValues computes the cells of t.
func fillValues(p *plan, t *partial.Table, earlier []*partial.Table) error {
	k := &valuer{plan: p, earlier: earlier, room: cells.Max[uint8]()}
	count := p.rows * p.width * p.layers
	return cells.Extend(p.job.Meter, &t.Cells, count, k, attempts[uint8], attempts[uint16], attempts[uint32])
}

// attempts is a [cells.Filler]. Values are mostly far below their bound, so the sets start
// small, and get more room whenever an entry has none. The lines then catch up by themselves.
func attempts[T cells.Cell](m *meter.Meter, k *valuer, g []T, from int) (int, error) {
	for {
		k.room = min(k.room, cells.Max[T]())
		if err := k.makeSets(m); err != nil {
			return from, err
		}
		fill := fillRows[T]
		if k.suitsBands() {
			fill = fillBands[T]
		}
		done, err := fill(m, k, g, from)
		if err != nil || done == len(g) {
			return done, err
		}
		isFull := k.room == cells.Max[T]()
		k.room = 2 * max(k.room, min(slices.Max(k.size), longestGuess))
		if isFull {
			return done, nil
		}
		from = done
	}
}

// longestGuess is as far as the length of a side is taken for a hint of the values.
const longestGuess = 1 << 14

// makeSets gives each line an empty set, if they fit.
func (k *valuer) makeSets(m *meter.Meter) error {
	k.words = (k.room+1)/64 + 1 + simd.Slack // the mex may be one above room
	k.sources = make([][]source, k.layers)
	k.bytes = 0
	for layer, moves := range k.moves {
		for _, move := range moves {
			s, err := k.newSource(m, move)
			if err != nil {
				return err
			}
			k.sources[layer] = append(k.sources[layer], s)
		}
	}
	return nil
}

func (k *valuer) newSource(m *meter.Meter, move *move) (source, error) {
	if move.pencil == nil {
		return source{}, nil
	}
	k.bytes += move.pencil.count * lineBytes
	if !move.isCone() {
		k.bytes += move.pencil.count * float64(8*k.words)
	}
	if err := m.Fits(k.bytes); err != nil {
		return source{}, err
	}
	if move.isCone() {
		return source{sheaf: newSheaf(int(move.pencil.count), k.words)}, nil
	}
	return source{family: newFamily(int(move.pencil.count), k.words, k.index(move.step)*k.layers)}, nil
}

// setBytes is the memory of the sets, with the bags that they have got.
func (k *valuer) setBytes() float64 {
	bytes := k.bytes
	for _, sources := range k.sources {
		for _, s := range sources {
			if s.family != nil {
				bytes += s.family.bagBytes
			}
		}
	}
	return bytes
}
