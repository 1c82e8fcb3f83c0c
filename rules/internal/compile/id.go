package compile

import (
	"fmt"
	"slices"
	"strings"
)

// id writes out all that decides the moves, and nothing else: no names, no
// comments, no claims, no layout. Checkpoints store its hash, so what it
// writes for a rule must stay the same from one release to the next.
func (g *Game) id() string {
	w := &idWriter{Game: g}
	fmt.Fprintf(&w.Builder, "heaps %d states %d last %t;", g.heaps, g.width-g.heaps, g.hasLast)
	for i, l := range g.lines {
		fmt.Fprintf(&w.Builder, " first %t %s", l.First, l.Verb)
		if l.Verb == "octal" {
			fmt.Fprintf(&w.Builder, " %x %d", g.codes[i].Digits, g.codes[i].Repeat)
		} else {
			w.node(l.written)
		}
	}
	w.group("stop", g.stops)
	w.group("require", g.requires)
	for i := 0; i < len(w.called); i++ {
		for _, slot := range w.called[i].args {
			w.variable(slot)
		}
		w.group("let", []*node{w.called[i].body})
	}
	return w.String()
}

// An idWriter numbers variables and functions as it meets them.
type idWriter struct {
	*Game
	strings.Builder
	vars   []int
	called []*function
}

func number[T comparable](seen *[]T, x T) int {
	if !slices.Contains(*seen, x) {
		*seen = append(*seen, x)
	}
	return slices.Index(*seen, x)
}

func (w *idWriter) variable(slot int) { fmt.Fprintf(&w.Builder, " v%d", number(&w.vars, slot)) }

func (w *idWriter) group(head string, nodes []*node) {
	w.WriteString(" (" + head)
	for _, n := range nodes {
		w.node(n)
	}
	w.WriteString(")")
}

func (w *idWriter) node(n *node) {
	switch {
	case n.op == "const":
		fmt.Fprint(&w.Builder, " ", w.slots[n.slot])
	case n.op == "big":
		fmt.Fprint(&w.Builder, " ", n.big)
	case n.op == "coordinate":
		fmt.Fprintf(&w.Builder, " c%d", n.slot)
	case n.op == "var":
		w.variable(n.slot)
	case n.fn != nil && n.fn.role == "param" && !n.kind().endless:
		s := w.sets[n.fn.index]
		fmt.Fprintf(&w.Builder, " (param %d %d %d %v)", w.slots[n.fn.slot], s.lo, s.hi, s.list)
	case n.fn != nil:
		w.group(fmt.Sprint("f", number(&w.called, n.fn)), n.args)
	case n.list != nil:
		w.WriteString(" {")
		if w.group("items", n.list.items); n.list.except != nil {
			w.group("except", n.list.except.list.items)
		}
		for _, cl := range n.list.clauses {
			if cl.set != nil {
				w.variable(cl.slot)
			}
			w.group("clause", []*node{cl.node()})
		}
		w.WriteString("}")
	default:
		w.group(n.op+strings.Join(n.ops, ","), n.args)
	}
}
