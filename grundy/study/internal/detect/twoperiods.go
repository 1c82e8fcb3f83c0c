package detect

import "github.com/sprague/sprague/grundy/internal/law"

const (
	// mostTableEntries keeps the table of a law small enough to print as code.
	mostTableEntries = 1 << 14
	// The hash of a line uses two primes whose product fits 64 bits.
	hashFactor  = 1_000_003
	hashModulus = 1<<40 + 15
	// hashShift makes every entry positive, so that each one changes the hash.
	hashShift = 1 - law.Outside
)

// proposeTwoPeriods proposes a period in each of two coordinates. The rows
// repeat as their hashes do, and so do the columns.
func proposeTwoPeriods(s *Sample, b *budget) ([]law.Law, error) {
	if !b.spend(len(s.Entries)) {
		return nil, nil
	}
	hashes := s.hashes()
	first, ok := findRepeat(hashes[0], b)
	if !ok {
		return nil, nil
	}
	second, ok := findRepeat(hashes[1], b)
	if !ok || first.Span()*second.Span() > mostTableEntries {
		return nil, nil
	}
	table := s.crop([]int64{first.Span(), second.Span()})
	return []law.Law{law.DoublyPeriodic{First: first, Second: second, Table: table.Entries}}, nil
}

// hashes has one for each row of a sample of two coordinates, and one for each column.
func (s *Sample) hashes() [2][]int64 {
	rows := make([]int64, s.Sizes[0])
	columns := make([]int64, s.Sizes[1])
	for i, entry := range s.Entries {
		x, y := i/len(columns), i%len(columns)
		rows[x] = extendHash(rows[x], entry)
		columns[y] = extendHash(columns[y], entry)
	}
	return [2][]int64{rows, columns}
}

func extendHash(hash, entry int64) int64 { return (hash*hashFactor + entry + hashShift) % hashModulus }

// findRepeat finds a period without a saltus, which would mean nothing in hashes.
func findRepeat(hashes []int64, b *budget) (law.Repeat, bool) {
	p, ok := findPeriod(hashes, b)
	return law.Repeat{Period: p.Period, Preperiod: p.Preperiod}, ok && p.Saltus == 0
}
