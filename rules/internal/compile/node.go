// Package compile turns a parsed rule into closures that list moves and
// evaluate claims, and sees the shape of the moves.
//
// It works in three passes. Resolving turns names into slots and functions.
// Compiling checks types and builds the closures, once for a rule. Binding
// makes a machine, which holds the parameters and all state of one game.
//
// Closures do not return errors: the first fault sticks to the machine, the
// value is then 0, and every loop looks at the fault.
package compile

import (
	"math/big"
	"slices"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// A node is an expression whose names are resolved.
type node struct {
	at syntax.Pos
	// op is an operator, a built-in name, or one of: const, big, coordinate,
	// var, call, neg, chain, ?, tuple, .., list.
	op   string
	args []*node
	slot int // of a const, coordinate or var
	big  *big.Int
	fn   *function
	ops  []string // of a chain
	list *list

	typ      *kind
	needs    *needs
	number   *operand // once compiled
	contents setFn
}

type list struct {
	items   []*node
	except  *node // a list, or nil
	clauses []clause
}

// A clause is a for over the members of set, which go in the slots from slot
// on, or else an if.
type clause struct {
	set, cond *node
	slot      int
	name      *syntax.Name
	// clip is the slot of a bound beyond which the members do not matter, or -1.
	clip int
}

// A function is a let, a param or a claim.
type function struct {
	def          *syntax.Definition
	role         string // let, param or claim
	index        int
	args         []int
	from, to     int    // the slots of its written variables
	loops        [2]int // and of those that compiling adds
	body         *node
	calls        []*function
	coordinates  bool // whether its body, then any function that it reaches, uses them
	reach        int  // how many functions it reaches
	recursive    bool
	typing       bool
	asked        int // how often for its kind
	slot, height int
	number       operand
	contents     setFn
}

// A kind is a type: a tuple of width numbers, or a set of such. The width is 0
// where it is not known: for the empty set, and inside a recursion.
type kind struct {
	width        int
	set, endless bool
}

// needs is what a node's value depends on, beside the parameters.
type needs struct {
	coordinates bool
	vars        []int
}

func (n *node) children() []*node {
	if n.list == nil {
		return n.args
	}
	all := slices.Clone(n.list.items)
	if n.list.except != nil {
		all = append(all, n.list.except)
	}
	for _, c := range n.list.clauses {
		all = append(all, c.node())
	}
	return all
}

func (c clause) node() *node {
	if c.set != nil {
		return c.set
	}
	return c.cond
}

func (n *node) depends() *needs {
	if n.needs != nil {
		return n.needs
	}
	d := &needs{coordinates: n.op == "coordinate" || n.fn != nil && n.fn.coordinates && n.fn.role != "claim"}
	if n.op == "var" {
		d.vars = []int{n.slot}
	}
	for _, child := range n.children() {
		d.coordinates = d.coordinates || child.depends().coordinates
		d.vars = append(d.vars, child.depends().vars...)
	}
	slices.Sort(d.vars)
	d.vars = slices.Compact(d.vars)
	if n.list != nil {
		d.vars = slices.DeleteFunc(d.vars, func(slot int) bool {
			return slices.ContainsFunc(n.list.clauses, func(c clause) bool { return c.set != nil && c.slot == slot })
		})
	}
	n.needs = d
	return d
}

func (n *node) uses(slot int) bool { return slices.Contains(n.depends().vars, slot) }

func (n *node) constant() bool { return !n.depends().coordinates && len(n.depends().vars) == 0 }

// plain looks through the names that let gives to values.
func (n *node) plain() *node {
	for n.fn != nil && n.fn.role == "let" && len(n.args) == 0 && !n.fn.recursive {
		n = n.fn.body
	}
	return n
}

func (n *node) kind() kind {
	if n.typ == nil {
		k := n.infer()
		if k.width == 0 && !k.set {
			return k // inside a recursion: ask again from outside it
		}
		n.typ = &k
	}
	return *n.typ
}

func (n *node) infer() kind {
	switch n.op {
	case "call":
		if n.fn.typing {
			return kind{}
		} else if n.fn.asked++; n.fn.asked > 2000 && n.fn.body.typ == nil {
			return kind{width: 1} // functions that only ever call each other
		}
		n.fn.typing = true
		defer func() { n.fn.typing = false }()
		return n.fn.body.kind()
	case "?":
		a, b := n.args[1].kind(), n.args[2].kind()
		return kind{max(a.width, b.width), a.set || b.set, a.endless || b.endless}
	case "tuple":
		k := kind{width: len(n.args)}
		for _, entry := range n.args {
			k.set, k.endless = k.set || entry.kind().set, k.endless || entry.kind().endless
		}
		return k
	case "list":
		k := kind{set: true}
		for _, item := range n.list.items {
			k.width, k.endless = max(k.width, item.kind().width), k.endless || item.kind().endless
		}
		for _, c := range n.list.clauses {
			k.endless = k.endless || c.set != nil && c.set.kind().endless
		}
		return k
	case "..":
		return kind{1, true, len(n.args) == 1}
	case "upto", "divisors", "digits":
		return kind{1, true, false}
	case "primes", "squares", "cubes", "triangular", "fibonacci", "factorials", "powers":
		return kind{1, true, true}
	}
	return kind{width: 1}
}

// truth reports whether the node is a comparison or a logical operator.
func (n *node) truth() bool { return n.op == "chain" || n.op == "and" || n.op == "or" || n.op == "not" }

func (n *node) height() (h int) {
	for _, child := range n.children() {
		h = max(h, child.height())
	}
	if n.list != nil {
		h += 3 * (len(n.list.clauses) + 1)
	}
	return h + 1
}
