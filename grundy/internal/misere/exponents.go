package misere

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/search"
)

// Exponents are those of a genus, tame or wild: the misère values of a position beside 0, 1, 2, … Nim heaps of 2
// (Conway, On Numbers and Games, chapter 12). The last two repeat for ever.
type Exponents []int64

// At is the one for so many heaps.
func (e Exponents) At(heaps int) int64 {
	if last := len(e) - 1; heaps > last {
		return e[last-(heaps-last)%2]
	}
	return e[heaps]
}

// Trimmed drops those that repeat.
func (e Exponents) Trimmed() Exponents {
	for len(e) > 2 && e[len(e)-1] == e[len(e)-3] {
		e = e[:len(e)-1]
	}
	return e
}

// Exponents are those of a Nim position with the same values.
func (g Genus) Exponents() Exponents {
	if g.Fickle {
		return Exponents{g.Normal ^ 1, g.Normal ^ 2, g.Normal}
	}
	return Exponents{g.Normal, g.Normal ^ 2}
}

// Exponents are those of a form. Those of a sum do not follow from its parts, so sums are searched whole.
func (f *Forms) Exponents(form int64) (Exponents, error) {
	if f.exponents == nil {
		f.exponentFold = &exponentFold{forms: f, numbers: map[string]uint32{}}
		f.exponents = search.NewFolding(f.sums(true, withoutPairs), f.meter, f.exponentFold)
	}
	number, err := f.exponents.Value(withoutEnded([]int64{form}))
	if err != nil {
		return nil, err
	}
	return f.exponentFold.all[number], nil
}

// An exponentFold numbers the Exponents that it meets.
type exponentFold struct {
	forms   *Forms
	all     []Exponents
	numbers map[string]uint32
	options []uint32
}

func (f *exponentFold) Begin() { f.options = f.options[:0] }

func (f *exponentFold) Option(parts []uint32) error {
	if !slices.Contains(f.options, parts[0]) {
		f.options = append(f.options, parts[0])
	}
	return f.forms.meter.Step(int64(len(f.options)))
}

// End takes each exponent as the mex of the options' ones, the one before it, and that xor 1: a Nim heap of 2
// may be lowered to 0 or to 1. Once the options repeat, so do the exponents as soon as one comes again.
func (f *exponentFold) End() (uint32, error) {
	const exponentSteps = 40
	longest := 0
	for _, option := range f.options {
		longest = max(longest, len(f.all[option]))
	}
	var own Exponents
	var seen []int64
	for heaps := 0; heaps < longest+3 || own[heaps-1] != own[heaps-3]; heaps++ {
		seen = seen[:0]
		for _, option := range f.options {
			seen = append(seen, f.all[option].At(heaps))
		}
		if heaps > 0 {
			seen = append(seen, own[heaps-1], own[heaps-1]^1)
		} else if len(seen) == 0 { // whoever has no move wins
			seen = append(seen, 0)
		}
		var mex int64
		for slices.Contains(seen, mex) {
			mex++
		}
		own = append(own, mex)
	}
	steps := int64(len(own) * (exponentSteps + len(f.options)))
	own = own.Trimmed()
	key := fmt.Sprint(own)
	if _, isKnown := f.numbers[key]; !isKnown {
		f.numbers[key] = uint32(len(f.all))
		f.all = append(f.all, own)
	}
	return f.numbers[key], f.forms.meter.Step(steps)
}

// Admit is never called, as these are not saved.
func (f *exponentFold) Admit(uint32) error { return nil }
