package lines

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// losers is a set of cells. Of each row of a layer it keeps only the words that are not 0,
// so it is small both where losing positions are rare and where they are common.
type losers struct {
	// Table.List has the system's signature, and then a pair for each of those words: its
	// place among all that there might be, and its bits.
	*partial.Table
	grid
	signed   int // the length of the signature
	rowWords int
	// starts has the first pair of each row of a layer, and one more for the end.
	starts []int32
}

// mostReserved is the most words that get room before they are found.
const mostReserved = 1 << 20

// newLosers indexes the rows that a table has finished.
func newLosers(g grid, t *partial.Table) *losers {
	l := &losers{Table: t, grid: g, signed: signedLength(t), rowWords: (g.width + 63) / 64}
	l.starts = make([]int32, 1, g.rows*g.layers+1)
	all := loserRow{pairs: t.List[l.signed:]}
	i := 0
	for row := range t.Done / g.width {
		all.first = int64(row * l.rowWords)
		for ; i < all.count() && all.column(i) < g.width; i++ {
			all.pairs[2*i+1] &= int64(layers.Between(0, g.width-all.column(i))) // whatever a file may hold
		}
		l.starts = append(l.starts, int32(i))
	}
	t.List = t.List[:l.signed+2*i]
	if t.Done == 0 { // most rows have a losing position
		t.List = slices.Grow(t.List, 2*min(g.rows*g.layers, mostReserved))
	}
	return l
}

// signedLength is that of the signature at the start of a list, whose first number says how many follow.
func signedLength(t *partial.Table) int { return 1 + int(t.List[0]) }

// hasPairs reports whether a table could be that of some losers.
func hasPairs(t *partial.Table) bool {
	if len(t.List) == 0 || t.List[0] < 0 || t.List[0] >= int64(len(t.List)) {
		return false
	}
	before := int64(-1)
	for pair := range slices.Chunk(t.List[signedLength(t):], 2) {
		if len(pair) < 2 || pair[0] <= before || pair[0] >= game.MostSize/64 {
			return false
		}
		before = pair[0]
	}
	return true
}

// words is how many are kept.
func (l *losers) words() int { return (len(l.List) - l.signed) / 2 }

// finished is the number of rows that all layers have.
func (l *losers) finished() int { return (len(l.starts) - 1) / l.layers }

// addRow takes the next row of a layer, whose words that are not 0 are at some indices. It clears them.
func (l *losers) addRow(row []uint64, indices []int) {
	first := (len(l.starts) - 1) * l.rowWords
	for _, word := range indices {
		l.List = append(l.List, int64(first+word), int64(row[word]))
		row[word] = 0
	}
	l.starts = append(l.starts, int32(l.words()))
}

// A loserRow is the words of one finished row of a layer.
type loserRow struct {
	pairs []int64
	first int64 // the place of the word of column 0
}

func (l *losers) row(row, layer int) loserRow {
	i := row*l.layers + layer
	from := l.signed + 2*int(l.starts[i])
	to := l.signed + 2*int(l.starts[i+1])
	return loserRow{pairs: l.List[from:to], first: int64(i * l.rowWords)}
}

func (r loserRow) count() int        { return len(r.pairs) / 2 }
func (r loserRow) word(i int) uint64 { return uint64(r.pairs[2*i+1]) }

// column is the first of those in a word.
func (r loserRow) column(i int) int { return int(r.pairs[2*i]-r.first) << 6 }

// each visits the columns.
func (r loserRow) each(visit func(column int)) {
	for i := range r.count() {
		for word := r.word(i); word != 0; word &= word - 1 {
			visit(r.column(i) + bits.TrailingZeros64(word))
		}
	}
}

// next is the least member from a column up to but not including end, or else end.
func (r loserRow) next(column, end int) int {
	i := sort.Search(r.count(), func(i int) bool { return r.column(i)+64 > column })
	for ; i < r.count(); i++ {
		if rest := r.word(i) & layers.Between(column-r.column(i), 64); rest != 0 {
			return min(r.column(i)+bits.TrailingZeros64(rest), end)
		}
	}
	return end
}

// A lineIndex lists the losing positions on each line of a pencil, the latest first.
type lineIndex struct {
	*pencil
	latest  []int32 // for each line, one more than the index of an entry, or 0
	entries []lineEntry
}

type lineEntry struct {
	position int // its number
	next     int32
}

// entryBytes is the size of a lineEntry.
const entryBytes = 16

func (x *lineIndex) add(q []int64, position int) {
	line := x.through(q)
	x.entries = append(x.entries, lineEntry{position: position, next: x.latest[line]})
	x.latest[line] = int32(len(x.entries))
}

// first is one more than the index of the latest entry on a line, or 0. The line need not exist.
func (x *lineIndex) first(line int) int32 {
	if uint(line) >= uint(len(x.latest)) {
		return 0
	}
	return x.latest[line]
}
