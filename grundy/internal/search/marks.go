package search

// leastMarks is the room of a new set.
const leastMarks = 16

// Marks is a set of values that can be emptied at no cost: a member is a value
// whose stamp is the current one. Reset makes the zero Marks ready.
type Marks struct {
	stamps []uint32 // a power of two long, so that it holds any xor of values
	stamp  uint32
}

// Reset empties the set.
func (s *Marks) Reset() {
	s.stamp++
	if s.stamp == 0 || s.stamps == nil {
		s.stamps = make([]uint32, max(len(s.stamps), leastMarks))
		s.stamp = 1
	}
}

// Admit makes room for a value, and for its xor with any value admitted.
func (s *Marks) Admit(value uint32) {
	for int(value) >= len(s.stamps) {
		s.stamps = append(s.stamps, make([]uint32, max(len(s.stamps), leastMarks))...)
	}
}

// Add puts in a value for which there is room.
func (s *Marks) Add(value uint32) { s.stamps[value] = s.stamp }

func (s *Marks) has(value uint32) bool { return s.stamps[value] == s.stamp }

// Mex is the least value that is not in the set.
func (s *Marks) Mex() uint32 { return s.mexFrom(0) }

// mexFrom is the least value from least on that is not in the set.
func (s *Marks) mexFrom(least uint32) uint32 {
	value := int(least)
	for value < len(s.stamps) && s.stamps[value] == s.stamp {
		value++
	}
	return uint32(value)
}
