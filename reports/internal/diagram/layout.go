package diagram

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Lengths are in points at the natural size, and y grows upwards.
const (
	radius     = 11  // of a state
	lineHeight = 10  // of a label
	labelLift  = 2   // of a label above its arrow
	loopHeight = 17  // above its state
	startArrow = 20  // its length
	slotGap    = 7   // between the slots of a column
	stateGap   = 5   // further room above and below a state
	leastGap   = 14  // between columns
	gapPerRise = 0.2 // so much wider is a gap for each point that an arrow climbs in it
	mostGap    = 100
)

// A slot is the room of a state in its column, or of an arrow that passes.
type slot struct {
	column int
	// rank is its place in the column, from the bottom.
	rank int
	y    float64
	// above and below are how far it reaches from y.
	width, above, below float64

	// isTurn says that the arrow comes from the left, and goes back there.
	isTurn bool
	// label is that of the arrow, or of the state's loop.
	label []string
	// left and right have the slots that it is joined to, once for each arrow.
	left, right []*slot
}

type column struct {
	slots    []*slot
	x, width float64 // x is its middle
}

// A layout has the bottom left corner at (0, 0).
type layout struct {
	states  []*slot
	columns []column
	// routes has the slots of each arrow that is no loop, from state to state.
	routes        [][]*slot
	width, height float64
}

// newLayout takes a function that gives the width of a line of a label.
func newLayout(a Automaton, measure func(line string) float64) *layout {
	l := &layout{}
	for _, depth := range depths(a) {
		state := l.addSlot(2 * depth)
		state.width = 2 * radius
		state.above = radius + stateGap
		state.below = radius + stateGap
		l.states = append(l.states, state)
	}
	for _, arrow := range a.Arrows {
		labelled := l.states[arrow.From]
		if arrow.From == arrow.To {
			labelled.above = radius + loopHeight
		} else {
			labelled = l.addRoute(l.states[arrow.From], l.states[arrow.To])[1]
		}
		labelled.setLabel(arrow.lines(), measure)
	}
	l.order()
	l.placeSlots()
	l.placeColumns()
	return l
}

// setLabel makes room for a label, above what the slot has, or at a turn beside it.
func (s *slot) setLabel(lines []string, measure func(line string) float64) {
	s.label = lines
	for _, line := range lines {
		s.width = max(s.width, measure(line))
	}
	height := lineHeight * float64(len(lines))
	if s.isTurn {
		s.above = height / 2
		s.below = height / 2
	} else {
		s.above += labelLift + height
	}
}

// depths counts the fewest arrows that lead to each state.
func depths(a Automaton) []int {
	depths := slices.Repeat([]int{len(a.Accepts)}, len(a.Accepts))
	depths[0] = 0
	for range a.Accepts {
		for _, arrow := range a.Arrows {
			depths[arrow.To] = min(depths[arrow.To], depths[arrow.From]+1)
		}
	}
	return depths
}

func (l *layout) addSlot(c int) *slot {
	for len(l.columns) <= c {
		l.columns = append(l.columns, column{})
	}
	s := &slot{column: c, rank: len(l.columns[c].slots)}
	l.columns[c].slots = append(l.columns[c].slots, s)
	return s
}

// addRoute lets an arrow between two states of one column turn in the next.
func (l *layout) addRoute(from, to *slot) []*slot {
	route := []*slot{from}
	step := cmp.Compare(to.column, from.column)
	if step == 0 {
		turn := l.addSlot(from.column + 1)
		turn.isTurn = true
		route = append(route, turn)
	}
	for c := from.column + step; c != to.column; c += step {
		route = append(route, l.addSlot(c))
	}
	route = append(route, to)
	for i := range route[1:] {
		left := route[i]
		right := route[i+1]
		if left.column > right.column {
			left, right = right, left
		}
		left.right = append(left.right, right)
		right.left = append(right.left, left)
	}
	l.routes = append(l.routes, route)
	return route
}

// order keeps, of several shuffled starts, the one that ends with the fewest crossings.
func (l *layout) order() {
	const starts, sweeps = 40, 8
	random := rand.New(rand.NewPCG(0, 0)) // the same drawing each time
	var best []column
	fewest := math.MaxInt
	for range starts {
		for sweep := range sweeps {
			l.sweep(sweep%2 == 0)
			crossings := l.crossings()
			if crossings < fewest {
				fewest = crossings
				best = nil
				for _, c := range l.columns {
					best = append(best, column{slots: slices.Clone(c.slots)})
				}
			}
		}
		for _, c := range l.columns {
			random.Shuffle(len(c.slots), c.swap)
		}
	}
	l.columns = best
	for _, c := range l.columns {
		c.renumber()
	}
}

