package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
)

// Binding is what may differ between the games of one program.
type Binding struct {
	// Params replaces parameters, in the order of Program.Params; nil keeps one.
	Params []*Value
	// Digits replaces each "?" of the octal codes in turn.
	Digits string
	// Reference lists options one by one where a run would do.
	Reference bool
}

// A Game is a program with its parameters bound.
type Game struct {
	*Program
	Game grundy.Game

	slots  []int64
	sets   []set // of the parameters
	codes  []shape.TakeAndBreak
	start  []int64 // the opening position with empty heaps
	plain  bool
	ranged bool // whether the shape is a range of heaps
	spend  func(steps, bytes int64) error
	used   []bool // which lines have given a move

	// Legal may be called from within Moves, and so may the shape's functions
	// from within a first move. So each has its own machine.
	mover, judge, shaper, prover *machine
}

// Bind makes a game.
func (p *Program) Bind(b Binding) (*Game, error) {
	g := &Game{Program: p, slots: p.slots, codes: p.codes, plain: b.Reference, sets: make([]set, len(p.params)), used: make([]bool, len(p.lines))}
	g.Game = grundy.Game{
		Name: p.file.Name, About: strings.Join(p.file.About, "\n"), Misere: p.file.Misere, Unordered: p.file.Unordered != nil,
		Coordinates: slices.Clone(p.coordinates), Moves: g.moves, ID: g.id,
		Meter: func(spend func(steps, bytes int64) error) { g.spend = spend },
	}
	g.start = make([]int64, len(p.coordinates))
	m := g.newMachine(false)
	g.mover, g.slots = m, m.vars
	m.begin(nil)
	for _, f := range p.params {
		switch {
		case f.index < len(b.Params) && b.Params[f.index] != nil:
			m.vars[f.slot], g.sets[f.index] = b.Params[f.index].Number, b.Params[f.index].set
		case f.contents == nil:
			m.vars[f.slot] = f.number.get(m)
		case !f.body.kind().endless:
			g.sets[f.index] = f.contents(m)
		}
	}
	g.bindCoordinates(m)
	if g.bindCodes(m, b.Digits); m.end() != nil {
		return nil, m.err
	}
	if p.requires != nil {
		g.Game.Legal = g.legal
	}
	g.bindClaims()
	if g.shaper = m; g.hasFirst() {
		g.shaper = g.newMachine(false)
	}
	if !b.Reference {
		g.Game.Shape = g.shape()
	}
	if !b.Reference && g.Game.Shape == nil && p.rows != nil {
		g.Game.Shape = shape.Rows{List: g.row}
	}
	return g, nil
}

func (g *Game) bindCoordinates(m *machine) {
	if g.states == nil && g.ranges == nil {
		return
	}
	coordinates := g.Game.Coordinates
	for i, n := range g.states {
		start := n.number.get(m)
		if coordinates[g.heaps+i].Start, g.start[g.heaps+i] = start, start; start < 0 {
			m.fail(n.at, "a state is a number from 0 up, not %d", start)
		}
	}
	for i, n := range g.ranges {
		r := grundy.Range{Name: g.file.Ranges[i].Name.Text}
		if n.contents != nil {
			s := n.contents(m)
			r.Min, r.Max = s.lo, s.hi
		} else {
			r.Min = n.number.get(m)
			r.Max = r.Min
		}
		if r.Min < 0 || r.Max < r.Min {
			m.fail(n.at, "the range %d..%d is empty or starts below 0", r.Min, r.Max)
		}
		coordinates[g.coordinate(r.Name)].Range = &r
	}
}

// Patterns lists the octal codes that have a "?".
func (p *Program) Patterns() (patterns []string) {
	for _, l := range p.lines {
		if strings.Contains(l.Code, "?") {
			patterns = append(patterns, l.Code)
		}
	}
	return patterns
}

func (g *Game) bindCodes(m *machine, digits string) {
	for i, l := range g.lines {
		if code := l.Code; strings.Contains(code, "?") {
			for ; strings.Contains(code, "?") && digits != ""; digits = digits[1:] {
				code = strings.Replace(code, "?", digits[:1], 1)
			}
			var err error
			g.codes = slices.Clone(g.codes)
			if g.codes[i], err = parseCode(code); err != nil {
				m.fail(l.Pos, "%v", err)
			}
		}
	}
}

func (g *Game) hasFirst() bool { return g.coordinates[len(g.coordinates)-1].Role == grundy.First }

func (g *Game) moves(p grundy.Position, to grundy.Moves) error {
	m := g.mover
	if m.to = to; !g.Game.Unordered {
		if m.begin(p); !m.stopped() {
			m.list(p)
		}
		return m.end()
	}
	stopped := false
	err := g.arrangements(m, p, func() { stopped = stopped || m.stopped() })
	if stopped || err != nil {
		return err
	}
	return g.arrangements(m, p, func() { m.list(p) })
}

