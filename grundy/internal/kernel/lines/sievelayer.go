package lines

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/layers"
)

// A sieveLayer is one layer of the present row.
type sieveLayer struct {
	status   *layers.Status
	misere   bool
	strikers []*striker
	// Of those that may give a move in this row, these are the ones by line bits, by asking and by witness.
	crossing, asked, cones []*striker
	// listeners has the moves of any layer that may lead from this row into it.
	listeners []listener
	indexes   []*lineIndex // of its losing positions
	glances   []*glance    // likewise
	witnesses []*witnesses // likewise
	probe     *layers.Status

	// struck has columns that are known to win.
	struck marks
	losing bitset.Set
	// losingWords has the words of losing that are not 0.
	losingWords []int
	// next is the first column that may lose, or else noColumn.
	next int

	// Of one word: the columns with moves that may lose for all but struck, and the stopped ones that do.
	word          int
	open, stopped uint64
	work          int
}

// noColumn is beyond all columns.
const noColumn = math.MaxInt

// A listener is a move of the present row, with the columns of its layer.
type listener struct {
	*striker
	struck *marks
}

// start begins the row of a position.
func (l *sieveLayer) start(p []int64, width int) {
	l.status.Bind(p, 0, width)
	l.crossing = l.crossing[:0]
	l.asked = l.asked[:0]
	l.cones = l.cones[:0]
	l.losingWords = l.losingWords[:0]
	l.struck.clear()
	l.word = -1
	l.next = l.status.InsideFrom
}

// advance moves next on to a column that may lose, or else to noColumn.
func (l *sieveLayer) advance() {
	for column := l.next; column < l.status.InsideTo; {
		word := column >> 6
		if word != l.word {
			if after := l.skip(column); after > column {
				column = after
				continue
			}
			l.load(word)
		}
		open := (l.open&^l.struck.word(word) | l.stopped) >> (column & 63)
		if open != 0 {
			l.next = column + bits.TrailingZeros64(open)
			return
		}
		column = word<<6 + 64
	}
	l.next = noColumn
}

// skip passes over a long run of columns that surely win.
func (l *sieveLayer) skip(column int) int {
	l.work += wordWork
	after := l.struck.after(column)
	for _, k := range l.crossing {
		if after >= k.guard.From && after < k.guard.To && k.guard.IsInterval() {
			after = min(k.lineBits.lines.NextGap(k.lineBits.line+after)-k.lineBits.line, k.guard.To)
		}
	}
	if after>>6 == column>>6 {
		return column
	}
	if l.misere {
		return after
	}
	return min(after, l.status.NextStop(column))
}

// load looks at a word by all the moves that have not struck it.
func (l *sieveLayer) load(word int) {
	l.word = word
	inside := l.status.Inside(word)
	moving := l.status.Moving(word, inside)
	l.stopped = inside &^ moving
	if l.misere {
		l.stopped = 0
	}
	l.open = moving &^ l.struck.word(word)
	for _, k := range l.crossing {
		if word<<6 < k.guard.To && word<<6+64 > k.guard.From {
			l.open &^= k.guard.Filter(word, l.open&k.lineBits.lines.Window(k.lineBits.line+word<<6))
		}
	}
	l.work += wordWork * (1 + len(l.crossing))
	for _, k := range l.asked {
		if k.glance != nil && l.open != 0 {
			l.open &^= k.guard.Filter(word, k.glance.reached(word, l.open))
			l.work += glanceWork
		}
	}
}
