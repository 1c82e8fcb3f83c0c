package compile

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A line is a compiled move line.
type line struct {
	*syntax.Line
	index   int
	written *node
	moves   []*move
}

// A move is an item of a take or move line, or a whole split line.
type move struct {
	verb string
	strand
	parts  [][]*node // nil if their number varies
	run    bool      // whether its last for can be given as a run
	slope  *node     // by how much its first entry then steps
	placed bool      // whether it mentions the position
	body   stmt      // gives one option
	fast   stmt      // uses the run
	plain  stmt      // does not, for the reference engine
}

func (c *compiler) line(l *line, n *node) {
	if l.Verb == "octal" {
		if c.heaps != 1 {
			c.fail(l.Pos, "an octal code is for one heap, and this position has %d", c.heaps)
		}
		code := func(m *machine) { m.octal(m.codes[l.index]) }
		l.moves = []*move{{verb: l.Verb, fast: code, plain: code}}
		return
	}
	l.written = n
	c.checkLine(l, n.list)
	if l.Verb == "split" {
		l.moves = []*move{c.split(n)}
		return
	}
	clip := func(entry int) int {
		if l.Verb == "take" && entry < c.width {
			return entry
		}
		return -1
	}
	// A name for the line's whole list is looked through, for its shape.
	if items := n.list.items; len(items) == 1 && n.list.clauses == nil && n.list.except == nil && items[0].plain().op == "list" {
		n = items[0].plain()
	}
	for _, s := range c.strands(n, clip) {
		c.checkWidth(s)
		mv := &move{verb: l.Verb, strand: s, parts: [][]*node{s.entries}}
		mv.placed = slices.ContainsFunc(slices.Concat(s.entries, s.except), func(n *node) bool { return n.depends().coordinates }) ||
			slices.ContainsFunc(s.clauses, func(cl clause) bool { return cl.node().depends().coordinates })
		values, take := c.numbers(s.entries), l.Verb == "take"
		c.finish(mv, func(m *machine) { m.single(s.at, values, take) })
		l.moves = append(l.moves, mv)
	}
}

func (c *compiler) split(n *node) *move {
	mv := &move{verb: "split", strand: strand{at: n.at, clauses: n.list.clauses}, parts: [][]*node{}}
	items := &node{op: "list", list: &list{items: n.list.items, except: n.list.except}}
	var parts []stmt
	for _, s := range c.strands(items, func(int) int { return -1 }) {
		c.checkWidth(s)
		values := c.numbers(s.entries)
		parts = append(parts, c.loops(s, bounds{limit: -1}, func(m *machine) { m.addPart(s.at, values) }))
		if mv.parts != nil {
			mv.parts = append(mv.parts, s.entries)
		}
		if s.clauses != nil || s.except != nil {
			mv.parts = nil
		}
	}
	for _, cl := range mv.clauses {
		if cl.endless() {
			c.noEnd(cl.set.at)
		} else if cl.set != nil && cl.set.kind().width > 1 {
			c.fail(cl.set.at, "for needs a set of numbers, not of tuples")
		}
	}
	c.finish(mv, func(m *machine) {
		m.parts, m.blocked = m.parts[:0], false
		for _, part := range parts {
			part(m)
		}
		if !m.blocked && m.err == nil {
			m.moved = true
			m.to.Split(m.parts...)
		}
	})
	return mv
}

// finish compiles both ways of listing a move.
func (c *compiler) finish(mv *move, body stmt) {
	b := bounds{verb: mv.verb, limit: -1}
	mv.body, mv.plain = body, c.loops(mv.strand, b, body)
	mv.fast = mv.plain
	if outer, run := c.run(mv); run != nil {
		mv.run, mv.fast = true, c.loops(strand{clauses: outer}, b, run)
		if mv.clauses[len(outer)].name == nil { // 1..1e18 as an item is never walked
			mv.plain = mv.fast
		}
	} else if outer, batch := c.batch(mv); batch != nil {
		mv.fast = c.loops(strand{clauses: outer}, b, batch)
	}
}

func (c *compiler) checkWidth(s strand) {
	if n := len(s.entries); n != c.heaps && n != c.width {
		hint := "a tuple with one number for each"
		if c.width == 1 {
			hint = "plain numbers without round brackets, or for several heaps, a line such as position a, b"
		}
		c.fail(s.at, "this has %d number(s), and a position has %d: write %s", n, c.width, hint)
	}
}

