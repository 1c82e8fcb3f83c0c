package grundy

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/shape"
)

// Sums says which sums of positions to count.
type Sums struct {
	// Parts is the number of positions in each; 0 means 1.
	Parts int64
	// Unordered counts multisets of positions, and not sequences.
	Unordered bool
	// Sorted leaves out the positions whose heaps are not ascending.
	Sorted bool
	// Modulus, if set, is what to reduce the counts by.
	Modulus *big.Int
}

// A Tally is the number of sums, and of those that the player to move loses
// and wins.
type Tally struct {
	Positions, Losing, Winning *big.Int
	Basis                      Basis
	Method                     string
}

// Count counts, exactly, the sums of positions of a box that lose. Where the
// values of one heap have a proved period, the box may be of any size.
func Count(ctx context.Context, g *Game, box Box, sums Sums, opt Options) (Tally, error) {
	e, box, err := start(ctx, g, box, opt)
	if err != nil {
		return Tally{}, err
	} else if sums.Parts < 0 || sums.Modulus != nil && sums.Modulus.Sign() <= 0 {
		return Tally{}, errors.New("the number of parts and the modulus must be positive")
	}
	defer e.finish()
	c := tally.Counter{Meter: e.meter, Parts: max(sums.Parts, 1), Unordered: sums.Unordered, Modulus: sums.Modulus}
	var result Tally
	pool := pool{Box: box}
	if sums.Sorted {
		pool.ascending = g.Heaps()
	}
	if g.Misere && c.Parts > 1 {
		err = e.countMisere(pool, c, &result)
	} else {
		var values tally.Spectrum
		if values, err = e.spectrum(pool, c.Parts == 1, &result); err == nil {
			result.Positions, result.Losing, err = c.Count(values)
		}
	}
	if err != nil {
		return Tally{}, err
	}
	if result.Winning = new(big.Int).Sub(result.Positions, result.Losing); sums.Modulus != nil {
		result.Winning.Mod(result.Winning, sums.Modulus)
		result.Losing.Mod(result.Losing, sums.Modulus)
	}
	return result, nil
}

// A pool is the positions of a box whose first coordinates ascend.
type pool struct {
	Box
	ascending int
}

func (f pool) has(p Position) bool { return slices.IsSorted(p[:f.ascending]) }

func (f pool) size() (size int64) {
	if f.ascending < 2 {
		size = 1
		for _, r := range f.Box {
			size *= r.Max - r.Min + 1
		}
		return size
	}
	last, rows := f.ascending-1, slices.Clone(f.Box)
	rows[last].Min = rows[last].Max
	p, _ := rows.corners()
	for more := true; more; more = rows.next(p) {
		if f.has(p) {
			size += p[last] - max(f.Box[last].Min, p[last-1]) + 1
		}
	}
	return size
}

func (e *evaluator) spectrum(from pool, outcomes bool, result *Tally) (tally.Spectrum, error) {
	r := from.Box[0]
	if s, ok := e.shape.(shape.Interval); ok && !e.game.hasFirst() && !e.game.Misere && s.Most == 0 && s.Least == 1 && !outcomes {
		result.Basis, result.Method = Proved, e.intervalOracle(s).method
		return tally.OfRange(r.Min, r.Max), nil
	}
	h, err := e.histogram(from, outcomes, result)
	if err != nil {
		return tally.Spectrum{}, err
	}
	return tally.OfHistogram(e.meter, h)
}

// A histogram counts the positions with each value.
type histogram []int64

func (h *histogram) add(m *meter.Meter, value, count int64) error {
	if value >= int64(len(*h)) {
		if err := m.Fits(40 * float64(value)); err != nil {
			return err
		}
		*h = append(*h, make([]int64, value+1-int64(len(*h)))...)
	}
	(*h)[value] += count
	return nil
}

func (e *evaluator) histogram(from pool, outcomes bool, result *Tally) (h histogram, err error) {
	box, content := from.Box, Values
	if outcomes {
		content = Outcomes
	}
	if box.volume() >= 1<<63 {
		return nil, &LimitError{Reason: "the range has 2^63 positions or more"}
	}
	if len(box) == 1 && !e.game.hasFirst() {
		if h, err = e.heapHistogram(box[0], outcomes, result); !errors.Is(err, meter.ErrUnfit) {
			return h, err
		}
	}
	t, err := e.table(box, content)
	if err != nil {
		return nil, err
	}
	result.Basis, result.Method = t.Basis, t.Method
	if outcomes && t.nextLosing != nil {
		var losing int64
		err = t.EachLosing(func(p Position) bool {
			if from.has(p) {
				losing++
			}
			return true
		})
		return histogram{losing, from.size() - losing}, err
	}
	failed := t.Each(func(p Position, entry int64) bool {
		if from.has(p) {
			err = h.add(e.meter, entry, 1)
		}
		return err == nil
	})
	return h, errors.Join(err, failed)
}

