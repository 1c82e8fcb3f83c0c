package quotient

import (
	"iter"
	"slices"

	"github.com/sprague/sprague/grundy/internal/linear"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// optionSteps is the work of finding the class of an option.
const optionSteps = 2

// A Builder has the quotient of all the sums of some heaps.
type Builder struct {
	candidate
	// MostOrder bounds the classes of every candidate.
	MostOrder int

	meter *meter.Meter
	// options has, for each heap, the earlier heaps that each of its moves leaves.
	options  [][][]int32
	verifier *verifier
}

// NewBuilder starts without a heap.
func NewBuilder(m *meter.Meter) *Builder {
	trivial := newMonoid([]Class{Identity}, []bool{false})
	b := &Builder{MostOrder: mostOrder, meter: m, verifier: newVerifier(trivial, m)}
	b.Monoid = trivial
	return b
}

// Class is that of a heap, counted in the order of Add. It holds until the next Add.
func (b *Builder) Class(heap int) Class { return b.classes[heap] }

// Add takes in a heap. After an error the builder is as before.
func (b *Builder) Add(options [][]int32) error {
	b.options = append(b.options, options)
	class, found, err := b.findClass(options)
	switch {
	case err != nil:
	case found:
		b.classes = append(b.classes, class)
	default:
		err = b.enlarge()
	}
	b.options = b.options[:len(b.classes)]
	return err
}

// findClass tries the classes that there are. At most one can pass.
func (b *Builder) findClass(options [][]int32) (class Class, found bool, err error) {
	if len(options) == 0 {
		return Identity, true, nil
	}
	answered := b.verifier.answered(b.optionClasses(options))
	if err := b.meter.Step(int64(optionSteps*len(options) + b.Order()*len(answered)/wordsPerStep)); err != nil {
		return 0, false, err
	}
	for class := range Class(b.Order()) {
		if !b.verifier.admits(class, answered) {
			continue
		}
		wrong, err := b.verifier.add(len(b.classes), class, answered)
		if wrong == nil || err != nil {
			return class, err == nil, err
		}
	}
	return 0, false, nil
}

// enlarge counts the new heap apart, and then whichever heaps mend the least wrong position. That rises each
// time, but may do so for ever, as a quotient can be infinite.
func (b *Builder) enlarge() error {
	heap := len(b.classes)
	c := candidate{Monoid: b.Monoid, classes: append(slices.Clone(b.classes), Identity)}
	e, err := b.free(c, []counter{{heap: heap, index: 2, period: 2}})
	for err == nil {
		if c, err = e.reduce(); err != nil {
			return err
		}
		wrong, verifier, err := b.verify(c)
		if err != nil {
			return err
		}
		if wrong == nil {
			b.candidate = c
			b.verifier = verifier
			return nil
		}
		if e, err = b.mend(c, wrong); err != nil {
			return err
		}
	}
	return err
}

// mend counts apart the fewest heaps of a wrong position that change its outcome. All of them together do.
func (b *Builder) mend(c candidate, wrong position) (*extension, error) {
	var all []counter
	for heap, count := range slices.Backward(wrong) {
		if count > 0 {
			all = append(all, counterFor(c, heap, int(count)))
		}
	}
	calledLoss := c.Loses(c.classOf(wrong))
	for size := 1; size < len(all); size++ {
		for chosen := range subsets(all, size) {
			e, err := b.free(c, chosen)
			if err != nil || e.callsLoss(wrong) != calledLoss {
				return e, err
			}
		}
	}
	return b.free(c, all)
}

// counterFor tells so many copies of a heap from fewer, and all that its class tells apart. A long count
// gets a longer period, as in Siegel's solver, since some classes need one.
func counterFor(c candidate, heap, count int) counter {
	const evenPeriodsFrom = 4
	index, period := c.Cycle(c.classes[heap])
	index = max(index, count-1)
	wanted := max(2, (index-evenPeriodsFrom)/2*2)
	return counter{heap: heap, index: index, period: int(linear.LCM(int64(period), int64(wanted)))}
}

// subsets yields those of a size, each of which lasts until the next.
func subsets(all []counter, size int) iter.Seq[[]counter] {
	return func(yield func([]counter) bool) {
		var choose func(chosen, rest []counter) bool
		choose = func(chosen, rest []counter) bool {
			if len(chosen) == size {
				return yield(chosen)
			}
			for i, c := range rest {
				if !choose(append(chosen, c), rest[i+1:]) {
					return false
				}
			}
			return true
		}
		choose(nil, all)
	}
}
