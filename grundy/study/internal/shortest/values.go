package shortest

import (
	"cmp"
	"slices"
)

// A piece is a term, with the probes at which it gives the entry.
type piece struct {
	*term
	agrees mask
}

// branching is how many pieces are tried for each case.
const branching = 3

// pieces lists the cheapest term for each set of probes, by ascending cost.
func (b *bank) pieces() []piece {
	if b.knownPieces != nil {
		return b.knownPieces
	}
	isKnown := map[mask]bool{{}: true}
	for _, t := range b.terms {
		_, agrees := compare(t.values, b.entries)
		if !isKnown[agrees] {
			isKnown[agrees] = true
			b.knownPieces = append(b.knownPieces, piece{term: t, agrees: agrees})
		}
	}
	b.Spend(len(b.terms) * len(b.probes) / 2)
	return b.knownPieces
}

// covering is the cheapest piece that gives the entries of some probes.
func covering(pieces []piece, probes mask) (piece, bool) {
	i := slices.IndexFunc(pieces, func(p piece) bool { return probes.without(p.agrees).isEmpty() })
	if i < 0 {
		return piece{}, false
	}
	return pieces[i], true
}

// likeliest lists the pieces that give most of some probes for their cost.
func likeliest(pieces []piece, probes mask) []piece {
	perCost := max(probes.size()/firstProbes*2, 1)
	worth := func(p piece) int { return p.agrees.and(probes).size() - perCost*p.cost }
	var best []piece
	for _, p := range pieces {
		if len(best) == branching && worth(p) <= worth(best[branching-1]) {
			continue
		}
		// One that gives no probe beyond a better one's is that one in disguise.
		adds := func(other piece) bool { return !p.agrees.and(probes).without(other.agrees).isEmpty() }
		if slices.ContainsFunc(best, func(other piece) bool { return !adds(other) && worth(other) >= worth(p) }) {
			continue
		}
		best = append(best, p)
		slices.SortStableFunc(best, func(x, y piece) int { return cmp.Compare(worth(y), worth(x)) })
		best = best[:min(len(best), branching)]
	}
	return best
}

// split finds at most so many cases that give the entries of some probes, or nil.
func (b *bank) split(atoms []atom, pieces []piece, probes mask, clauses int) cases {
	var best cases
	if whole, ok := covering(pieces, probes); ok {
		best = cases{{value: whole.term}}
	}
	if clauses == 1 || best != nil && best.cost() <= plainlyShort || !b.Spend(2*len(pieces)) {
		return best
	}
	for _, main := range likeliest(pieces, probes) {
		wrong := probes.without(main.agrees)
		// The other case may be a rare one, which is best stated first.
		if rare, ok := covering(pieces, wrong); ok && !wrong.isEmpty() {
			if c, ok := b.separate(atoms, wrong, probes.without(rare.agrees), true); ok {
				best = cheaper(best, cases{{atoms: c.atoms, value: rare.term}, {value: main.term}})
			}
		}
		c, ok := b.separate(atoms, probes.and(main.agrees), wrong, false)
		first := cases{{atoms: c.atoms, value: main.term}}
		isWorthIt := first.cost() < b.bound && (best == nil || first.cost() < best.cost())
		if !ok || !isWorthIt || c.holds.and(probes).size()*leastShare < probes.size() {
			continue
		}
		if rest := b.split(atoms, pieces, probes.without(c.holds), clauses-1); rest != nil {
			best = cheaper(best, append(first, rest...))
		}
	}
	return best
}
