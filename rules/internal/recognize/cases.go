package recognize

import (
	"maps"
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

// mostCases bounds the cases of an expression, a condition or a move.
const mostCases = 512

// A linearCase says that an expression is a form within a region.
type linearCase struct {
	region relation.Region
	form   relation.Form
}

// A scope says what the variables of a rule stand for. It is never changed.
type scope map[int]relation.Form

func (s scope) with(slot int, f relation.Form) scope {
	wider := scope{}
	maps.Copy(wider, s)
	wider[slot] = f
	return wider
}

// fixes reports whether each variable of a node is a known number.
func (s scope) fixes(n *ir.Node) bool {
	return all(n.Vars, func(slot int) bool {
		f, ok := s[slot]
		return ok && f.IsConstant()
	})
}

func everywhere(f relation.Form) []linearCase { return []linearCase{{form: f}} }

// cases reads a number. What is not linear becomes a term, if only the position decides it.
func (r *reader) cases(n *ir.Node, s scope) ([]linearCase, bool) {
	n = n.Plain()
	if !r.visit() {
		return nil, false
	}
	if value, ok := r.knownNumber(n, s); ok {
		return everywhere(relation.Constant(value)), true
	}
	cases, ok := r.linearCases(n, s)
	isModest := func(c linearCase) bool { return c.form.IsModest() }
	if ok && len(cases) <= mostCases && all(cases, isModest) {
		return cases, true
	}
	term, ok := r.opaqueTerm(n, s)
	return everywhere(term), ok
}

func (r *reader) linearCases(n *ir.Node, s scope) ([]linearCase, bool) {
	switch {
	case n.Form == ir.Coordinate:
		return everywhere(r.coordinates[n.Slot]), true
	case n.Form == ir.Variable:
		f, ok := s[n.Slot]
		return everywhere(f), ok
	case n.Form == ir.Call && n.Func.Role == ir.Claim:
		return r.claimCases(n, s)
	case n.Form == ir.Call:
		return r.callCases(n, s)
	case n.Form == ir.Choice:
		return r.choiceCases(n.Args[0], n.Args[1], n.Args[2], s)
	case n.IsTruth():
		return r.truthCases(n, s)
	case n.Form != ir.Apply || n.Type.Set || slices.ContainsFunc(n.Args, isSet):
		return nil, false
	}
	if cases, ok := r.digitCases(n, s); ok {
		return cases, true
	}
	if n.Is(op.Sqrt) && r.claim != nil {
		return r.rootCases(n.Args[0], s)
	}
	var cases []linearCase
	ok := r.eachCase(n.Args, s, func(region relation.Region, args []relation.Form) bool {
		applied, ok := r.apply(n.Op.Name, args)
		for _, c := range applied {
			cases = append(cases, linearCase{region: region.And(c.region...), form: c.form})
		}
		return ok
	})
	return cases, ok
}

func isSet(n *ir.Node) bool { return n.Type.Set }

// eachCase visits each way to choose a case for every one of some numbers, until visit fails.
func (r *reader) eachCase(nodes []*ir.Node, s scope, visit func(relation.Region, []relation.Form) bool) bool {
	type choice struct {
		region relation.Region
		forms  []relation.Form
	}
	choices := []choice{{}}
	for _, n := range nodes {
		cases, ok := r.cases(n, s)
		if !ok || len(choices)*len(cases) > mostCases {
			return false
		}
		var longer []choice
		for _, before := range choices {
			for _, c := range cases {
				forms := append(slices.Clip(before.forms), c.form)
				region := before.region.And(c.region...)
				if !r.isWhole || len(cases) == 1 || !r.layer.Facts(r.length).And(region...).IsEmpty() {
					longer = append(longer, choice{region: region, forms: forms})
				}
			}
		}
		choices = longer
	}
	return all(choices, func(c choice) bool { return visit(c.region, c.forms) })
}

// callCases reads the body of a function, with its arguments in place.
func (r *reader) callCases(call *ir.Node, s scope) ([]linearCase, bool) {
	if call.Func.Role != ir.Let || call.Func.Recursive {
		return nil, false
	}
	var cases []linearCase
	ok := r.eachCase(call.Args, s, func(region relation.Region, args []relation.Form) bool {
		inner := scope{}
		for i, slot := range call.Func.Args {
			inner[slot] = args[i]
		}
		body, ok := r.cases(call.Func.Body, inner)
		cases = append(cases, within([]relation.Region{region}, body)...)
		return ok
	})
	return cases, ok
}

func (r *reader) truthCases(n *ir.Node, s scope) ([]linearCase, bool) {
	return r.choiceCases(n, &ir.Node{Form: ir.Const, Value: 1}, &ir.Node{Form: ir.Const}, s)
}

func (r *reader) choiceCases(condition, then, otherwise *ir.Node, s scope) ([]linearCase, bool) {
	var cases []linearCase
	for i, branch := range []*ir.Node{then, otherwise} {
		regions, ok := r.where(condition, i == 0, s)
		if !ok {
			return nil, false
		}
		if len(regions) == 0 {
			continue
		}
		values, ok := r.cases(branch, s)
		if !ok {
			return nil, false
		}
		cases = append(cases, possible(within(regions, values))...)
	}
	return r.gathered(cases), true
}

// possible drops the cases that plainly hold nowhere, or a chain of choices would double them at each link.
func possible(cases []linearCase) (kept []linearCase) {
	for _, c := range cases {
		region, ok := c.region.Tidy()
		if ok && !region.IsEmpty() {
			kept = append(kept, linearCase{region: region, form: c.form})
		}
	}
	return kept
}

// within keeps cases to some regions.
func within(regions []relation.Region, cases []linearCase) []linearCase {
	var kept []linearCase
	for _, region := range regions {
		for _, c := range cases {
			kept = append(kept, linearCase{region: region.And(c.region...), form: c.form})
		}
	}
	return kept
}

// apply gives the cases of an operator, if it is linear in these arguments.
func (r *reader) apply(name op.Name, args []relation.Form) ([]linearCase, bool) {
	switch name {
	case op.Add:
		return everywhere(args[0].Plus(1, args[1])), true
	case op.Subtract:
		return everywhere(args[0].Minus(args[1])), true
	case op.Negate:
		return everywhere(args[0].Times(-1)), true
	case op.Multiply:
		if args[0].IsConstant() {
			return everywhere(args[1].Times(args[0].Constant)), true
		}
		return everywhere(args[0].Times(args[1].Constant)), args[1].IsConstant()
	case op.Min:
		return extremeCases(args, -1), true
	case op.Max:
		return extremeCases(args, 1), true
	case op.Abs:
		return extremeCases([]relation.Form{args[0], args[0].Times(-1)}, 1), true
	case op.Pick:
		return pickCases(args[0], args[1:]), r.claim != nil || r.isWhole && r.picksWithin(args[0], len(args)-1)
	case op.Divide, op.Remainder, op.CeilDivide, op.ShiftRight, op.BitAnd:
		if cases, ok := r.divisionCases(name, args[0], args[1]); ok {
			return cases, true
		}
		if r.isWhole && !args[1].IsConstant() && (name == op.Divide || name == op.Remainder) {
			return r.smallQuotientCases(name, args[0], args[1])
		}
	}
	return r.operationCases(name, args)
}

func pickCases(index relation.Form, choices []relation.Form) (cases []linearCase) {
	for i, choice := range choices {
		miss := index.Shift(int64(-i))
		cases = append(cases, linearCase{region: relation.Region{miss, miss.Times(-1)}, form: choice})
	}
	return cases
}

// picksWithin reports whether an index is surely below a count, and not negative. Any other is a fault.
func (r *reader) picksWithin(index relation.Form, count int) bool {
	facts := r.layer.Facts(r.length)
	return facts.Implies(index) && facts.Implies(relation.Constant(int64(count-1)).Minus(index))
}

// extremeCases has a case for each form, where it is the first of the largest; or
// of the least, if sign is −1.
func extremeCases(forms []relation.Form, sign int64) []linearCase {
	cases := make([]linearCase, len(forms))
	for i, f := range forms {
		cases[i].form = f
		for j, other := range forms {
			lead := f.Minus(other).Times(sign)
			if j < i {
				lead = lead.Shift(-1)
			}
			cases[i].region = append(cases[i].region, lead)
		}
	}
	return cases
}

// divisionCases reads the operators that divide by a positive constant.
func (r *reader) divisionCases(name op.Name, x, y relation.Form) ([]linearCase, bool) {
	const longestShift = 20 // which keeps the divisor modest
	divisor := y.Constant
	switch {
	case !y.IsConstant() || !y.IsModest() || divisor < 0:
		return nil, false
	case name == op.CeilDivide:
		x = x.Shift(divisor - 1)
	case name == op.ShiftRight && divisor <= longestShift:
		divisor = 1 << divisor
	case name == op.BitAnd && divisor&(divisor+1) == 0: // all ones
		divisor++
	case name == op.ShiftRight, name == op.BitAnd:
		return nil, false
	}
	c, ok := r.quotient(x, divisor)
	if name == op.Remainder || name == op.BitAnd {
		c.form = x.Plus(-divisor, c.form)
	}
	return []linearCase{c}, ok
}

// quotient is a term, or a further variable if the dividend has one.
func (r *reader) quotient(dividend relation.Form, divisor int64) (linearCase, bool) {
	switch {
	case divisor < 1 || !dividend.Plus(divisor, relation.Unknown(relation.FirstTerm+len(r.layer.Terms))).IsModest():
		return linearCase{}, false
	case divisor == 1:
		return linearCase{form: dividend}, true
	case dividend.IsConstant():
		return linearCase{form: relation.Constant(integer.FloorDivide(dividend.Constant, divisor))}, true
	case !dividend.HasVariable():
		term, ok := r.quotientTerm(dividend, divisor)
		return linearCase{form: term}, ok
	}
	variable, ok := r.quotientVariable(dividend, divisor)
	return linearCase{region: relation.QuotientIs(variable, dividend, divisor), form: variable}, ok
}
