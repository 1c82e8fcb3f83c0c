package search

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
)

const (
	// longestScan keeps a count times a step within 64 bits.
	longestScan = 1 << 31
	// A scan costs scanSteps, and one more for so many cells.
	scanSteps    = 2
	cellsPerStep = 3
	// optionSteps is the cost of an option of a run that is not scanned.
	optionSteps = 6
)

// Run implements game.Moves. Where the options lie in the memo's box, their
// values are a strided scan of it.
func (e *Engine) Run(count int64, first, step []game.Position) {
	if count <= 0 || !e.wantsOptions() {
		return
	}
	var scanned int64
	if count < longestScan && e.addsByXor(len(first)) {
		scanned = int64(e.scan(int(count), first, step))
	}
	if scanned == count {
		return
	}
	run, err := game.NewRun(count, first, step)
	e.fail(err)
	for i := max(run.Start, scanned); i < run.End && e.wantsOptions(); i++ {
		e.parts = run.Option(i, e.parts)
		if len(first) == 1 {
			e.To(e.parts[0])
		} else {
			e.Split(e.parts...)
		}
		e.fail(e.meter.Step(optionSteps))
	}
}

// wantsOptions reports whether the listing has any use for further options.
func (e *Engine) wantsOptions() bool { return e.err == nil && e.missing < e.quota && !e.Satisfied() }

// addsByXor reports whether an option of so many parts just marks the xor of their values.
func (e *Engine) addsByXor(parts int) bool {
	return e.fold == nil && (parts == 1 || !e.misere && !e.outcomes)
}

// A stride is a walk through the memo's cells.
type stride struct{ at, by int }

// staysBelow reports whether count coordinates from x on, by apart, all lie
// from 0 up to but not including size. The count is below longestScan.
func staysBelow(size, x, by int64, count int) bool {
	small := by == int64(int32(by))
	// As unsigned, a negative number is above every size.
	return small && uint64(x) < uint64(size) && uint64(x+by*int64(count-1)) < uint64(size)
}

// scan marks the values of a run's options until one has none, and returns
// how many it marked. It handles runs in which one or two parts move.
func (e *Engine) scan(count int, first, step []game.Position) int {
	var strides [2]stride
	moving := strides[:0]
	var fixed uint32 // the xor of the parts that do not move
	for j, part := range first {
		if len(part) != len(e.memo.Size) {
			return 0
		}
		var s stride
		for c, size := range e.memo.Size {
			if !staysBelow(size, part[c], step[j][c], count) {
				return 0
			}
			s.at = s.at*int(size) + int(part[c])
			s.by = s.by*int(size) + int(step[j][c])
		}
		lastChance := len(moving) == 0 && j == len(first)-1 // a scan needs one stride
		if s.by != 0 || lastChance {
			if len(moving) == len(strides) {
				return 0
			}
			moving = append(moving, s)
			continue
		}
		code := e.memo.Cells.At(s.at)
		if code < valued {
			return 0
		}
		fixed ^= code - valued
	}
	if len(moving) == 0 {
		return 0
	}
	if e.hasty {
		return e.seekLoss(moving[0], count)
	}

	var done int
	switch codes := &e.memo.Cells; {
	case codes.U8 != nil:
		done = scanCells(codes.U8, &e.seen, moving, fixed, count)
	case codes.U16 != nil:
		done = scanCells(codes.U16, &e.seen, moving, fixed, count)
	default:
		done = scanCells(codes.U32, &e.seen, moving, fixed, count)
	}
	if done > 0 {
		e.moved = true
		e.keepNone()
	}
	e.fail(e.meter.Step(int64(scanSteps + done/cellsPerStep)))
	return done
}

// scanCells needs no test for a missing value: a code below valued wraps round
// to a value that has no stamp, which the bounds check catches.
func scanCells[T cells.Cell](codes []T, seen *Marks, moving []stride, fixed uint32, count int) int {
	stamps := seen.stamps
	stamp := seen.stamp
	a := moving[0]
	if len(moving) == 1 && (a.by == 1 || a.by == -1) {
		low := min(a.at, a.at+a.by*(count-1))
		if markNeighbours(codes[low:low+count], stamps, stamp, fixed) {
			return count
		}
	}
	if len(moving) == 1 {
		for i := range count {
			value := uint((uint32(codes[a.at]) - valued) ^ fixed)
			if value >= uint(len(stamps)) {
				return i
			}
			stamps[value] = stamp
			a.at += a.by
		}
		return count
	}
	b := moving[1]
	for i := range count {
		u := uint32(codes[a.at]) - valued
		v := uint32(codes[b.at]) - valued
		if uint(u|v) >= uint(len(stamps)) {
			return i
		}
		stamps[u^v^fixed] = stamp
		a.at += a.by
		b.at += b.by
	}
	return count
}

// markNeighbours is the scan of cells that lie side by side, four at a time. It reports
// whether all have a value. If not, those that it has marked are options all the same.
func markNeighbours[T cells.Cell](codes []T, stamps []uint32, stamp, fixed uint32) bool {
	mark := func(code T) bool {
		value := uint((uint32(code) - valued) ^ fixed)
		if value >= uint(len(stamps)) {
			return false
		}
		stamps[value] = stamp
		return true
	}
	for ; len(codes) > 4; codes = codes[4:] {
		if !mark(codes[0]) || !mark(codes[1]) || !mark(codes[2]) || !mark(codes[3]) {
			return false
		}
	}
	for _, code := range codes {
		if !mark(code) {
			return false
		}
	}
	return true
}
