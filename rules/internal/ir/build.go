package ir

import (
	"fmt"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Parse reads the text of a rule.
func Parse(src *syntax.Source) (*syntax.File, error) { return syntax.Parse(src, op.All().Grammar()) }

// ParseList reads a list that comes from elsewhere: see [syntax.ParseList].
func ParseList(src *syntax.Source, name, text string) (*syntax.Source, *syntax.List, error) {
	return syntax.ParseList(src, op.All().Grammar(), name, text)
}

// A LiteralFunc works out a checked number that is built from literals alone, if
// that is quick and has no fault. The rule is still being built.
type LiteralFunc func(r *Rule, n *Node) (int64, bool)

// A draft is a rule that is being built. Like the parser, it keeps its first error.
type draft struct {
	*Rule
	constants map[int64]int // their slots
	// nodes has every node whose type is to be inferred, each after its children.
	nodes []*Node
	err   error
}

func newDraft(src *syntax.Source, file *syntax.File) *draft {
	return &draft{Rule: &Rule{Source: src, File: file, Ops: op.All()}, constants: map[int64]int{}}
}

func (d *draft) fail(at syntax.Pos, format string, args ...any) {
	if d.err == nil {
		d.err = d.Source.Errorf(at, format, args...)
	}
}

func (d *draft) failLimit(most int, what string) {
	if d.err == nil {
		d.err = &grundy.LimitError{Reason: fmt.Sprintf("%s has more than %d %s", d.Source.Name, most, what)}
	}
}

func (d *draft) newSlots(count int) int {
	first := len(d.Slots)
	d.Slots = append(d.Slots, make([]int64, count)...)
	return first
}

func (d *draft) constant(at syntax.Pos, value int64) *Node {
	slot, ok := d.constants[value]
	if !ok {
		slot = d.newSlots(1)
		d.Slots[slot] = value
		d.constants[value] = slot
	}
	return newNumber(Node{At: at, Form: Const, Value: value, Slot: slot})
}

func (d *draft) add(n *Node) *Node {
	d.nodes = append(d.nodes, n)
	return n
}

// Build checks a rule. The query may be nil.
func Build(src *syntax.Source, file *syntax.File, query syntax.Expr, literal LiteralFunc) (*Rule, error) {
	d := newDraft(src, file)
	if len(file.Params)+len(file.Lets) > maxDefinitions {
		d.failLimit(maxDefinitions, "definitions")
		return nil, d.err
	}
	r := newResolver(d)
	r.rule(query)
	if d.err != nil {
		return nil, d.err
	}
	c := newChecker(d, literal)
	c.rule()
	return c.finish()
}

// BuildValue makes a rule that has only a query: a number or a set of numbers,
// with no names but the built-in ones.
func BuildValue(src *syntax.Source, x syntax.Expr) (*Rule, error) {
	d := newDraft(src, &syntax.File{})
	d.Query = newResolver(d).expr(x, nil)
	if d.err != nil {
		return nil, d.err
	}
	c := newChecker(d, nil)
	t := c.typeOf(d.Query)
	if t.Set && t.Width <= 1 {
		c.set(d.Query)
	} else {
		c.number(d.Query)
	}
	return c.finish()
}
