package rules

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/compile"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// maxFamily is the most games in a family, before its filter.
const maxFamily = 1 << 40

// A Choice gives a parameter its values in a family: "1..20" or "2,3,5" for a
// number; for a set, "1,3" (one set), "{1},{2,3}" or "subsets(1..12)".
type Choice struct{ Name, Values string }

// A Family is the games of a rule for each combination of choices, and of the
// digits that a "?" in an octal code stands for. The last runs fastest. It may
// be shared between goroutines.
type Family struct {
	rule     *Rule
	settings Settings
	axes     []axis
	patterns []string
	digits   []string // for each "?", what it may be
	filter   *compile.Program
	size     int64
}

// An axis is the values of one parameter.
type axis struct {
	name  string
	param int
	count float64
	value func(i int64) compile.Value
}

// Family makes a family. Where, if not empty, is a condition on the parameters.
// The parameters of the settings are ignored.
func (r *Rule) Family(choices []Choice, where string, s Settings) (f *Family, err error) {
	f = &Family{rule: r, settings: s}
	size := 1.0
	for _, choice := range choices {
		a, err := r.axis(choice)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(f.axes, func(b axis) bool { return b.name == a.name }) {
			return nil, fmt.Errorf("the parameter %s is set twice", a.name)
		}
		f.axes, size = append(f.axes, a), size*a.count
	}
	if r.program != nil {
		f.patterns = r.program.Patterns()
	}
	for _, pattern := range f.patterns {
		for i, c := range pattern {
			if digits := "01234567"; c == '?' {
				if i == 0 {
					digits = "04"
				}
				f.digits, size = append(f.digits, digits), size*float64(len(digits))
			}
		}
	}
	if f.size = int64(size); size > maxFamily {
		return nil, &grundy.LimitError{Reason: fmt.Sprintf("the family has %.3g games, and may have 2^40", size)}
	} else if where == "" {
		return f, nil
	}
	if f.filter, err = r.query("--where", where, nil); err == nil && f.filter.QueryUsesPosition() {
		err = errors.New("--where is a condition on the parameters, and cannot mention the position")
	}
	return f, err
}

func (r *Rule) axis(c Choice) (a axis, err error) {
	if a.param, err = r.param(c.Name); err != nil {
		return a, err
	}
	src, list, err := (&syntax.Source{}).With(c.Name, c.Values)
	if err != nil {
		return a, limited(err)
	}
	p, exprs := r.params()[a.param], []syntax.Expr{list}
	call, subsets := lone(list).(*syntax.Call)
	if subsets = subsets && p.IsSet && strings.EqualFold(call.Name.Text, "subsets"); subsets {
		exprs[0] = &syntax.List{Pos: call.Pos, Items: call.Args}
	} else if p.IsSet && list.Except == nil && list.Clauses == nil && !slices.ContainsFunc(list.Items, func(x syntax.Expr) bool { _, ok := x.(*syntax.List); return !ok }) {
		exprs = list.Items
	}
	values := make([]compile.Value, len(exprs))
	for i, x := range exprs {
		var endless bool
		if values[i], endless, err = compile.Evaluate(src, x); err != nil {
			return a, err
		} else if endless || p.Endless {
			return a, fmt.Errorf("in a family, %s and its values in the rule need an end: bound them with upto", c.Name)
		}
	}
	switch a.name = c.Name; {
	case subsets:
		a.count = float64(int64(1)<<int(min(values[0].Size(), 62)) - 1)
		a.value = func(i int64) compile.Value {
			members := make([]int64, 0, bits.OnesCount64(uint64(i+1)))
			for mask := uint64(i + 1); mask != 0; mask &= mask - 1 {
				members = append(members, values[0].Member(int64(bits.TrailingZeros64(mask))))
			}
			return compile.SetOf(members)
		}
	case p.IsSet:
		a.count, a.value = float64(len(values)), func(i int64) compile.Value { return values[i] }
	default:
		a.count, a.value = values[0].Size(), func(i int64) compile.Value { return compile.Value{Number: values[0].Member(i)} }
	}
	if a.count == 0 {
		err = fmt.Errorf("%s=%s has no value", c.Name, c.Values)
	}
	return a, err
}

// Len is the number of games, before the filter.
func (f *Family) Len() int64 { return f.size }

// Names lists what differs between the games: the parameters, then "code".
func (f *Family) Names() (names []string) {
	for _, a := range f.axes {
		names = append(names, a.name)
	}
	if f.patterns != nil {
		names = append(names, "code")
	}
	return names
}

func (f *Family) check(i int64) error {
	if i < 0 || i >= f.size {
		return fmt.Errorf("the family has no game %d: they count from 0 to %d", i, f.size-1)
	}
	return nil
}

func (f *Family) pick(i int64) (values []*compile.Value, digits string) {
	for _, choices := range slices.Backward(f.digits) {
		n := int64(len(choices))
		digits, i = choices[i%n:][:1]+digits, i/n
	}
	count := 0
	for _, a := range f.axes {
		count = max(count, a.param+1)
	}
	values = make([]*compile.Value, count)
	for _, a := range slices.Backward(f.axes) {
		values[a.param], i = new(a.value(i%int64(a.count))), i/int64(a.count)
	}
	return values, digits
}

// Labels gives the values of Names for game i, counted from 0, or nil if there
// is no such game.
func (f *Family) Labels(i int64) (labels []string) {
	if f.check(i) != nil {
		return nil
	}
	values, digits := f.pick(i)
	for _, a := range f.axes {
		labels = append(labels, values[a.param].String())
	}
	if code := strings.Join(f.patterns, " "); code != "" {
		for _, digit := range digits {
			code = strings.Replace(code, "?", string(digit), 1)
		}
		labels = append(labels, code)
	}
	return labels
}

// Keeps reports whether game i passes the filter.
func (f *Family) Keeps(i int64) (bool, error) {
	if err := f.check(i); err != nil || f.filter == nil {
		return err == nil, err
	}
	values, digits := f.pick(i)
	bound, err := f.filter.Bind(compile.Binding{Params: values, Digits: digits, Reference: true})
	if err != nil {
		return false, err
	}
	holds, err := bound.Query(nil)
	return holds.Sign() != 0, err
}

// Game makes game i.
func (f *Family) Game(i int64) (*Game, error) {
	if err := f.check(i); err != nil {
		return nil, err
	}
	values, digits := f.pick(i)
	return f.rule.bind(values, digits, f.settings)
}
