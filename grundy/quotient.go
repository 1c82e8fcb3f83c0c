package grundy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/quotient"
)

// A Quotient is the misère quotient of a game of one heap. Two sums of heaps are in one class if they have the same
// misère outcome beside every third. The class of a sum is the product of those of its heaps.
type Quotient struct {
	Game *Game
	// Generators has the least heap of each, and Relations say which of their products are equal.
	Generators []int64
	Relations  [][2]Word
	// Classes has them all, from the identity on, and Losing those in which the player to move loses.
	Classes, Losing []Word
	// Heaps is the pretending function: the class of each heap up to CheckedTo, or nil if that is not in the game.
	Heaps     []Word
	CheckedTo int64

	// Period is that of Heaps from Preperiod on, which is at least 1, and Theorem says what proves it. If Period is
	// 0, the quotient is partial: it holds for any number of heaps up to CheckedTo, and says nothing of larger ones.
	Period, Preperiod int64
	Theorem           string
	// Stopped, if set, says what kept the next heap from being taken in.
	Stopped *LimitError
}

// A Word is a product of generators: it has the exponent of each.
type Word []int

// String writes the word as ab^2, or 1.
func (w Word) String() string {
	var text strings.Builder
	for generator, exponent := range w {
		if exponent > 0 {
			text.WriteString(GeneratorName(generator))
		}
		if exponent > 1 {
			fmt.Fprint(&text, "^", exponent)
		}
	}
	return cmp.Or(text.String(), "1")
}

// GeneratorName is a, b, …, z for the first ones, and then a′, b′, ….
func GeneratorName(generator int) string {
	const letters = 'z' - 'a' + 1
	return string(rune('a'+generator%letters)) + strings.Repeat("′", generator/letters)
}

// FindQuotient takes in the heaps up to most, or until a period is proved, or as far as opt.Effort and the limits
// allow. It is for misère play, whatever the game's own is.
func FindQuotient(ctx context.Context, g *Game, most int64, opt Options) (*Quotient, error) {
	c, err := misereTwin(ctx, g, opt)
	if err != nil {
		return nil, err
	}
	defer c.finish()
	if len(g.Coordinates) != 1 || g.AnyLength {
		return nil, errors.New("a quotient needs a game whose position is one heap, with no state, last take or first move")
	}
	effort := int64(math.MaxInt64)
	if opt.Effort > 0 {
		effort = opt.Effort
	}
	heaps, err := c.planner.Quotient(max(most, 0), 0, effort)
	if err != nil && (!meter.IsLimit(err) || heaps == nil || heaps.Largest() < 0) {
		return nil, err
	}
	q := present(heaps)
	q.Game = g
	q.Stopped, _ = errors.AsType[*LimitError](err)
	return q, nil
}

// misereTwin starts a computation on a game under misère play, which must end.
func misereTwin(ctx context.Context, g *Game, opt Options) (*computation, error) {
	if err := g.validate(); err != nil {
		return nil, err
	}
	if g.internal().Loopy {
		return nil, errors.New("genus theory and quotients need play to end, and this game is loopy")
	}
	twin := *g
	twin.Misere = true
	twin.Claim = Claim{}
	opt.Checkpoint = ""
	return newComputation(&twin, opt.meter(ctx), opt), nil
}

func present(heaps *quotient.Heaps) *Quotient {
	presentation := heaps.Present()
	export := func(word quotient.Word) Word {
		exported := make(Word, len(word))
		for i, exponent := range word {
			exported[i] = int(exponent)
		}
		return exported
	}
	q := &Quotient{CheckedTo: heaps.Largest(), Generators: make([]int64, len(presentation.Generators))}
	words := make([]Word, heaps.Order())
	for _, class := range presentation.Order {
		words[class] = export(presentation.Words[class])
		q.Classes = append(q.Classes, words[class])
		if heaps.Loses(class) {
			q.Losing = append(q.Losing, words[class])
		}
	}
	for _, relation := range presentation.Relations {
		q.Relations = append(q.Relations, [2]Word{export(relation.Left), export(relation.Right)})
	}
	q.Heaps = make([]Word, q.CheckedTo+1)
	for heap := q.CheckedTo; heap >= 0; heap-- {
		class, inside := heaps.ClassOf(heap)
		if inside {
			q.Heaps[heap] = words[class]
		}
		if generator := slices.Index(presentation.Generators, class); inside && generator >= 0 {
			q.Generators[generator] = heap
		}
	}
	if heaps.Period != nil {
		q.Period = heaps.Period.Length
		q.Preperiod = heaps.Period.Preperiod
		q.Theorem = "Plambeck and Siegel's periodicity theorem"
	}
	return q
}
