package lines

import (
	"cmp"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// The sieve counts the work that depends on the losing positions in words of a row.
const (
	sievedPerStep = 8
	wordWork      = 6
	preimageWork  = 24
	askingWork    = 16
	loserWork     = 16
	glanceWork    = 96
	// loserBytes is the memory for a word of losing positions, with room to grow.
	loserBytes = 32
)

// A sieve finds the losing positions, a row at a time.
type sieve struct {
	*plan
	losers  *losers
	byLayer []*sieveLayer
	indexes []*lineIndex
	bytes   float64 // of what does not grow
	work    int

	row  int
	p, q []int64 // the present position, and an option
}

func newSieve(p *plan, found *losers) (*sieve, error) {
	s := &sieve{plan: p, losers: found, p: make([]int64, len(p.size)), q: make([]int64, len(p.size))}
	for _, l := range p.job.System.Layers {
		s.byLayer = append(s.byLayer, &sieveLayer{
			status: layers.NewStatus(l, len(p.size)),
			probe:  layers.NewStatus(l, len(p.size)),
			misere: p.job.Misere,
			struck: marks{words: bitset.New(p.width)},
			losing: bitset.New(p.width),
		})
	}
	for layer, moves := range p.moves {
		l := s.byLayer[layer]
		for _, whole := range moves {
			for _, m := range splitRay(p.grid, whole) {
				k := s.newStriker(p.job.System.Layers[layer], l.status.Row, m)
				if err := s.equip(k); err != nil {
					return nil, err
				}
				l.strikers = append(l.strikers, k)
			}
		}
		// What goes column by column is spared those that the others strike.
		slices.SortStableFunc(l.strikers, func(a, b *striker) int { return a.slowness() - b.slowness() })
	}
	return s, nil
}

func (k *striker) slowness() int {
	if k.guard.IsQuick() {
		return 0
	}
	return 1
}

// equip gives a striker what it keeps for each line.
func (s *sieve) equip(k *striker) error {
	const latestBytes = 8 // with those of a glance
	switch {
	case k.way == byLineBits:
		s.bytes += lineBitsBytes(k.move)
		if err := s.job.Meter.Fits(s.bytes); err != nil {
			return err
		}
		k.lineBits = newLineBits(&s.grid, k.move)
	case k.way == byLine, k.way == byAsking && k.pencil != nil:
		s.bytes += k.pencil.count * latestBytes
		if err := s.job.Meter.Fits(s.bytes); err != nil {
			return err
		}
		k.index = &lineIndex{pencil: k.pencil, latest: make([]int32, int(k.pencil.count))}
		s.indexes = append(s.indexes, k.index)
		s.byLayer[k.to].indexes = append(s.byLayer[k.to].indexes, k.index)
	}
	if k.way == byAsking && k.pencil != nil {
		k.glance = newGlance(k.finder, &s.grid)
	}
	if k.witnesses != nil {
		s.byLayer[k.to].witnesses = append(s.byLayer[k.to].witnesses, k.witnesses)
	}
	if k.glance != nil {
		s.byLayer[k.to].glances = append(s.byLayer[k.to].glances, k.glance)
	}
	return nil
}

// run goes on from the rows that are finished.
func (s *sieve) run() error {
	for s.row = 0; s.row < s.losers.finished(); s.row++ {
		s.locate(s.p, s.row)
		for layer, l := range s.byLayer {
			s.losers.row(s.row, layer).each(func(column int) { s.index(l, column) })
		}
	}
	ticked := s.row
	s.locate(s.p, s.row)
	for ; s.row < s.rows; s.row++ {
		s.startRow()
		s.scanRow()
		for _, l := range s.byLayer {
			if l.status.Err != nil || l.probe.Err != nil {
				return s.job.Fault(cmp.Or(l.status.Err, l.probe.Err))
			}
		}
		for _, l := range s.byLayer {
			s.losers.addRow(l.losing, l.losingWords)
			s.work += l.work
			l.work = 0
		}
		s.nextRow(s.p)
		if s.work+(s.row-ticked)*rowWork >= sievedPerStep*tickWork {
			ticked = s.row
			if err := s.tick(); err != nil {
				return err
			}
		}
	}
	return s.job.Meter.Step(int64(s.work / sievedPerStep))
}

// rowWork is about the least that a row takes.
const rowWork = 64

func (s *sieve) tick() error {
	bytes := s.bytes + loserBytes*float64(s.losers.words())
	most := s.losers.words()
	for _, x := range s.indexes {
		bytes += 2 * entryBytes * float64(len(x.entries)) // with room to grow
		most = max(most, len(x.entries))
	}
	for _, l := range s.byLayer {
		for _, w := range l.witnesses {
			bytes += w.bytes()
		}
	}
	if most > math.MaxInt32/2 {
		return &meter.LimitError{Reason: "the table has too many losing positions to list"}
	}
	if err := s.job.Meter.TickAndFit((s.row+1)*s.width*s.layers, bytes); err != nil {
		return err
	}
	steps := s.work / sievedPerStep
	s.work = 0
	return s.job.Meter.Step(int64(steps))
}

// startRow strikes the columns that win by a move to an earlier row.
func (s *sieve) startRow() {
	for _, l := range s.byLayer {
		l.listeners = l.listeners[:0]
	}
	for _, l := range s.byLayer {
		l.start(s.p, s.width)
		if l.status.MovingFrom == l.status.MovingTo {
			continue
		}
		for _, k := range l.strikers {
			if !k.guard.Bind(l.status.MovingFrom, l.status.MovingTo) {
				continue
			}
			if k.way == byAsking || s.job.Misere {
				k.bindWindow()
			}
			if k.index != nil || k.way == byLineBits {
				k.bindLine()
			}
			switch {
			case k.way == byAsking:
				l.asked = append(l.asked, k)
			case k.way == byLineBits:
				l.crossing = append(l.crossing, k)
			case k.preimage != nil:
				k.preimage.bind()
			}
			if k.way == byWitness {
				l.cones = append(l.cones, k)
			}
			s.strike(k, &l.struck)
			if k.inRow {
				to := s.byLayer[k.to]
				to.listeners = append(to.listeners, listener{striker: k, struck: &l.struck})
			}
		}
	}
}

// scanRow goes through the columns that are left, and within a column through the layers.
func (s *sieve) scanRow() {
	for {
		var first *sieveLayer
		column := noColumn
		for _, l := range s.byLayer {
			l.advance()
			if l.next < column {
				first = l
				column = l.next
			}
		}
		if first == nil {
			return
		}
		first.next++
		if s.isLoser(first, column) {
			s.addLoser(first, column)
		}
	}
}

// isLoser decides a column that may lose.
func (s *sieve) isLoser(l *sieveLayer, column int) bool {
	if l.stopped>>(column&63)&1 != 0 {
		return true
	}
	for _, k := range l.asked {
		if s.reachesLoser(k, column) {
			return false
		}
	}
	for _, k := range l.cones {
		if k.guard.Holds(column) && s.findWitness(k, &l.struck, column) {
			return false
		}
	}
	return !s.job.Misere || s.hasOption(l, column)
}

func (s *sieve) addLoser(l *sieveLayer, column int) {
	if l.losing[column>>6] == 0 {
		l.losingWords = append(l.losingWords, column>>6)
	}
	l.losing.Add(column)
	s.index(l, column)
	s.work += loserWork
	for _, k := range l.listeners {
		if k.way == byStep {
			s.work += wordWork + k.strikeByStep(k.struck, column)
		} else {
			s.work += preimageWork + k.preimage.strike(k.struck, &k.guard, column, s.p)
		}
	}
}

// index notes a losing position of the present row on its lines.
func (s *sieve) index(l *sieveLayer, column int) {
	s.p[s.last()] = int64(column)
	for _, x := range l.indexes {
		x.add(s.p, s.row*s.width+column)
	}
	for _, g := range l.glances {
		g.add(s.p)
	}
	for _, w := range l.witnesses {
		w.add(s.p, s.row*s.width+column)
	}
}

// loses looks up a position, by its number, that is not after the present one.
func (s *sieve) loses(position, layer int) bool {
	row := position / s.width
	column := position % s.width
	if row == s.row {
		return s.byLayer[layer].losing.Has(column)
	}
	return s.losers.row(row, layer).next(column, column+1) == column
}

// hasOption reports whether some move leads from a column to a position of the game.
func (s *sieve) hasOption(l *sieveLayer, column int) bool {
	for _, k := range l.strikers {
		if !k.guard.Holds(column) {
			continue
		}
		least, most := k.acrossAt(column)
		for i := least; i <= most; i++ {
			s.work += askingWork
			if w, found := k.window(column, i); found && s.meetsGame(k, w) {
				return true
			}
		}
	}
	return false
}

func (s *sieve) meetsGame(k *striker, w window) bool {
	if len(s.job.System.Layers[k.to].Outside) == 0 {
		return true
	}
	probe := s.byLayer[k.to].probe
	for cell := w.near; cell >= w.far; cell -= max(k.stride, 1) {
		position := cell / s.layers
		column := position % s.width
		s.locate(s.q, position/s.width)
		probe.Bind(s.q, column, column+1)
		s.work += rowWork
		if probe.IsInside(column) {
			return true
		}
	}
	return false
}
