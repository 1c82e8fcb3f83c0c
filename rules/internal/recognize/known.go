package recognize

import (
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/ir"
)

// A coordinateSet has bit c set for coordinate c.
type coordinateSet uint32

const allCoordinates = ^coordinateSet(0)

func (s coordinateSet) has(c int) bool { return s>>c&1 != 0 }

// knownCoordinates are those that a layer gives a value. A nil one knows none.
type knownCoordinates struct {
	values []int64 // or relation.Free
	set    coordinateSet
	reads  map[*ir.Node]coordinateSet
}

func newKnown(values []int64) *knownCoordinates {
	k := &knownCoordinates{values: values, reads: map[*ir.Node]coordinateSet{}}
	for c, value := range values {
		if value != relation.Free {
			k.set |= 1 << c
		}
	}
	return k
}

func (k *knownCoordinates) value(slot int) (int64, bool) {
	if k == nil || slot >= len(k.values) || !k.set.has(slot) {
		return 0, false
	}
	return k.values[slot], true
}

// writeInto gives a position the known values.
func (k *knownCoordinates) writeInto(p []int64) {
	for c := range p {
		if value, ok := k.value(c); ok {
			p[c] = value
		}
	}
}

// position has the known values, and 0 for the others.
func (k *knownCoordinates) position() []int64 {
	if k == nil {
		return nil
	}
	p := make([]int64, len(k.values))
	k.writeInto(p)
	return p
}

// decide reports whether a node reads no other coordinates than these.
func (k *knownCoordinates) decide(n *ir.Node) bool {
	return !n.ReadsPosition || k != nil && k.readBy(n)&^k.set == 0
}

// readBy is the coordinates that a node may read.
func (k *knownCoordinates) readBy(n *ir.Node) coordinateSet {
	read, seen := k.reads[n]
	switch {
	case seen || !n.ReadsPosition:
		return read
	case n.Form == ir.Coordinate:
		read = 1 << n.Slot
	case n.Form != ir.Call || !n.Func.ReadsPosition || n.Func.Role == ir.Claim:
	case n.Func.Recursive:
		read = allCoordinates
	default:
		read = k.readBy(n.Func.Body)
	}
	for _, child := range n.Children() {
		read |= k.readBy(child)
	}
	k.reads[n] = read
	return read
}
