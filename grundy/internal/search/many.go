package search

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
)

// partsPerStep is how many parts of scattered options are read in a step.
const partsPerStep = 2

// Many is like Run for options that do not step evenly: parts[j][c][i] is
// coordinate c of part j of option i. One with a negative coordinate is
// ignored. Package rules looks for this method.
func (e *Engine) Many(parts [][][]int64) {
	if !e.wantsOptions() {
		return
	}
	e.keepNone()
	var places [][]int
	if e.memo.Size != nil && e.addsByXor(len(parts)) {
		places = e.placesOf(parts)
	}
	count := len(parts[0][0])
	for i := 0; i < count && e.wantsOptions(); i++ {
		if places != nil {
			stop := e.markFrom(places, i)
			e.moved = e.moved || stop > i
			i = stop
		}
		for i+1 < count && isNegative(parts, i) && isNegative(parts, i+1) {
			i++
		}
		if i < count && !isNegative(parts, i) {
			e.splitAt(parts, i)
		}
	}
	e.fail(e.meter.Step(int64(scanSteps + count*len(parts)/partsPerStep)))
}

// placesOf gives the place in the memo's box of each part of each option, or -1.
func (e *Engine) placesOf(parts [][][]int64) [][]int {
	for len(e.places) < len(parts) {
		e.places = append(e.places, nil)
	}
	for j, part := range parts {
		e.places[j] = e.memo.Indexes(part, e.places[j])
	}
	return e.places[:len(parts)]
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
func (e *Engine) splitAt(parts [][][]int64, i int) {
	e.parts = game.Resize(e.parts, len(parts))
	for j, part := range parts {
		e.parts[j] = e.parts[j][:0]
		for _, coordinate := range part {
			e.parts[j] = append(e.parts[j], coordinate[i])
		}
	}
	e.Split(e.parts...)
}

// markFrom marks the values of the options from i on, and returns the first
// whose parts do not all have a value at their place in the box.
func (e *Engine) markFrom(places [][]int, i int) int {
	switch codes := &e.memo.Cells; codes.Width() {
	case 1:
		return markPlaces(codes.U8, &e.seen, places, i)
	case 2:
		return markPlaces(codes.U16, &e.seen, places, i)
	default:
		return markPlaces(codes.U32, &e.seen, places, i)
	}
}

func markPlaces[T cells.Cell](codes []T, seen *Marks, places [][]int, i int) int {
	stamps := seen.stamps
	stamp := seen.stamp
	first := places[0]
	others := places[1:]
	for ; i < len(first); i++ {
		place := first[i]
		if uint(place) >= uint(len(codes)) || codes[place] < valued {
			return i
		}
		sum := uint32(codes[place]) - valued
		for _, other := range others {
			place = other[i]
			if uint(place) >= uint(len(codes)) || codes[place] < valued {
				return i
			}
			sum ^= uint32(codes[place]) - valued
		}
		stamps[sum] = stamp
	}
	return i
}
