package recognize

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

// This file reads, for the prover, what is not linear but may be automatic.

const (
	// mostModulus is the largest by which a count of digits may be reduced.
	mostModulus = 64
	// beyondAnyCount exceeds the bits of a modest multiple of a coordinate within 64 bits.
	beyondAnyCount = 128
	// A choice in a function becomes a term if it has more than fewCases.
	fewCases = 8
	decimal  = 10
)

// operationCases reads a bitwise operator.
func (r *reader) operationCases(name op.Name, args []relation.Form) ([]linearCase, bool) {
	bitwise := map[op.Name]relation.Operation{op.Xor: relation.Xor, op.BitAnd: relation.And, op.BitOr: relation.Or}
	operation, isBitwise := bitwise[name]
	if !r.isWhole || !isBitwise || r.isOpaque(args) {
		return nil, false
	}
	term, ok := r.addTerm(relation.Term{Operation: operation, Operands: args})
	return everywhere(term), ok
}

// smallQuotientCases reads a division by a number that is not constant. That is linear for each
// small quotient, and a term of which nothing is known elsewhere.
func (r *reader) smallQuotientCases(name op.Name, x, y relation.Form) ([]linearCase, bool) {
	const quotients = 4
	unknown, ok := r.addTerm(relation.Term{Opaque: func([]int64) (int64, error) { return 0, errors.ErrUnsupported }})
	isPositive := y.Shift(-1)
	cases := []linearCase{
		{region: relation.Region{isPositive.Not()}, form: unknown},
		{region: relation.Region{isPositive, x.Not()}, form: unknown},
		{region: relation.Region{isPositive, x.Plus(-quotients, y)}, form: unknown},
	}
	for quotient := range int64(quotients) {
		rest := x.Plus(-quotient, y)
		c := linearCase{region: relation.Region{rest, rest.Minus(y).Not()}, form: relation.Constant(quotient)}
		if name == op.Remainder {
			c.form = rest
		}
		cases = append(cases, c)
	}
	return cases, ok && !r.isOpaque(relation.Region{x, y})
}

// setTerm is the term, without its operand, that tests for a member of the powers of a constant or the Fibonacci numbers.
func (r *reader) setTerm(of *ir.Node, s scope) (term relation.Term, ok bool) {
	switch {
	case r.isWhole && of.Is(op.Fibonacci):
		return relation.Term{Operation: relation.IsFibonacci}, true
	case r.isWhole && of.Is(op.Powers):
		base, isKnown := r.knownNumber(of.Args[0].Plain(), s)
		return relation.Term{Operation: relation.IsPower, Divisor: base}, isKnown && base >= 2
	}
	return term, false
}

// whereInTerm is where such a term holds of a number, or else does not.
func (r *reader) whereInTerm(entry *ir.Node, term relation.Term, member bool, s scope) ([]relation.Region, bool) {
	var regions []relation.Region
	ok := r.eachCase([]*ir.Node{entry}, s, func(region relation.Region, operands []relation.Form) bool {
		term.Operands = operands
		truth, ok := r.addTerm(term)
		demand := relation.Region{truth.Times(-1)}
		if member {
			demand = relation.Region{truth.Shift(-1), operands[0].Shift(-1)}
		}
		regions = append(regions, region.And(demand...))
		return ok && !r.isOpaque(operands)
	})
	return regions, ok
}

// digitTerm is the term, without its operands, for a count of digits.
func (r *reader) digitTerm(count *ir.Node, s scope) (term relation.Term, ok bool) {
	switch {
	case count.Is(op.PopCount):
		return relation.Term{Operation: relation.DigitSum, Divisor: 2}, true
	case count.Is(op.DigitSum):
		return relation.Term{Operation: relation.DigitSum, Divisor: decimal}, true
	case count.Is(op.BitLen):
		return relation.Term{Operation: relation.Length, Divisor: 2}, true
	case count.Is(op.Valuation):
		base, isKnown := r.knownNumber(count.Args[1].Plain(), s)
		return relation.Term{Operation: relation.Valuation, Divisor: base}, isKnown && base >= 2 && base <= mostModulus
	}
	return term, false
}

