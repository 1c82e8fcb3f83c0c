package quotient

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// A counter counts the copies of one heap, until index+period copies count as index again.
type counter struct{ heap, index, period int }

func (c counter) size() int { return c.index + c.period }

func (c counter) fold(count int) int {
	if count < c.size() {
		return count
	}
	return c.index + (count-c.index)%c.period
}

// An element is a class, and the readings of all the counters as one number.
type element struct {
	class    Class
	readings int32
}

// An extension is a candidate in which some heaps step their own counters, and no longer the class.
type extension struct {
	*Builder
	base     candidate
	counters []counter
	// There are so many readings, and sums has the table of their sums.
	readings int
	sums     []int32
	// ofHeap has the element of each heap.
	ofHeap []element

	// elements lists those that positions reach, in the order of their least positions.
	elements []element
	origins  []origin
	numbers  []int32 // one more than the place there, by class and reading
	loses    []bool
}

// The work and the memory of an element, and the most readings, whose sums are tabulated.
const (
	elementSteps = 3
	elementBytes = 64
	mostReadings = 1 << 12
)

// free gives each element the outcome of its least position. That is right for all the positions before the
// first that the base gets wrong.
func (b *Builder) free(base candidate, counters []counter) (*extension, error) {
	e := &extension{Builder: b, base: base, counters: counters, readings: 1}
	for _, class := range base.classes {
		e.ofHeap = append(e.ofHeap, element{class: class})
	}
	for _, c := range counters {
		e.ofHeap[c.heap] = element{readings: int32(e.readings)}
		e.readings *= c.size()
		if e.readings > mostReadings {
			return nil, &meter.LimitError{Reason: "too many heaps would have to be counted apart"}
		}
	}
	size := base.Order() * e.readings
	if err := b.meter.Fits(float64(elementBytes*size + 4*e.readings*e.readings)); err != nil {
		return nil, err
	}
	if err := b.meter.Step(int64(size + len(e.ofHeap) + len(counters)*e.readings*e.readings)); err != nil {
		return nil, err
	}
	e.addReadings()
	e.numbers = make([]int32, size)
	if err := e.reach(); err != nil {
		return nil, err
	}
	return e, e.mark()
}

func (e *extension) addReadings() {
	e.sums = make([]int32, e.readings*e.readings)
	for i := range e.sums {
		a, b := i/e.readings, i%e.readings
		unit := 1
		for _, c := range e.counters {
			e.sums[i] += int32(unit * c.fold(a/unit%c.size()+b/unit%c.size()))
			unit *= c.size()
		}
	}
}

func (e *extension) times(x, y element) element {
	return element{class: e.base.Times(x.class, y.class), readings: e.sums[int(x.readings)*e.readings+int(y.readings)]}
}

func (e *extension) slot(x element) *int32 {
	return &e.numbers[int(x.readings)*e.base.Order()+int(x.class)]
}

func (e *extension) number(x element) int32 { return *e.slot(x) - 1 }

func (e *extension) reach() error {
	meet := func(x element, from origin) {
		if slot := e.slot(x); *slot == 0 {
			e.elements = append(e.elements, x)
			e.origins = append(e.origins, from)
			*slot = int32(len(e.elements))
		}
	}
	meet(element{}, origin{})
	for heap, own := range e.ofHeap {
		if e.number(own) >= 0 { // earlier heaps make up for it
			continue
		}
		for i := 0; i < len(e.elements); i++ {
			meet(e.times(e.elements[i], own), origin{parent: int32(i), heap: int32(heap)})
		}
		if err := e.meter.Step(elementSteps * int64(len(e.elements))); err != nil {
			return err
		}
	}
	return nil
}