// heapHistogram counts by whole periods, or returns meter.ErrUnfit.
func (e *evaluator) heapHistogram(r Range, outcomes bool, result *Tally) (h histogram, err error) {
	if s, ok := e.shape.(shape.Interval); ok {
		result.Basis, result.Method = Proved, e.intervalOracle(s).method
		return e.intervalHistogram(s, r, outcomes)
	} else if _, ok := e.criterion(); !ok {
		return nil, meter.ErrUnfit
	}
	found, err := e.prove(Range{r.Name, 0, r.Max}, Values, 0)
	if err != nil {
		return nil, err
	}
	known := found.Table.Box[0].Max + 1
	if result.Basis, result.Method = Computed, found.Table.Method; known <= r.Max {
		known = found.Preperiod + found.Length
		result.Basis, result.Method = Proved, fmt.Sprintf("period %d from heap %d", found.Length, found.Preperiod)
	}
	for heap := int64(0); heap < known && err == nil; heap++ {
		// upTo counts the heaps up to n that this one stands for.
		upTo := func(n int64) int64 {
			if n >= heap && result.Basis == Proved && heap >= found.Preperiod {
				return (n-heap)/found.Length + 1
			}
			return min(max(n-heap+1, 0), 1)
		}
		err = h.add(e.meter, e.played(int64(e.heaps.At(int(heap)))), upTo(r.Max)-upTo(r.Min-1))
	}
	return h, err
}

func (e *evaluator) intervalHistogram(s shape.Interval, r Range, outcomes bool) (h histogram, err error) {
	period := s.Least + s.Most
	// below counts the heaps below n that have the value v.
	below := func(n, v int64) (count int64) {
		length := s.Least
		if s.Most > 0 && period > 0 {
			length = max(min(length, period-v*s.Least), 0)
			count, n = n/period*length, n%period
		}
		return count + max(min(n-v*s.Least, length), 0)
	}
	top := r.Max / s.Least
	if s.Most > 0 {
		top = min(top, s.Most/s.Least+1)
	}
	if outcomes {
		v := e.played(0)
		losing := below(r.Max+1, v) - below(r.Min, v)
		return histogram{losing, r.Max + 1 - r.Min - losing}, nil
	}
	for v := top; v >= 0 && err == nil; v-- {
		err = h.add(e.meter, e.played(v), below(r.Max+1, v)-below(r.Min, v))
	}
	return h, err
}

// countMisere counts sums of tame positions. They lose as under normal play,
// except where all parts are fickle: then a xor of 1 loses, and 0 wins.
func (e *evaluator) countMisere(from pool, c tally.Counter, result *Tally) error {
	all, fickle, err := e.genera(from, result)
	if errors.Is(err, errWild) {
		return e.countBySearch(from, c, result)
	} else if err != nil {
		return err
	}
	var counts [2][2]*big.Int
	for i, h := range []histogram{all, fickle} {
		values, err := tally.OfHistogram(e.meter, h)
		if err == nil {
			counts[i][0], counts[i][1], err = c.Count(values)
		}
		if err != nil {
			return err
		}
	}
	result.Positions, result.Losing = counts[0][0], new(big.Int).Add(counts[0][1], counts[1][0])
	result.Losing.Sub(result.Losing, new(big.Int).Lsh(counts[1][1], 1))
	return nil
}

// genera counts the normal values of all positions, and of the fickle ones.
func (e *evaluator) genera(from pool, result *Tally) (all, fickle histogram, err error) {
	if e.opt.Reference {
		return nil, nil, errWild
	} else if e.subtraction() && !e.game.hasFirst() {
		all, err = e.histogram(from, false, result)
		all = append(all, 0, 0)
		all[0], all[1] = all[1], all[0]
		return all, all[:2], err
	}
	result.Basis, result.Method = Computed, genusMethod
	s, widen := e.search(), e.game.widen(from.Box)
	p, corner := from.corners()
	s.reserve(&s.genus, widen(corner), from.volume())
	err = e.meter.Fits(from.volume())
	for more := true; more && err == nil; more = from.next(p) {
		if !from.has(p) {
			continue
		}
		var code int64
		if code, err = s.genus.value(widen(p)); err == nil && code != Outside {
			g := decodeGenus(code)
			if err = all.add(e.meter, g.normal, 1); err == nil && g.fickle {
				err = fickle.add(e.meter, g.normal, 1)
			}
		}
	}
	return all, fickle, err
}

// countBySearch searches every multiset of positions.
func (e *evaluator) countBySearch(from pool, c tally.Counter, result *Tally) error {
	result.Basis, result.Method = Computed, "a search of every sum"
	s, widen := e.search(), e.game.widen(from.Box)
	err := e.meter.Within(e.meter.Limit(), func() (err error) {
		var forms []int64
		p, _ := from.corners()
		for more := true; more; more = from.next(p) {
			if !from.has(p) {
				continue
			} else if form, err := s.formOf(widen(p)); err != nil {
				return err
			} else if form != Outside {
				forms = append(forms, form)
			}
		}
		result.Positions, result.Losing, err = c.Enumerate(forms, func(sum []int64) (bool, error) {
			v, err := s.forms.misere.value(sumOf(sum...))
			return v == 0, err
		})
		return err
	})
	if limit, ok := errors.AsType[*LimitError](err); ok {
		return &LimitError{Limit: limit.Limit, Reason: "misère sums that are not tame must be searched one by one, and " + limit.Reason}
	}
	return err
}
