package grundy

import (
	"encoding/binary"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// forms numbers game trees, so that sums can be searched where no theory adds
// them up. Positions with the same tree get the same number, whatever game
// they belong to; 0 has no move, and so 1 has only the move to 0.
type forms struct {
	meter   *meter.Meter
	options [][]Position // of each form: sums of forms, sorted and without 0
	numbers map[string]uint32
	listed  []Position // the options of the position being folded
	misere  *engine
	remote  [2]*engine // for normal and for misère play
}

func newForms(m *meter.Meter) *forms {
	f := &forms{meter: m, options: [][]Position{nil, {{}}}, numbers: map[string]uint32{"": 0, "\x00": 1}}
	f.misere = &engine{game: f.sums(true), meter: m, misere: true}
	for parity := range f.remote {
		f.remote[parity] = &engine{game: f.sums(false), meter: m, fold: &remoteFold{losingParity: uint32(parity)}}
	}
	return f
}

func (f *forms) begin() { f.listed = f.listed[:0] }

func (f *forms) option(parts []uint32) error {
	var sum Position
	for _, form := range parts {
		if form != 0 {
			sum = append(sum, int64(form))
		}
	}
	slices.Sort(sum)
	f.listed = append(f.listed, sum)
	if len(f.listed) == cap(f.listed) {
		if err := f.meter.Fits(100 * float64(len(f.listed))); err != nil {
			return err
		}
	}
	return f.meter.Step(40)
}

func (f *forms) end() (uint32, error) {
	slices.SortFunc(f.listed, slices.Compare)
	f.listed = slices.CompactFunc(f.listed, slices.Equal)
	var key []byte
	for _, sum := range f.listed {
		for _, form := range sum {
			key = binary.AppendUvarint(key, uint64(form))
		}
		key = append(key, 0)
	}
	number, ok := f.numbers[string(key)]
	if ok {
		return number, nil
	}
	number = uint32(len(f.options))
	f.numbers[string(key)] = number
	f.options = append(f.options, slices.Clone(f.listed))
	return number, f.meter.Hold(int64(9*len(key) + 24*len(f.listed) + 80))
}

// sums is the game whose positions are sums of forms. Two copies of form 1
// change no misère value, though they make the game longer.
func (f *forms) sums(cancelOnes bool) *Game {
	var next Position
	moves := func(p Position, to Moves) error {
		for i, form := range p {
			if i > 0 && form == p[i-1] {
				continue
			}
			for _, option := range f.options[form] {
				next = append(append(append(next[:0], p[:i]...), p[i+1:]...), option...)
				slices.Sort(next)
				sum := next
				for cancelOnes && len(sum) >= 2 && sum[1] == 1 {
					sum = sum[2:]
				}
				to.To(sum)
			}
			if err := f.meter.Step(12 * int64(len(f.options[form]))); err != nil {
				return err
			}
		}
		return nil
	}
	return &Game{AnyLength: true, Unordered: true, Moves: moves}
}

// sumOf is the position of sums that has these forms.
func sumOf(forms ...int64) Position {
	return slices.DeleteFunc(slices.Clone(forms), func(form int64) bool { return form == 0 })
}
