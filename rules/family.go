package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
)

// maxFamily is the most games in a family, before its filter. No sweep could
// finish more, and a float64 counts this many exactly.
const maxFamily = 1 << 40

// What a "?" in an octal code stands for. Before the point a move takes
// nothing, so it can only split.
const (
	digitsAfterPoint  = "01234567"
	digitsBeforePoint = "04"
)

// A Choice gives a parameter its values in a family: "1..20" or "2,3,5" for a
// number; for a set, "1,3" (one set), "{1},{2,3}" or "subsets(1..12)".
type Choice struct{ Name, Values string }

// A Family is the games of a rule for each combination of choices, and of the
// digits that a "?" in an octal code stands for. The last runs fastest. It may
// be shared between goroutines.
type Family struct {
	rule      *Rule
	settings  Settings
	axes      []axis
	patterns  []string // the octal codes that hold a "?"
	wildcards []string // for each "?", the digits that it may be
	filter    *program // nil if every game is kept
	size      int64
}

// Family makes a family. Where, if not empty, is a condition on the parameters.
// The parameters of the settings are ignored.
func (r *Rule) Family(choices []Choice, where string, s Settings) (*Family, error) {
	f := &Family{rule: r, settings: s}
	for _, choice := range choices {
		a, err := r.axis(choice)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(f.axes, func(other axis) bool { return other.name == a.name }) {
			return nil, fmt.Errorf("the parameter %s is set twice", a.name)
		}
		f.axes = append(f.axes, a)
	}
	if r.program != nil {
		f.patterns = r.program.Patterns()
		f.wildcards = wildcards(f.patterns)
	}

	size := f.combinations()
	if size > maxFamily {
		reason := fmt.Sprintf("the family has %.3g games, and may have at most 2^40", size)
		return nil, &grundy.LimitError{Reason: reason}
	}
	f.size = int64(size)

	if where == "" {
		return f, nil
	}
	filter, err := r.query("--where", where, nil)
	if err != nil {
		return nil, err
	}
	if filter.Query.ReadsPosition {
		return nil, errors.New("--where is a condition on the parameters, and cannot mention the position")
	}
	f.filter = filter
	return f, nil
}

// wildcards lists, for each "?" of the codes, the digits that it may be.
func wildcards(patterns []string) []string {
	var all []string
	for _, pattern := range patterns {
		for i, c := range pattern {
			if c != '?' {
				continue
			}
			if i == 0 {
				all = append(all, digitsBeforePoint)
			} else {
				all = append(all, digitsAfterPoint)
			}
		}
	}
	return all
}

// combinations counts the games, which may be too many for an integer.
func (f *Family) combinations() float64 {
	count := 1.0
	for _, a := range f.axes {
		count *= a.count
	}
	for _, digits := range f.wildcards {
		count *= float64(len(digits))
	}
	return count
}

// Len is the number of games, before the filter.
func (f *Family) Len() int64 { return f.size }

// Names lists what differs between the games: the parameters, then "code".
func (f *Family) Names() []string {
	var names []string
	for _, a := range f.axes {
		names = append(names, a.name)
	}
	if f.patterns != nil {
		names = append(names, "code")
	}
	return names
}

func (f *Family) checkIndex(i int64) error {
	if i < 0 || i >= f.size {
		return fmt.Errorf("the family has no game %d: its games are numbered from 0 to %d", i, f.size-1)
	}
	return nil
}

// member gives the parameters of game i, in the rule's order, and a digit for
// each "?". It reads i as a number with one place for each axis and each "?".
func (f *Family) member(i int64) (values []*ir.Value, digits string) {
	for _, choices := range slices.Backward(f.wildcards) {
		count := int64(len(choices))
		digits = string(choices[i%count]) + digits
		i /= count
	}
	length := 0
	for _, a := range f.axes {
		length = max(length, a.param+1)
	}
	values = make([]*ir.Value, length)
	for _, a := range slices.Backward(f.axes) {
		count := int64(a.count)
		values[a.param] = new(a.value(i % count))
		i /= count
	}
	return values, digits
}

// Labels gives the values of Names for game i, counted from 0, or nil if there
// is no such game.
func (f *Family) Labels(i int64) []string {
	if f.checkIndex(i) != nil {
		return nil
	}
	values, digits := f.member(i)
	var labels []string
	for _, a := range f.axes {
		labels = append(labels, values[a.param].String())
	}
	if f.patterns != nil {
		code := strings.Join(f.patterns, " ")
		for _, digit := range digits {
			code = strings.Replace(code, "?", string(digit), 1)
		}
		labels = append(labels, code)
	}
	return labels
}

// Keeps reports whether game i passes the filter.
func (f *Family) Keeps(i int64) (bool, error) {
	if err := f.checkIndex(i); err != nil {
		return false, err
	}
	if f.filter == nil {
		return true, nil
	}
	values, digits := f.member(i)
	bound, err := f.filter.compiled.Bind(ir.Binding{Params: values, Digits: digits}, &effort.Account{})
	if err != nil {
		return false, err
	}
	holds, err := bound.Answer(nil)
	if err != nil {
		return false, err
	}
	return holds.Sign() != 0, nil
}

// Game makes game i.
func (f *Family) Game(i int64) (*Game, error) {
	if err := f.checkIndex(i); err != nil {
		return nil, err
	}
	values, digits := f.member(i)
	return f.rule.bind(values, digits, f.settings)
}
