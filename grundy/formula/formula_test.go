package formula_test

import (
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy/formula"
)

func number(x int64) *formula.Expr { return &formula.Expr{Op: "number", Value: x} }

func argument(i int64) *formula.Expr { return &formula.Expr{Op: "argument", Value: i} }

func apply(op string, args ...*formula.Expr) *formula.Expr { return &formula.Expr{Op: op, Args: args} }

func read(op string, index int64, table ...int64) *formula.Expr {
	return &formula.Expr{Op: op, Args: []*formula.Expr{number(index)}, Table: table}
}

func of(op string, operands ...int64) *formula.Expr {
	e := apply(op)
	for _, x := range operands {
		e.Args = append(e.Args, number(x))
	}
	return e
}

func just(e *formula.Expr) formula.Func { return formula.Func{{Then: e}} }

func evaluate(f formula.Func, args ...int64) (int64, error) {
	program, err := f.Compile()
	if err != nil {
		return 0, err
	}
	return program.Eval(args...)
}

func TestOperators(t *testing.T) {
	// x² − 2y² is 1 for the first pair and −1 for the second, so x/y is as near
	// to √2 as numbers of this size get.
	const aboveX, aboveY = 202605639573839043, 143263821649299118
	const belowX, belowY = aboveX + 2*aboveY, aboveX + aboveY
	for want, exprs := range map[int64][]*formula.Expr{
		-1: {of("-", 2, 3), of("side", 7, 5, 2), of("side", -1, 0, 2), of("side", belowX, belowY, 2)},
		0: {
			of("==", 1, 2), of("!=", 2, 2), of("<", 2, 2), of("and", 1, 0), of("valuation", 0, 2),
			of("side", 6, 2, 9), read("rank", 1, 2, 3), apply("and", number(0), of("/", 1, 0)),
		},
		1: {
			of("==", 2, 2), of("!=", 1, 2), of("<", 1, 2), of("and", 1, 1),
			of("side", 0, -1, 2), of("side", aboveX, aboveY, 2),
		},
		2:  {of("%", 17, 5), of("&", 6, 3), of("min", 2, 9), read("rank", 3, 2, 3, 5)},
		3:  {of("/", 17, 5), of("popcount", 13), of("valuation", 54, 3), of("abs", -3)},
		5:  {of("+", 2, 3), of("xor", 6, 3), of("bitlen", 16), read("at", 2, 2, 3, 5)},
		15: {of("*", 3, 5), of("|", 12, 7), of("max", 15, 9), of("digitsum", 1239, 10), argument(1)},
	} {
		for _, e := range exprs {
			if got, err := evaluate(just(e), 4, 15); err != nil || got != want {
				t.Errorf("%s gives %d, %v; want %d", e.Op, got, err, want)
			}
		}
	}
}

func TestSelfCallsTheWholeFunc(t *testing.T) {
	n := argument(0)
	decimalDigits := formula.Func{
		{If: apply("<", n, number(10)), Then: number(1)},
		{Then: apply("+", number(1), apply("self", apply("/", n, number(10))))},
	}
	if got := decimalDigits.Eval(formula.Reach, 7); got != 19 { // the spare argument is ignored
		t.Errorf("10^18 has %d digits, want 19", got)
	}
}

func TestMalformedFuncsAreErrorsAndNever0(t *testing.T) {
	for want, f := range map[string]formula.Func{
		"no cases":                      nil,
		"last case must have no If":     {{If: of("<", 1, 0), Then: number(1)}},
		"expression is missing":         {{}},
		`case 2 of the formula: "pow"`:  {{If: of("<", 0, 1), Then: number(1)}, {Then: of("pow", 2, 3)}},
		"has 1 Args, and needs 2":       just(of("+", 1)),
		"has 4 Args, and needs 1":       just(of("abs", 1, 2, 3, 4)),
		"no argument -1":                just(argument(-1)),
		"was given 1":                   just(argument(1)),
		"passes 0 to self":              just(apply("+", argument(0), apply("self"))),
		"has no Table":                  just(read("at", 0)),
		"must ascend":                   just(read("rank", 0, 2, 1)),
		"index 2 is outside":            just(apply("abs", read("at", 2, 7, 8))),
		"index -1 is outside":           {{If: read("at", -1, 7), Then: number(0)}, {Then: number(0)}},
		"5 is divided by zero":          just(of("/", 5, 0)),
		"6 is divided by zero":          just(of("%", 6, 0)),
		"valuation needs a base":        just(of("valuation", 5, 1)),
		"digitsum needs a base":         just(of("digitsum", 5, 1)),
		`"call": the formula has no`:    just(apply("call")),
		"reads 1 arguments, but gets 0": just(&formula.Expr{Op: "call", Func: just(argument(0))}),
		"self is called more than":      just(apply("self", argument(0))),
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := evaluate(f, 3); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error is %v", err)
			}
			defer func() {
				if err, ok := recover().(error); !ok || !strings.Contains(err.Error(), want) {
					t.Errorf("Eval panicked with %v", err)
				}
			}()
			t.Errorf("Eval answered %d", f.Eval(3))
		})
	}
}
