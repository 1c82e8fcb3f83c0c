package quotient

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/misere"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// The work and the memory of listing an option.
const (
	listSteps   = 25
	optionBytes = 40
	// absent is the number of a heap that is not in the game.
	absent = -1
)

// ErrUnfit says why a game has no quotient of its heaps.
var ErrUnfit = errors.New("a quotient needs a game of one heap, whose moves lead to smaller heaps")

// Heaps is the quotient of the heaps of a game up to some size, together with some heaps of Nim.
type Heaps struct {
	*Builder
	game *game.Game
	// Heaps of Nim from 0 up to one less than nim are the builder's first.
	nim int
	// numbers has the builder's number for each heap of the game.
	numbers []int32

	bound    theorem.Bound
	hasBound bool
	// Period is nil until one is proved. The quotient is then that of all heaps.
	Period *theorem.Period
}

// New starts the quotient of a game of one coordinate. With Nim heaps below some size it also gives values
// below that. The bound, if any, is that of the game's periodicity theorem.
func New(g *game.Game, m *meter.Meter, nim int, bound *theorem.Bound) (*Heaps, error) {
	h := &Heaps{Builder: NewBuilder(m), game: g, nim: nim, hasBound: bound != nil}
	if bound != nil {
		h.bound = *bound
	}
	var options [][]int32
	for heap := range int32(nim) {
		if err := h.Add(options[:heap:heap]); err != nil {
			return nil, err
		}
		options = append(options, []int32{heap})
	}
	return h, nil
}

// Largest is the largest heap that has been taken in, or -1.
func (h *Heaps) Largest() int64 { return int64(len(h.numbers)) - 1 }

// Reaches reports whether the class of a heap is known.
func (h *Heaps) Reaches(heap int64) bool { return h.Period != nil || heap <= h.Largest() }

// Extend takes in heaps until it reaches one. After an error it has those that passed.
func (h *Heaps) Extend(heap int64) error {
	var listed moves.Options
	for !h.Reaches(heap) {
		next := game.Position{h.Largest() + 1}
		inside, err := h.game.Contains(next)
		number := int32(absent)
		if inside && err == nil {
			number, err = h.addHeap(next, &listed)
		}
		if err != nil {
			return err
		}
		h.numbers = append(h.numbers, number)
		if err := errors.Join(h.provePeriod(), h.meter.Tick(len(h.numbers))); err != nil {
			return err
		}
	}
	return nil
}

func (h *Heaps) addHeap(p game.Position, listed *moves.Options) (int32, error) {
	if err := listed.Gather(h.game, h.meter, p); err != nil {
		return absent, err
	}
	if err := h.meter.Allows(listSteps * float64(listed.Count)); err != nil {
		return absent, err
	}
	var options [][]int32
	var parts []game.Position
	for run := range listed.Runs() {
		for i := run.Start; i < run.End; i++ {
			parts = run.Option(i, parts)
			option, inside, err := h.numberParts(p, parts)
			if err != nil {
				return absent, err
			}
			if inside {
				options = append(options, option)
			}
		}
	}
	bytes := optionBytes * int64(len(options)+1)
	if err := errors.Join(h.meter.Step(listSteps*(listed.Count+1)), h.meter.Fits(float64(bytes))); err != nil {
		return absent, err
	}
	if err := h.Add(options); err != nil {
		return absent, err
	}
	return int32(len(h.classes) - 1), h.meter.Hold(bytes)
}

func (h *Heaps) numberParts(from game.Position, parts []game.Position) (option []int32, inside bool, err error) {
	option = make([]int32, 0, len(parts))
	var above game.Position
	for _, part := range parts {
		if err := h.game.CheckLength(part); err != nil {
			return nil, false, err
		}
		if part[0] < from[0] {
			option = append(option, h.numbers[part[0]])
			inside = h.numbers[part[0]] != absent
		} else {
			above = part
			inside, err = h.game.Contains(part)
		}
		if !inside || err != nil {
			return nil, false, err
		}
	}
	if above != nil {
		return nil, false, fmt.Errorf("%w, and %v has one to %v", ErrUnfit, from, above)
	}
	return option, true, nil
}

// provePeriod is the periodicity theorem of Plambeck and Siegel. It has the bound of Guy and Smith's, and the
// same proof: beyond it, heaps n and n + p have options of the same classes, and so are of one class themselves.
func (h *Heaps) provePeriod() error {
	heaps := len(h.numbers)
	var steps int64
	for length := 1; h.hasBound && h.bound.Needs(theorem.Period{Length: int64(length)}) <= heaps; length++ {
		start := heaps - length
		for start > 1 && h.entry(start-1) == h.entry(start-1+length) {
			start--
		}
		steps += int64(heaps - length - start + 1)
		period := theorem.Period{Length: int64(length), Preperiod: int64(max(start, 1)), Reason: h.bound.Reason}
		if length%max(h.bound.Modulus, 1) == 0 && h.bound.Needs(period) < heaps {
			h.Period = h.least(period)
			break
		}
	}
	return h.meter.Step(steps)
}

// least is the shortest period that divides one which is proved.
func (h *Heaps) least(proved theorem.Period) *theorem.Period {
	start := int(proved.Preperiod)
	for length := 1; length < int(proved.Length); length++ {
		repeats := int(proved.Length)%length == 0
		for i := length; i < int(proved.Length) && repeats; i++ {
			repeats = h.entry(start+i) == h.entry(start+i-length)
		}
		if repeats {
			proved.Length = int64(length)
		}
	}
	return &proved
}

func (h *Heaps) entry(heap int) int {
	if h.numbers[heap] == absent {
		return absent
	}
	return int(h.classes[h.numbers[heap]])
}

// ClassOf is that of a heap which the quotient reaches, unless that is not in the game.
func (h *Heaps) ClassOf(heap int64) (class Class, inside bool) {
	if heap > h.Largest() {
		heap = h.Period.Preperiod + (heap-h.Period.Preperiod)%h.Period.Length
	}
	entry := h.entry(int(heap))
	return Class(max(entry, 0)), entry != absent
}

// Value is the misère value of a class: the Nim heap beside which it loses. It is unknown if that is not there.
func (h *Heaps) Value(class Class) (value int64, isKnown bool) {
	for heap := range max(h.nim, 1) {
		beside := class
		if heap > 0 {
			beside = h.Times(class, h.classes[heap])
		}
		if h.Loses(beside) {
			return int64(heap), true
		}
	}
	return 0, false
}

// Exponents are those of the genus of a class, or nil if the Nim heaps do not suffice for them.
func (h *Heaps) Exponents(class Class) (exponents misere.Exponents) {
	const two = 2
	if h.nim <= two {
		return nil
	}
	index, period := h.Cycle(h.classes[two])
	for range index + two*period + two {
		value, isKnown := h.Value(class)
		if !isKnown {
			return nil
		}
		exponents = append(exponents, value)
		class = h.Times(class, h.classes[two])
	}
	return exponents.Trimmed()
}
