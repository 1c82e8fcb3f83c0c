package grundy

import "github.com/sprague/sprague/grundy/internal/cells"

// Many is like Run for options that do not step evenly: parts[j][c][i] is
// coordinate c of part j of option i. One with a negative coordinate is
// ignored. Package rules looks for this method.
func (e *engine) Many(parts [][][]int64) {
	count := len(parts[0][0])
	if e.err != nil || e.missing >= e.quota {
		return
	}
	for len(e.places) < len(parts) {
		e.places = append(e.places, nil)
	}
	quick, places := e.fold == nil && (!e.misere || len(parts) == 1) && e.memo.Size != nil, e.places[:len(parts)]
	for j := 0; quick && j < len(parts); j++ {
		places[j] = e.memo.Indexes(parts[j], places[j])
	}
	for i := 0; i < count; i++ {
		if quick {
			from := i
			if i = e.gather(places, i); i > from {
				e.moved = true
			}
		}
		for i+1 < count && isNegative(parts, i) && isNegative(parts, i+1) {
			i++
		}
		if i < count && !isNegative(parts, i) {
			e.splitAt(parts, i)
		}
	}
	e.fail(e.meter.Step(int64(count*len(parts)/2 + 2)))
}

func isNegative(parts [][][]int64, i int) bool {
	for _, part := range parts {
		for _, coordinate := range part {
			if coordinate[i] < 0 {
				return true
			}
		}
	}
	return false
}

// splitAt gives option i of many the ordinary way.
func (e *engine) splitAt(parts [][][]int64, i int) {
	e.parts = sized(e.parts, len(parts))
	for j, part := range parts {
		e.parts[j] = e.parts[j][:0]
		for _, coordinate := range part {
			e.parts[j] = append(e.parts[j], coordinate[i])
		}
	}
	e.Split(e.parts...)
}

// gather marks the values of the options from i on, and returns the first whose
// parts do not all have a value at their place in the box.
func (e *engine) gather(places [][]int, i int) int {
	switch a := &e.memo.Cells; a.Width() {
	case 1:
		return gather(a.U8, &e.seen, places, i)
	case 2:
		return gather(a.U16, &e.seen, places, i)
	}
	return gather(e.memo.Cells.U32, &e.seen, places, i)
}

func gather[T cells.Cell](codes []T, seen *marks, places [][]int, i int) int {
	stamps, stamp, first, others := seen.stamps, seen.stamp, places[0], places[1:]
	for ; i < len(first); i++ {
		place := first[i]
		if uint(place) >= uint(len(codes)) || codes[place] < valued {
			return i
		}
		sum := uint32(codes[place]) - valued
		for _, other := range others {
			if place = other[i]; uint(place) >= uint(len(codes)) || codes[place] < valued {
				return i
			}
			sum ^= uint32(codes[place]) - valued
		}
		stamps[sum] = stamp
	}
	return i
}