// mark calls an element a loss if its least position has options, and none of them is one.
func (e *extension) mark() error {
	options := make([][]element, len(e.ofHeap))
	e.loses = make([]bool, len(e.elements))
	for i := 1; i < len(e.elements); i++ {
		loses := true
		var later element // the heaps that were added after the one that moves
		tried := 0
		for at, moved := int32(i), int32(noHeap); at != 0 && loses; at = e.origins[at].parent {
			heap := e.origins[at].heap
			if options[heap] == nil {
				options[heap] = e.optionElements(heap)
			}
			rest := e.times(e.elements[e.origins[at].parent], later)
			for j := 0; heap != moved && j < len(options[heap]) && loses; j++ {
				loses = !e.loses[e.number(e.times(rest, options[heap][j]))]
				tried++
			}
			moved = heap
			later = e.times(later, e.ofHeap[heap])
			tried++
		}
		e.loses[i] = loses
		if err := e.meter.Step(elementSteps * int64(tried)); err != nil {
			return err
		}
	}
	return nil
}

func (e *extension) optionElements(heap int32) []element {
	var elements []element
	for _, parts := range e.options[heap] {
		var x element
		for _, part := range parts {
			x = e.times(x, e.ofHeap[part])
		}
		if !slices.Contains(elements, x) {
			elements = append(elements, x)
		}
	}
	return elements
}

func (e *extension) callsLoss(p position) bool {
	var x element
	for heap, count := range p {
		for range count {
			x = e.times(x, e.ofHeap[heap])
		}
	}
	return e.loses[e.number(x)]
}

// reduce merges the elements that no sum tells apart, as Moore's algorithm does the states of an automaton.
func (e *extension) reduce() (candidate, error) {
	var steps [][]int32 // for each heap that least positions have, the element that adding it gives
	stepOf := map[int32]int{}
	for _, from := range e.origins[1:] {
		if _, ok := stepOf[from.heap]; ok {
			continue
		}
		stepOf[from.heap] = len(steps)
		step := make([]int32, len(e.elements))
		for i, x := range e.elements {
			step[i] = e.number(e.times(x, e.ofHeap[from.heap]))
		}
		steps = append(steps, step)
	}
	blocks, firsts, err := e.refine(steps)
	if err != nil {
		return candidate{}, err
	}
	order := len(firsts)
	if order > min(e.MostOrder, mostOrder) {
		return candidate{}, &meter.LimitError{Reason: fmt.Sprintf("there would be %d classes or more", order)}
	}
	const productBytes = 3 // for itself and its partners, with room to spare
	if err := e.meter.Fits(productBytes * float64(order*order)); err != nil {
		return candidate{}, err
	}
	if err := e.meter.Step(int64(order * order)); err != nil {
		return candidate{}, err
	}
	products := make([]Class, order*order)
	loses := make([]bool, order)
	for x, first := range firsts {
		loses[x] = e.loses[first]
		for y, other := range firsts[:x+1] {
			product := Class(blocks[e.number(e.times(e.elements[first], e.elements[other]))])
			products[x*order+y] = product
			products[y*order+x] = product
		}
	}
	c := candidate{Monoid: newMonoid(products, loses)}
	for _, x := range e.ofHeap {
		c.classes = append(c.classes, Class(blocks[e.number(x)]))
	}
	return c, nil
}

// refine gives the block of each element, and the first element of each block.
func (e *extension) refine(steps [][]int32) (blocks, firsts []int32, err error) {
	const keySteps = 12
	blocks = make([]int32, len(e.elements))
	for i, loses := range e.loses {
		if loses {
			blocks[i] = 1
		}
	}
	var key []byte
	for count := 0; count == 0 || count < len(firsts); {
		count = max(len(firsts), 1)
		numbers := make(map[string]int32, count)
		finer := make([]int32, len(blocks))
		firsts = firsts[:0]
		for i, block := range blocks {
			key = binary.LittleEndian.AppendUint32(key[:0], uint32(block))
			for _, step := range steps {
				key = binary.LittleEndian.AppendUint32(key, uint32(blocks[step[i]]))
			}
			number, ok := numbers[string(key)]
			if !ok {
				number = int32(len(firsts))
				numbers[string(key)] = number
				firsts = append(firsts, int32(i))
			}
			finer[i] = number
		}
		blocks = finer
		if err := e.meter.Step(int64(len(blocks) * (keySteps + len(steps)))); err != nil {
			return nil, nil, err
		}
	}
	return blocks, firsts, nil
}
