package misere

import (
	"encoding/binary"
	"slices"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/search"
)

// The two forms that every table has.
const (
	noMove  = 0
	oneMove = 1 // whose only option has no move
)

// The work and the memory that forms take.
const (
	optionSteps     = 40  // to sort an option into a new form
	sumMoveSteps    = 12  // to make one move in a sum
	listedBytes     = 100 // for an option of the position being folded
	formBytes       = 80  // for an entry of the map
	formOptionBytes = 24
	formKeyBytes    = 9 // for each byte of the key: itself, and the part it stands for
)

// Forms numbers game trees, so that sums can be searched where no theory adds
// them up. Positions with the same tree get the same number, whatever game they
// belong to.
type Forms struct {
	meter   *meter.Meter
	options [][]game.Position // of each form: sums of forms, sorted and without noMove
	numbers map[string]uint32 // by the options, as a key
	listed  []game.Position   // the options of the position being folded

	values     *search.Engine
	remoteness [2]*search.Engine // by the losing parity

	// These are nil until they are needed.
	exponents    *search.Engine
	exponentFold *exponentFold
}

// NewForms returns a table that has only the two least forms.
func NewForms(m *meter.Meter) *Forms {
	f := &Forms{meter: m, numbers: map[string]uint32{}}
	f.options = [][]game.Position{noMove: nil, oneMove: {{}}}
	for number, options := range f.options {
		f.numbers[string(keyOf(options))] = uint32(number)
	}
	f.values = search.New(f.sums(true, withoutPairs), m)
	for _, misere := range []bool{false, true} {
		f.remoteness[game.LosingParity(misere)] = search.NewRemoteness(f.sums(misere, nil), m)
	}
	return f
}

// Engine returns a new engine that gives the positions of a game their forms.
func (f *Forms) Engine(g *game.Game) *search.Engine {
	return search.NewFolding(g, f.meter, (*formFold)(f))
}

// Value is the misère value of a sum of forms.
func (f *Forms) Value(sum ...int64) (int64, error) {
	return f.values.Value(withoutEnded(sum))
}

// Remoteness is that of a sum of forms, under normal or misère play.
func (f *Forms) Remoteness(misere bool, sum ...int64) (int64, error) {
	return f.remoteness[game.LosingParity(misere)].Value(withoutEnded(sum))
}

func withoutEnded(sum []int64) game.Position {
	return slices.DeleteFunc(slices.Clone(sum), func(form int64) bool { return form == noMove })
}

// withoutPairs drops the copies of oneMove from a sorted sum, two at a time. A
// pair changes no misère value, though it makes the game longer.
func withoutPairs(sum game.Position) game.Position {
	for len(sum) >= 2 && sum[1] == oneMove {
		sum = sum[2:]
	}
	return sum
}

// sums is the game whose positions are sums of forms. Each option goes through
// simplify, if that is set.
func (f *Forms) sums(misere bool, simplify func(game.Position) game.Position) *game.Game {
	var next game.Position
	moves := func(p game.Position, to game.Moves) error {
		for i, form := range p {
			if i > 0 && form == p[i-1] {
				continue
			}
			for _, option := range f.options[form] {
				next = append(next[:0], p[:i]...)
				next = append(next, p[i+1:]...)
				next = append(next, option...)
				slices.Sort(next)
				if simplify != nil {
					to.To(simplify(next))
				} else {
					to.To(next)
				}
			}
			if err := f.meter.Step(sumMoveSteps * int64(len(f.options[form]))); err != nil {
				return err
			}
		}
		return nil
	}
	// A form's options are older forms, so only a damaged checkpoint gives a cycle.
	cycle := func([]game.Position) error { return checkpoint.ErrDamaged }
	return &game.Game{AnyLength: true, Unordered: true, Misere: misere, Moves: moves, Cycle: cycle}
}

// formFold is Forms as a search.Fold, whose value is the number of a form.
type formFold Forms

func (f *formFold) Begin() { f.listed = f.listed[:0] }

func (f *formFold) Option(parts []uint32) error {
	var sum game.Position
	for _, form := range parts {
		if form != noMove {
			sum = append(sum, int64(form))
		}
	}
	slices.Sort(sum)
	f.listed = append(f.listed, sum)
	if len(f.listed) == cap(f.listed) {
		if err := f.meter.Fits(listedBytes * float64(len(f.listed))); err != nil {
			return err
		}
	}
	return f.meter.Step(optionSteps)
}

func (f *formFold) End() (uint32, error) {
	slices.SortFunc(f.listed, slices.Compare)
	f.listed = slices.CompactFunc(f.listed, slices.Equal)
	key := keyOf(f.listed)
	if number, ok := f.numbers[string(key)]; ok {
		return number, nil
	}
	number := uint32(len(f.options))
	f.numbers[string(key)] = number
	f.options = append(f.options, slices.Clone(f.listed))
	return number, f.meter.Hold(int64(formBytes + formKeyBytes*len(key) + formOptionBytes*len(f.listed)))
}

func (f *formFold) Admit(top uint32) error {
	if int(top) >= len(f.options) {
		return checkpoint.ErrDamaged
	}
	return nil
}

// keyOf writes each option's parts, and then noMove, which is no part.
func keyOf(options []game.Position) []byte {
	var key []byte
	for _, sum := range options {
		for _, form := range sum {
			key = binary.AppendUvarint(key, uint64(form))
		}
		key = append(key, noMove)
	}
	return key
}
