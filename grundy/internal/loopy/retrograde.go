package loopy

import (
	"cmp"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

// never is the distance of a label that a member does not get.
const never = math.MaxInt32

// A label says that a member loses or, if it is odd, that it wins.
type label int32

func lossOf(member int32) label { return label(2 * member) }
func winOf(member int32) label  { return label(2*member + 1) }

func (l label) member() int32 { return int32(l / 2) }
func (l label) isWin() bool   { return l%2 == 1 }

// labelOutcomes decides what it can of the open nodes that play reaches from the roots.
//
// The cautious pass gives no label to a node whose moves are unknown. So its labels are certain, and its
// distances are upper bounds. The hopeful pass gives such a node both labels, at the least distances. So a
// node that gets neither is a draw, and if all that is not open is exact, its distances are lower bounds.
func (g *Graph) labelOutcomes(roots []node, content game.Content) error {
	r := g.walk(roots, g.openFor(content))
	defer r.close()
	if err := r.reverse(); err != nil {
		return err
	}
	cautious := r.spread(false)
	isClosed := true
	for member := range r.size() {
		record := r.record(member)
		switch {
		case !r.isInner[member]:
			isClosed = isClosed && record.outcome != game.Unsettled
		case cautious[lossOf(member)] != never:
			record.outcome = game.Loss
			record.distance = cautious[lossOf(member)]
		case cautious[winOf(member)] != never:
			record.outcome = game.Win
			record.distance = cautious[winOf(member)]
		}
	}
	hopeful := cautious
	if !isClosed {
		hopeful = r.spread(true)
	}
	for member := range r.size() {
		record := r.record(member)
		least := min(hopeful[lossOf(member)], hopeful[winOf(member)])
		switch {
		case !r.isInner[member]:
		case least == never:
			record.outcome = game.Draw
			record.isExact = true
		case content == game.Remoteness:
			record.isExact = record.outcome != game.Unsettled && least == record.distance
		}
	}
	return r.spend(2 * int64(len(r.members)+r.moves))
}

// spread gives the distance of each label. A member wins as soon as one option loses, and loses once all win.
func (r *region) spread(hopeful bool) []int32 {
	distances := slices.Repeat([]int32{never}, 2*len(r.members))
	unwon := make([]uint32, len(r.members)) // options that have no win yet
	for member := range r.size() {
		unwon[member] = r.record(member).count
	}
	seeds := r.seed(distances, hopeful)
	queue := make([]label, 0, len(r.members))
	for next := 0; next < len(queue) || len(seeds) > 0; {
		var l label
		if len(seeds) > 0 && (next == len(queue) || distances[seeds[0]] < distances[queue[next]]) {
			l = seeds[0]
			seeds = seeds[1:]
		} else {
			l = queue[next]
			next++
		}
		for _, parent := range r.parentsOf(l.member()) {
			follows, contrary := winOf(parent), game.Loss
			if l.isWin() {
				follows, contrary = lossOf(parent), game.Win
				unwon[parent]--
			}
			if l.isWin() && unwon[parent] > 0 || distances[follows] != never {
				continue
			}
			if !hopeful || r.record(parent).outcome != contrary {
				distances[follows] = distances[l] + 1
				queue = append(queue, follows)
			}
		}
	}
	return distances
}

// seed gives the labels that follow from no other, and lists them by their distance.
func (r *region) seed(distances []int32, hopeful bool) []label {
	var seeds []label
	give := func(l label, distance int32) {
		distances[l] = distance
		seeds = append(seeds, l)
	}
	for member := range r.size() {
		switch record := r.record(member); {
		case r.isInner[member]:
			if record.count == 0 {
				give(lossOf(member), 0)
			}
		case record.outcome == game.Loss:
			give(lossOf(member), record.distance)
		case record.outcome == game.Win:
			give(winOf(member), record.distance)
		case record.outcome == game.Unsettled && hopeful:
			give(lossOf(member), 0)
			give(winOf(member), 1)
		}
	}
	slices.SortFunc(seeds, func(a, b label) int { return cmp.Compare(distances[a], distances[b]) })
	return seeds
}
