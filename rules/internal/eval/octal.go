package eval

import (
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/ir"
)

// octal gives the options of a code.
func (m *Machine) octal(code shape.TakeAndBreak) {
	heap := m.vars[0]
	most := ir.MostTaken(code, heap)
	for amount := int64(0); amount <= most && m.Step(runSteps); amount++ {
		digit := ir.Digit(code, amount)
		rest := heap - amount
		if digit&ir.LeavesNone != 0 && rest == 0 || digit&ir.LeavesOne != 0 && rest > 0 {
			m.out.parts = m.addPart(m.out.parts[:0])
			m.out.parts[0][0] = rest
			m.out.moved = true
			m.out.to.To(m.out.parts[0])
		}
		if digit&ir.LeavesTwo != 0 {
			m.breakInTwo(rest, 0)
		}
		if digit&ir.LeavesThree != 0 {
			for least := int64(1); least <= rest/3 && m.Step(runSteps); least++ {
				m.breakInTwo(rest-least, least)
			}
		}
	}
}

// breakInTwo gives each way to break a heap in two, as a run. If third is not 0,
// that is a further heap, and the smallest.
func (m *Machine) breakInTwo(heap, third int64) {
	least := max(third, 1)
	count := heap/2 - least + 1
	if count <= 0 {
		return
	}
	m.out.parts = m.out.parts[:0]
	m.out.strides = m.out.strides[:0]
	m.addHeap(heap-least, -1)
	m.addHeap(least, 1)
	if third > 0 {
		m.addHeap(third, 0)
	}
	m.out.moved = true
	m.out.to.Run(count, m.out.parts, m.out.strides)
}

// addHeap adds a part to a run of one heap.
func (m *Machine) addHeap(first, step int64) {
	j := len(m.out.parts)
	m.out.parts = m.addPart(m.out.parts)
	m.out.strides = m.addPart(m.out.strides)
	clear(m.out.strides[j])
	m.out.parts[j][0] = first
	m.out.strides[j][0] = step
}
