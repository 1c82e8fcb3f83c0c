package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A way is how the sieve finds the columns that a move wins from.
type way int

const (
	// byShift moves the losing positions of an earlier row along.
	byShift way = iota
	// byLineBits has a bit for each line of a ray, and a row crosses them in order.
	byLineBits
	// The next two take the preimage of each losing position: of the one row that
	// has all the options of a row, or of the one line that does.
	byRow
	byLine
	// byWitness is for a cone. See witnesses.
	byWitness
	// byStep is for a jump, or a run of adjacent columns, within a row. Each new losing position strikes with it.
	byStep
	// byAsking looks at the options of each column that nothing else has struck.
	byAsking
)

// A striker is a move with what the sieve keeps for it.
type striker struct {
	*finder
	way      way
	preimage *preimage
	// inRow says that an option may lie in the position's own row.
	inRow     bool
	index     *lineIndex    // for byLine, and for byAsking if the move is a run
	optionRow layers.Linear // for byRow

	lineBits  *lineBits  // for byLineBits
	witnesses *witnesses // for byWitness
	glance    *glance    // for byAsking, if that can be done
	// rowsBack is by how many rows a jump or a ray starts back.
	rowsBack int
}

// splitRay gives a ray that starts within its row as a jump, and a ray that starts a step later.
func splitRay(g grid, m *move) []*move {
	if !m.isRayOrSegment() || m.pencil.pivot == g.last() || g.rowOf(m.first) > 0 {
		return []*move{m}
	}
	jump := m.Substitute(m.along, relation.Form{})
	jump.Region = tidy(jump.Region)
	rest := m.Move
	rest.Region = tidy(rest.Region.And(relation.Unknown(m.along).Shift(-1)))
	return []*move{newMove(g, jump, m.to), newMove(g, rest, m.to)}
}

// newStriker chooses the way for a move of a layer.
func (s *sieve) newStriker(l *layers.Layer, row *layers.Row, m *move) *striker {
	k := &striker{finder: newFinder(s.grid, row, m), way: byAsking}
	if m.first != nil && s.spans(m.first) {
		k.rowsBack = s.rowOf(m.first)
	}
	switch {
	case m.isJump() && k.rowsBack > 0:
		k.way = byShift
	case s.stepsAlongRow(k):
		k.way = byStep
		k.inRow = true
	case m.isRayOrSegment() && k.rowsBack > 0 && m.pencil.pivot != s.last():
		k.way = byLineBits
	default:
		k.preimage = newPreimage(row, m, relation.FirstTerm+len(l.Terms))
		if k.preimage != nil {
			k.way = s.preimageWay(l, m)
			k.inRow = k.way != byAsking && k.way != byWitness && s.mayStayInRow(l, m)
		}
	}
	if k.way == byWitness {
		k.witnesses = newWitnesses(&s.grid, l, k)
	}
	if k.way == byRow {
		var rowStrides []int
		for _, stride := range s.strides[:s.last()] {
			rowStrides = append(rowStrides, stride/s.width)
		}
		k.optionRow = row.Combine(m.Option, rowStrides)
	}
	return k
}

func (s *sieve) stepsAlongRow(k *striker) bool {
	if k.first == nil || slices.ContainsFunc(k.first[:s.last()], isNotZero) {
		return false
	}
	return k.isJump() || k.pencil.pivot == s.last() && k.pencil.pivotStep == 1 && k.guard.IsInterval() && k.ends() == nil
}

// strikeByStep adds the columns from which such a move leads to a column.
func (k *striker) strikeByStep(struck *marks, column int) (words int) {
	from := column + int(k.first[len(k.first)-1])
	if k.isJump() {
		if k.guard.Holds(from) {
			struck.add(from>>6, 1<<(from&63))
		}
		return 0
	}
	to := k.guard.To
	if k.length > 0 {
		to = min(to, from+int(k.length))
	}
	from = max(from, k.guard.From)
	if from >= to {
		return 0
	}
	return struck.addAll(from, to)
}