func (c column) swap(i, j int) {
	c.slots[i], c.slots[j] = c.slots[j], c.slots[i]
	c.slots[i].rank = i
	c.slots[j].rank = j
}

func (c column) renumber() {
	for rank, s := range c.slots {
		s.rank = rank
	}
}

// sweep sorts each column by where its neighbours are in the one before, and then swaps slots where that helps.
func (l *layout) sweep(rightwards bool) {
	columns := slices.Clone(l.columns)
	if !rightwards {
		slices.Reverse(columns)
	}
	for _, c := range columns {
		middles := map[*slot]float64{}
		for _, s := range c.slots {
			neighbours := s.right
			if rightwards {
				neighbours = s.left
			}
			middles[s] = mean(neighbours, func(n *slot) float64 { return float64(n.rank) }, float64(s.rank))
		}
		slices.SortStableFunc(c.slots, func(s, t *slot) int { return cmp.Compare(middles[s], middles[t]) })
		c.renumber()
	}
	for improved := true; improved; {
		improved = false
		for _, c := range columns {
			for i := 1; i < len(c.slots); i++ {
				if tangle(c.slots[i], c.slots[i-1]) < tangle(c.slots[i-1], c.slots[i]) {
					c.swap(i-1, i)
					improved = true
				}
			}
		}
	}
}

func mean(slots []*slot, of func(*slot) float64, ifNone float64) float64 {
	if len(slots) == 0 {
		return ifNone
	}
	var sum float64
	for _, s := range slots {
		sum += of(s)
	}
	return sum / float64(len(slots))
}

// tangle counts the crossings between the arrows of two slots, if the first is the lower.
func tangle(lower, upper *slot) int {
	return inversions(lower.left, upper.left) + inversions(lower.right, upper.right)
}

func inversions(ofLower, ofUpper []*slot) (count int) {
	for _, s := range ofLower {
		for _, t := range ofUpper {
			if s.rank > t.rank {
				count++
			}
		}
	}
	return count
}

func (l *layout) crossings() (count int) {
	for _, c := range l.columns {
		for i, lower := range c.slots {
			for _, upper := range c.slots[i+1:] {
				count += inversions(lower.right, upper.right)
			}
		}
	}
	return count
}

// placeSlots straightens the arrows, by moving each slot towards its neighbours again and again.
func (l *layout) placeSlots() {
	const rounds = 200
	for range rounds {
		for _, c := range l.columns {
			c.settle()
		}
	}
	bottom := math.Inf(1)
	for _, c := range l.columns {
		bottom = min(bottom, c.slots[0].y-c.slots[0].below)
	}
	for _, c := range l.columns {
		for _, s := range c.slots {
			s.y -= bottom
			l.height = max(l.height, s.y+s.above)
		}
	}
}

// settle puts the slots as near to their neighbours as they can be without overlapping. Those that
// press on each other move as one block, which is the pooling of adjacent violators.
func (c column) settle() {
	type block struct {
		first, count int
		shift        float64 // from where its slots are when all are packed tightly
	}
	packed := make([]float64, len(c.slots))
	var blocks []block
	for i, s := range c.slots {
		if i > 0 {
			packed[i] = packed[i-1] + c.slots[i-1].above + slotGap + s.below
		}
		wanted := mean(slices.Concat(s.left, s.right), func(n *slot) float64 { return n.y }, s.y)
		top := block{first: i, count: 1, shift: wanted - packed[i]}
		for len(blocks) > 0 && blocks[len(blocks)-1].shift > top.shift {
			under := blocks[len(blocks)-1]
			blocks = blocks[:len(blocks)-1]
			total := under.shift*float64(under.count) + top.shift*float64(top.count)
			top.first = under.first
			top.count += under.count
			top.shift = total / float64(top.count)
		}
		blocks = append(blocks, top)
	}
	for _, b := range blocks {
		for i := b.first; i < b.first+b.count; i++ {
			c.slots[i].y = packed[i] + b.shift
		}
	}
}

func (l *layout) placeColumns() {
	l.width = startArrow
	for i := range l.columns {
		c := &l.columns[i]
		var rise float64
		for _, s := range c.slots {
			c.width = max(c.width, s.width)
			for _, neighbour := range s.left {
				rise = max(rise, math.Abs(s.y-neighbour.y))
			}
		}
		if i > 0 {
			l.width += min(leastGap+gapPerRise*rise, mostGap)
		}
		c.x = l.width + c.width/2
		l.width += c.width
	}
}