// digitCases reads a count of digits modulo a constant.
func (r *reader) digitCases(n *ir.Node, s scope) (cases []linearCase, ok bool) {
	if r.isBounded && !n.Is(op.DigitSum) && !n.Is(op.Remainder) {
		return r.residueCases(n, beyondAnyCount, s)
	}
	if !r.isWhole || !n.Is(op.Remainder) {
		return nil, false
	}
	modulus, isKnown := r.knownNumber(n.Args[1].Plain(), s)
	if !isKnown || modulus < 1 || modulus > mostModulus {
		return nil, false
	}
	return r.residueCases(n.Args[0].Plain(), modulus, s)
}

func (r *reader) residueCases(count *ir.Node, modulus int64, s scope) (cases []linearCase, ok bool) {
	term, isCount := r.digitTerm(count, s)
	if !isCount {
		return nil, false
	}
	ok = r.eachCase(count.Args[:1], s, func(region relation.Region, operands []relation.Form) bool {
		term.Operands = []relation.Form{operands[0], relation.Constant(modulus)}
		residue, ok := r.addTerm(term)
		cases = append(cases, linearCase{region: region.And(residue, residue.Shift(-modulus).Not()), form: residue})
		return ok && !r.isOpaque(operands)
	})
	return cases, ok
}

// claimCases reads a call of a claim in a claim. One that calls itself has a case only where
// the sum of the arguments falls, so that it is decided only if it ends.
func (r *reader) claimCases(call *ir.Node, s scope) (cases []linearCase, ok bool) {
	term := relation.Term{Operation: relation.ClaimedValue}
	if call.Func == r.Losing {
		term.Operation = relation.ClaimedLoss
	}
	if r.claim == nil || call.Func == r.Losing && r.claim != r.Losing {
		return nil, false
	}
	ok = r.eachCase(call.Args, s, func(region relation.Region, args []relation.Form) bool {
		fall := relation.Constant(-1)
		for c, arg := range args {
			fall = fall.Plus(1, r.coordinates[c]).Minus(arg)
		}
		if call.Func == r.claim {
			region = region.And(fall)
		}
		term.Operands = args
		claimed, ok := r.addTerm(term)
		cases = append(cases, linearCase{region: region, form: claimed})
		return ok && !r.isOpaque(args)
	})
	return cases, ok
}

// rootCases reads the square root of a constant times the square of something linear.
func (r *reader) rootCases(radicand *ir.Node, s scope) (cases []linearCase, ok bool) {
	const largest = 1 << 20
	term := relation.Term{Operation: relation.Root, Divisor: 1}
	var varying []*ir.Node
	for _, factor := range r.factorsOf(radicand, s) {
		constant, isKnown := r.knownNumber(factor, s)
		switch {
		case !isKnown:
			varying = append(varying, factor)
		case constant < 1 || constant > largest/term.Divisor:
			return nil, false
		default:
			term.Divisor *= constant
		}
	}
	ok = len(varying) == 2 && r.eachCase(varying, s, func(region relation.Region, factors []relation.Form) bool {
		term.Operands = factors[:1]
		root, ok := r.addTerm(term)
		cases = append(cases, linearCase{region: region, form: root})
		return ok && factors[0].Equal(factors[1]) && !r.isOpaque(factors)
	})
	return cases, ok
}

// factorsOf takes apart products and squares.
func (r *reader) factorsOf(n *ir.Node, s scope) []*ir.Node {
	n = n.Plain()
	if n.Is(op.Multiply) && r.visit() {
		return append(r.factorsOf(n.Args[0], s), r.factorsOf(n.Args[1], s)...)
	}
	if n.Is(op.Power) {
		if exponent, isKnown := r.knownNumber(n.Args[1].Plain(), s); isKnown && exponent == 2 {
			return []*ir.Node{n.Args[0].Plain(), n.Args[0].Plain()}
		}
	}
	return []*ir.Node{n}
}

// gathered makes one term of the many cases of a choice in a claim, which would otherwise multiply.
func (r *reader) gathered(cases []linearCase) []linearCase {
	isUnfit := func(c linearCase) bool { return r.isOpaque(c.region.And(c.form)) || !isModest(c.region.And(c.form)) }
	if r.claim == nil || len(cases) <= fewCases || slices.ContainsFunc(cases, isUnfit) {
		return cases
	}
	term := relation.Term{Operation: relation.Choice}
	for _, c := range cases {
		term.Cases = append(term.Cases, relation.Case{Region: c.region, Value: c.form})
	}
	if chosen, ok := r.addTerm(term); ok {
		return everywhere(chosen)
	}
	return cases
}