func (s *sieve) preimageWay(l *layers.Layer, m *move) way {
	varies := func(f relation.Form) bool { return f.HasVariable() || l.Reads(f, s.last()) }
	switch {
	case !slices.ContainsFunc(m.Option[:s.last()], varies):
		return byRow
	case m.isCone():
		return byWitness
	case m.pencil == nil:
		return byAsking
	}
	// The line is the same for all columns if a column further is whole steps along it.
	pivot := m.pencil.pivot
	steps := m.base[pivot].Coefficient(s.last()) / m.step[pivot]
	for c, f := range m.base {
		if f.Coefficient(s.last()) != steps*m.step[c] || l.Reads(f.Without(s.last()), s.last()) {
			return byAsking
		}
	}
	return byLine
}

func (s *sieve) mayStayInRow(l *layers.Layer, m *move) bool {
	region := l.Facts(len(s.size)).And(m.Region...)
	for c, f := range m.Option[:s.last()] {
		change := f.Minus(relation.Unknown(c))
		region = region.And(change, change.Times(-1))
	}
	return !l.NeverIn(region)
}

// strike adds the columns of the present row from which the move reaches a losing position of an earlier one.
// Line bits and glances are only readied, as most words of a row are never looked at.
func (s *sieve) strike(k *striker, struck *marks) {
	switch k.way {
	case byShift:
		s.strikeByShift(k, struck)
	case byLineBits:
		s.moveOn(k.lineBits, s.row-k.rowsBack)
		k.lineBits.line = k.line(0, 0)
	case byAsking:
		if k.glance != nil {
			k.glance.bind(k.finder)
		}
	case byRow:
		s.strikeFromRow(k, struck)
	case byLine:
		for e := k.index.first(k.line(0, 0)); e != 0; e = k.index.entries[e-1].next {
			s.strikeToPosition(k, struck, k.index.entries[e-1].position)
		}
	case byWitness:
		s.strikeByWitnesses(k, struck)
	case byStep:
	}
}

func (s *sieve) strikeByShift(k *striker, struck *marks) {
	// Where the guard holds the option is in the table, unless it only seems to for want of a test.
	if s.row < k.rowsBack {
		return
	}
	source := s.losers.row(s.row-k.rowsBack, k.to)
	shift := int(k.first[s.last()])
	for i := range source.count() {
		losing := source.word(i)
		column := source.column(i) + shift
		word := column >> 6
		k.strikeWord(struck, word, losing<<(column&63))
		k.strikeWord(struck, word+1, losing>>(64-column&63))
	}
	s.work += wordWork * source.count()
}

// strikeWord adds those of some columns at which the guard holds.
func (k *striker) strikeWord(struck *marks, word int, columns uint64) {
	if columns != 0 && word >= 0 && word < len(struck.words) {
		struck.add(word, k.guard.Filter(word, columns&^struck.words[word]))
	}
}

func (s *sieve) strikeFromRow(k *striker, struck *marks) {
	// The heaps of the row may be anything if the move has no option here. No harm
	// is done, as the preimage of a position is right whichever it is.
	k.optionRow.Bind()
	if row := int(k.optionRow.Base); row >= 0 && row < s.row {
		s.locate(s.q, row)
		s.losers.row(row, k.to).each(func(column int) { s.strikeTo(k, struck, column) })
	}
}

// strikeToPosition strikes the preimage of a position, by its number.
func (s *sieve) strikeToPosition(k *striker, struck *marks, position int) {
	s.locate(s.q, position/s.width)
	s.strikeTo(k, struck, position%s.width)
}

// strikeTo strikes the preimage of a column in the row of q.
func (s *sieve) strikeTo(k *striker, struck *marks, column int) {
	s.q[s.last()] = int64(column)
	s.work += preimageWork + k.preimage.strike(struck, &k.guard, 0, s.q)
}
