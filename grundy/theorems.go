package grundy

import (
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// outcomeTheorem is the oracle for a theorem that lists the winning moves.
func outcomeTheorem(method string, wins func(Position) ([]Position, error)) *oracle {
	return &oracle{
		basis: Proved, method: method,
		value: func(p Position) (int64, error) {
			moves, err := wins(p)
			return min(int64(len(moves)), 1), err
		},
		moves: func(p Position, _ int64, keep *picker) error {
			moves, err := wins(p)
			for _, to := range moves {
				keep.add(to)
			}
			return err
		},
	}
}

// intervalOracle answers by intervalValue.
func (e *evaluator) intervalOracle(s shape.Interval) *oracle {
	return &oracle{
		basis: Proved, method: "the theorem on taking an interval", exact: true,
		value: func(p Position) (int64, error) { return e.played(intervalValue(s, p[0])), nil },
		moves: func(p Position, target int64, keep *picker) error {
			// The heaps of one value come in blocks of Least, one in each period.
			hi, lo, target := p[0]-s.Least, int64(0), e.played(target)
			if hi < 0 || target > p[0]/s.Least {
				return nil
			}
			starts, period := []int64{0}, s.Least+s.Most
			if s.Most > 0 {
				lo = max(p[0]-s.Most, 0)
			}
			if s.Most > 0 && period > 0 {
				starts = []int64{hi - hi%period, hi - hi%period - period}
			}
			offset, length := target*s.Least, s.Least
			if s.Most > 0 && period > 0 {
				length = min(length, period-offset) // the last block may be short
			}
			for _, start := range starts {
				if start < 0 || offset > hi-start {
					continue
				}
				start += offset
				for heap := start + min(hi-start, length-1); heap >= max(start, lo) && !keep.full(); heap-- {
					keep.add(Position{heap})
				}
			}
			return nil
		},
	}
}

// isWythoff reports whether the moves are any amount from one of two heaps, or
// the same amount from both.
func isWythoff(s shape.Shape) bool {
	moves, ok := s.(shape.Rays)
	var steps [][]int64
	for _, ray := range moves.Rays {
		ok, steps = ok && slices.Equal(ray.First, ray.Step), append(steps, ray.Step)
	}
	slices.SortFunc(steps, slices.Compare)
	return ok && len(moves.Jumps) == 0 && slices.EqualFunc(steps, [][]int64{{0, 1}, {1, 0}, {1, 1}}, slices.Equal)
}

// wythoffWins is Wythoff's theorem: the losing positions are (⌊kφ⌋, ⌊kφ⌋+k)
// and their mirror images, so each row, column and diagonal has just one.
func wythoffWins(p Position) (moves []Position, _ error) {
	// overPhi is ⌊x/φ⌋, which is ⌊xφ⌋ - x.
	overPhi := func(x int64) int64 {
		n := big.NewInt(x)
		root := new(big.Int).Mul(n, n)
		root.Sqrt(root.Mul(root, big.NewInt(5)))
		return root.Rsh(root.Sub(root, n), 1).Int64()
	}
	// partner is the y with which x loses, if that is less than below.
	partner := func(x, below int64) (int64, bool) {
		if k := overPhi(x) + 1; overPhi(k) == x-k {
			return x + k, k < below-x
		}
		return overPhi(x), overPhi(x) < below
	}
	a, b := p[0], p[1]
	if y, ok := partner(a, b); ok {
		moves = append(moves, Position{a, y})
	}
	if x, ok := partner(b, a); ok {
		moves = append(moves, Position{x, b})
	}
	if k, low := max(a-b, b-a), min(a, b); overPhi(k) < low-k {
		take := low - k - overPhi(k)
		moves = append(moves, Position{a - take, b - take})
	}
	return moves, nil
}
