package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// Fingerprint writes out all that decides the moves, and nothing else: no names,
// no comments, no claims, no layout. Checkpoints store its hash, so what it
// writes for a rule must stay the same from one release to the next.
func (in *Instance) Fingerprint() string {
	s := in.NewSpeller()
	s.printf("heaps %d states %d last %t;", in.Heaps, in.Width-in.Heaps, in.HasLast)
	for i, line := range in.Lines {
		s.printf(" first %t %s", line.First, line.Verb)
		if line.Verb == syntax.Octal {
			s.printf(" %x %d", in.LineCodes[i].Digits, in.LineCodes[i].Repeat)
		} else {
			s.node(line.Written)
		}
	}
	s.group("stop", in.Stops...)
	s.group("require", in.Requires...)
	for i := 0; i < len(s.called); i++ { // a body may call further functions
		for _, slot := range s.called[i].Args {
			s.variable(slot)
		}
		s.group("let", s.called[i].Body)
	}
	return s.text.String()
}

// A Speller writes expressions without their names: it numbers variables and
// functions as it meets them.
type Speller struct {
	params []Value
	text   strings.Builder
	vars   []int
	called []*Function
}

// NewSpeller makes a speller that has met nothing.
func (in *Instance) NewSpeller() *Speller { return &Speller{params: in.Values} }

// Spell gives the same text for expressions that are written alike.
func (s *Speller) Spell(n *Node) string {
	s.text.Reset()
	s.node(n)
	return s.text.String()
}

func (s *Speller) printf(format string, args ...any) { fmt.Fprintf(&s.text, format, args...) }

// numberOf is the place of x among those seen, to which it is added if it is new.
func numberOf[T comparable](seen *[]T, x T) int {
	if !slices.Contains(*seen, x) {
		*seen = append(*seen, x)
	}
	return slices.Index(*seen, x)
}

func (s *Speller) variable(slot int) { s.printf(" v%d", numberOf(&s.vars, slot)) }

func (s *Speller) group(head string, nodes ...*Node) {
	s.printf(" (%s", head)
	for _, n := range nodes {
		s.node(n)
	}
	s.printf(")")
}

func (s *Speller) node(n *Node) {
	switch n.Form {
	case Const:
		s.printf(" %d", n.Value)
	case Big:
		s.printf(" %v", n.Big)
	case Coordinate:
		s.printf(" c%d", n.Slot)
	case Variable:
		s.variable(n.Slot)
	case Call:
		s.call(n)
	case Apply:
		s.group(string(n.Op.Name), n.Args...)
	case Chain:
		names := make([]string, len(n.Links))
		for i, link := range n.Links {
			names[i] = string(link.Op.Name)
		}
		s.group("chain"+strings.Join(names, ","), n.Args...)
	case Choice:
		s.group("?", n.Args...)
	case Tuple:
		s.group("tuple", n.Args...)
	case Span:
		s.group("..", n.Args...)
	case List:
		s.list(n.List)
	}
}

func (s *Speller) call(n *Node) {
	if n.Func.IsBound() {
		v := s.params[n.Func.Index]
		s.printf(" (param %d %d %d %v)", v.Number, v.Set.Lo, v.Set.Hi, v.Set.List)
		return
	}
	s.group(fmt.Sprintf("f%d", numberOf(&s.called, n.Func)), n.Args...)
}

func (s *Speller) list(list *WrittenList) {
	s.printf(" {")
	s.group("items", list.Items...)
	if list.Except != nil {
		s.group("except", list.Except.List.Items...)
	}
	for _, clause := range list.Clauses {
		if clause.IsFor() {
			s.variable(clause.Slot)
		}
		s.group("clause", clause.Node())
	}
	s.printf("}")
}