// checkLine refuses what would silently mean something else.
func (c *compiler) checkLine(l *line, written *list) {
	for i, cl := range written.clauses {
		uses := func(n *node) bool { return n.uses(cl.slot) }
		later := func(cl clause) bool { return uses(cl.node()) }
		if cl.set != nil && !slices.ContainsFunc(written.items, uses) && !slices.ContainsFunc(written.clauses[i+1:], later) {
			c.fail(cl.name.Pos, "no item uses %s; for repeated parts write split {part for %[1]s in …}, and to leave out a set write except S", cl.name.Text)
		}
	}
	if l.Verb == "split" {
		return
	}
	constant := slices.IndexFunc(written.items, (*node).constant)
	varying := slices.ContainsFunc(written.items, func(n *node) bool { return !n.constant() })
	if written.clauses != nil && constant >= 0 && varying {
		c.fail(written.items[constant].at, "the if or for of this line would govern this constant item too: give it a %s line of its own", l.Verb)
	}
	if l.Verb == "take" && written.except == nil {
		c.checkAmounts(written.items)
	}
}

// checkAmounts refuses an amount below 1 that is built from literals alone.
func (c *compiler) checkAmounts(items []*node) {
	for _, item := range items {
		entries := []*node{item}
		switch item.op {
		case "list":
			if item.list.except == nil {
				c.checkAmounts(item.list.items)
			}
			continue
		case "..":
			entries = item.args[:1]
		case "tuple":
			entries = item.args
		}
		nothing := !item.truth()
		for _, entry := range entries {
			x, ok := c.literal(entry)
			nothing = nothing && ok && (x == 0 || x < 0 && c.width == 1)
		}
		if nothing {
			c.fail(item.at, "this takes less than 1, which is no move; a range is written 3..5, and a move that adds, move n+1")
		}
	}
}

// literal is the value of a number that is built from literals alone.
func (c *compiler) literal(n *node) (int64, bool) {
	var pure func(n *node) bool
	pure = func(n *node) bool {
		return n.fn == nil && !slices.ContainsFunc(n.children(), func(n *node) bool { return !pure(n) })
	}
	if !n.constant() || n.kind() != (kind{width: 1}) || !pure(n) {
		return 0, false
	}
	if n.op == "const" {
		return c.slots[n.slot], true
	}
	value := c.number(n)
	if c.err != nil {
		return 0, false
	}
	m := (&Game{Program: c.Program, slots: c.slots}).newMachine(false)
	m.begin(nil)
	var x int64
	ok := m.probe(10_000, func() { x = value.get(m) })
	return x, ok
}

// An emitter is the part of a machine that hands options to the engine.
type emitter struct {
	to             grundy.Moves
	parts, strides []grundy.Position
	blocked        bool // a part of the option being built has a negative coordinate
	moved          bool // the current line has given an option
}

// newPart adds a copy of the position, past its first move, to parts.
func (m *machine) newPart(parts []grundy.Position) []grundy.Position {
	if len(parts) < cap(parts) && parts[:len(parts)+1][len(parts)] != nil {
		parts = parts[:len(parts)+1]
	} else {
		parts = append(parts, make(grundy.Position, len(m.start)))
	}
	if part := parts[len(parts)-1]; len(part) > m.heaps {
		copy(part[:m.width], m.vars)
	}
	return parts
}

// single gives one option of a take or move line.
func (m *machine) single(at syntax.Pos, values []operand, take bool) {
	m.parts = m.newPart(m.parts[:0])
	p, changed, legal := m.parts[0], !take, true
	for c, value := range values {
		x := value.get(m)
		if take {
			changed = changed || x > 0 || x < 0 && len(values) > 1
			if m.hasLast && c == 0 {
				p[m.width] = x
			}
			if x = m.vars[c] - x; x < 0 && m.vars[c]-x < 0 {
				m.overflow(at)
			}
		}
		p[c], legal = x, legal && x >= 0
	}
	if changed && legal && m.err == nil {
		m.moved = true
		m.to.To(p)
	}
}

func (m *machine) addPart(at syntax.Pos, values []operand) {
	m.parts = m.newPart(m.parts)
	p := m.parts[len(m.parts)-1]
	for c, value := range values {
		p[c] = value.get(m)
		m.blocked = m.blocked || p[c] < 0
	}
	if len(m.parts)&0xfff == 0 {
		m.room(at, 8*len(m.parts))
	}
}