func (m *machine) stopped() bool {
	for _, stop := range m.stops {
		if stop.number.get(m) != 0 {
			return true
		}
	}
	return m.err != nil
}

// list runs the lines that apply at p.
func (m *machine) list(p grundy.Position) {
	opening := len(p) > m.width && m.hasFirst() && p[len(p)-1] != 0 && (!m.hasLast || p[m.width] == 0)
	for _, l := range m.lines {
		if l.First != opening {
			continue
		}
		m.moved = false
		for _, mv := range l.moves {
			if m.plain {
				mv.plain(m)
			} else {
				mv.fast(m)
			}
		}
		m.steps += int64(len(l.moves))
		if m.moved {
			m.used[l.index] = true
		}
	}
}

// arrangements calls visit with m at each distinct arrangement of p's heaps.
func (g *Game) arrangements(m *machine, p grundy.Position, visit func()) error {
	var buffer [maxCoordinates + 2]int64
	arranged := append(buffer[:0], p...)
	heaps := arranged[:g.heaps]
	for slices.Sort(heaps); ; {
		m.begin(arranged)
		if visit(); m.end() != nil || !nextArrangement(heaps) {
			return m.err
		}
	}
}

// nextArrangement steps to the next in dictionary order, if there is one.
func nextArrangement[T int | int64](a []T) bool {
	i := len(a) - 2
	for i >= 0 && a[i] >= a[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(a) - 1
	for a[j] <= a[i] {
		j--
	}
	a[i], a[j] = a[j], a[i]
	slices.Reverse(a[i+1:])
	return true
}

func (g *Game) legal(p grundy.Position) (bool, error) {
	if g.judge == nil {
		g.judge = g.newMachine(false)
	}
	m, broken := g.judge, func(n *node) bool { return n.number.get(g.judge) == 0 }
	if !g.Game.Unordered {
		m.begin(p)
		return !slices.ContainsFunc(g.requires, broken), m.end()
	}
	var verdicts [2]bool
	culprit := 0
	err := g.arrangements(m, p, func() {
		i := slices.IndexFunc(g.requires, broken)
		verdicts[truth(i < 0)], culprit = true, max(culprit, i)
		if verdicts[0] && verdicts[1] {
			m.fail(g.requires[culprit].at, "this depends on the order of the coordinates, which are unordered; a table lists sorted positions with --sorted")
		}
	})
	return verdicts[1], err
}

// exactly is the machine for claims and queries.
func (g *Game) exactly(p grundy.Position) *machine {
	if g.prover == nil {
		g.prover = g.newMachine(true)
	}
	if g.prover.begin(p); p != nil && len(p) != len(g.start) {
		g.prover.stop(fmt.Errorf("position %v has %d coordinates, and the game has %d", p, len(p), len(g.start)))
	}
	return g.prover
}

func (g *Game) claim(f *function, p grundy.Position) (*machine, int64) {
	m := g.exactly(p)
	if m.err != nil {
		return m, 0
	} else if !f.recursive && !g.Game.Unordered { // its arguments are in place already
		m.steps += int64(f.height)
		return m, f.number.get(m)
	}
	m.stack = append(m.stack[:0], p[:len(f.args)]...)
	return m, m.call(f, 0).number
}

func (g *Game) bindClaims() {
	claim, named := &g.Game.Claim, g.width
	if f := g.grundy; f != nil {
		named = len(f.args)
		claim.Grundy = func(p grundy.Position) (int64, error) {
			m, value := g.claim(f, p)
			if value < boxed {
				m.fail(f.body.at, "the claim gives a value too large for 64 bits")
			}
			return value, m.end()
		}
	}
	if f := g.losing; f != nil {
		named = min(named, len(f.args))
		claim.Losing = func(p grundy.Position) (bool, error) {
			m, value := g.claim(f, p)
			return value != 0, m.end()
		}
	}
	if named < len(g.start) {
		opening := g.Game.Position(make([]int64, g.heaps)...)
		claim.Covers = func(p grundy.Position) bool { return slices.Equal(p[named:], opening[named:]) }
	}
}

// Param is the value of parameter i, unless it is a set with no end.
func (g *Game) Param(i int) (Value, error) {
	f := g.functions[i]
	if k := f.body.kind(); k.endless || k.width > 1 {
		return Value{}, errors.New("the parameter is no finite set of numbers")
	}
	return Value{Number: g.slots[f.slot], IsSet: f.contents != nil, set: g.sets[i]}, nil
}
