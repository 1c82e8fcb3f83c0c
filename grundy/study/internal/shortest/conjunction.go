package shortest

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

const (
	mostAtoms = 4
	// bitsPerCost is what an atom must tell about the probes, for each unit of its cost.
	bitsPerCost = 1.5
	// openings is how many first atoms are followed up, since the best alone may be a near miss.
	openings = 3
	// plainAtomCost is that of a + b = c + d.
	plainAtomCost = 7
)

// A conjunction is some atoms, with the probes at which all hold.
type conjunction struct {
	atoms []atom
	holds mask
}

func (c conjunction) with(a atom) conjunction {
	return conjunction{atoms: append(slices.Clip(c.atoms), a), holds: c.holds.and(a.holds)}
}

// separate finds cheap atoms that hold together at no unwanted probe, and at many wanted ones; with whole,
// at all of those. It adds the atom that tells most, one at a time, as Quinlan's FOIL does.
func (b *bank) separate(atoms []atom, wanted, unwanted mask, whole bool) (best conjunction, ok bool) {
	if whole {
		atoms = b.holdingAt(atoms, wanted)
	}
	worth := func(c conjunction) float64 { return float64(c.holds.and(wanted).size()) - float64(costOf(c.atoms)) }
	// One costly atom often does what two plain ones say better, so those get a try of their own.
	for _, most := range []int{cheapCost, plainAtomCost, mostCost} {
		among := atoms[:sort.Search(len(atoms), func(i int) bool { return atoms[i].cost > most })]
		for _, first := range b.mostTelling(among, wanted, unwanted, openings) {
			c, isDone := b.complete(among, first, wanted, unwanted)
			if isDone && (!ok || worth(c) > worth(best)) {
				best, ok = c, true
			}
		}
	}
	return best, ok
}

func (b *bank) holdingAt(atoms []atom, probes mask) []atom {
	b.Spend(len(atoms))
	var kept []atom
	for i := range atoms {
		if probes.without(atoms[i].holds).isEmpty() {
			kept = append(kept, atoms[i])
		}
	}
	return kept
}

// complete adds atoms to a first one, and reports whether they then hold at no unwanted probe.
func (b *bank) complete(atoms []atom, first atom, wanted, unwanted mask) (conjunction, bool) {
	c := conjunction{holds: b.all}.with(first)
	for !c.holds.and(unwanted).isEmpty() {
		if len(c.atoms) == mostAtoms {
			return c, false
		}
		next := b.mostTelling(atoms, wanted.and(c.holds), unwanted.and(c.holds), 1)
		if len(next) == 0 {
			return c, false
		}
		c = c.with(next[0])
	}
	return b.pruned(c, unwanted), true
}

// mostTelling lists up to so many atoms that make the wanted probes likelier, the best first.
func (b *bank) mostTelling(atoms []atom, wanted, unwanted mask, count int) []atom {
	const atomSteps = 2
	if !b.Spend(atomSteps * len(atoms)) {
		return nil
	}
	var logs [mostProbes + 1]float64
	for i := range logs {
		logs[i] = math.Log2(float64(i))
	}
	allWanted, allUnwanted := wanted.size(), unwanted.size()
	before := logs[allWanted] - logs[allWanted+allUnwanted]
	words := min((len(b.probes)+wordBits-1)/wordBits, len(wanted))
	var best []atom
	var gains []float64
	for i := range atoms {
		a := &atoms[i]
		var kept, wrong int
		for word := range words {
			kept += bits.OnesCount64(a.holds[word] & wanted[word])
			wrong += bits.OnesCount64(a.holds[word] & unwanted[word])
		}
		if kept == 0 || wrong == allUnwanted {
			continue
		}
		gain := float64(kept)*(logs[kept]-logs[kept+wrong]-before) - bitsPerCost*float64(a.cost)
		if wrong > 0 { // another atom will have to follow
			gain -= bitsPerCost * cheapCost
		}
		place := len(gains)
		for place > 0 && gain > gains[place-1] {
			place--
		}
		if place < count {
			best = slices.Insert(best, place, *a)[:min(len(best)+1, count)]
			gains = slices.Insert(gains, place, gain)[:len(best)]
		}
	}
	return best
}

// pruned leaves out the atoms that later ones have made needless.
func (b *bank) pruned(c conjunction, unwanted mask) conjunction {
	for skipped := range c.atoms {
		rest := conjunction{holds: b.all}
		for i, a := range c.atoms {
			if i != skipped {
				rest = rest.with(a)
			}
		}
		if len(rest.atoms) > 0 && rest.holds.and(unwanted).isEmpty() {
			return b.pruned(rest, unwanted)
		}
	}
	return c
}
