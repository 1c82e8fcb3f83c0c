package quotient

import (
	"slices"
)

// A Word has the exponent of each generator.
type Word []int32

// A Relation says that two words are of one class. The left is the later in the order of positions.
type Relation struct{ Left, Right Word }

// A Presentation describes a monoid by generators and relations.
type Presentation struct {
	// Generators has the class of each. None is a product of the others.
	Generators []Class
	Relations  []Relation
	// Words has the least word for each class, and Order lists the classes by their words.
	Words []Word
	Order []Class
}

// mostRewrites bounds the search by which a relation is seen to follow from the others.
const mostRewrites = 200

// Present takes the generators from among the heaps, the earliest first.
func (b *Builder) Present() Presentation {
	p := Presentation{Generators: b.generators(), Words: make([]Word, b.Order()), Order: []Class{Identity}}
	p.Words[Identity] = make(Word, len(p.Generators))
	for i, generator := range p.Generators {
		for next := 0; next < len(p.Order); next++ {
			from := p.Order[next]
			word := slices.Clone(p.Words[from])
			word[i]++
			switch class := b.Times(from, generator); {
			case p.Words[class] == nil:
				p.Words[class] = word
				p.Order = append(p.Order, class)
			case !slices.ContainsFunc(p.Relations, func(r Relation) bool { return divides(r.Left, word) }):
				p.Relations = append(p.Relations, Relation{Left: word, Right: p.Words[class]})
			}
		}
	}
	p.dropConsequences()
	return p
}

func (b *Builder) generators() []Class {
	var generators []Class
	for _, class := range b.classes {
		if !slices.Contains(generators, class) && !b.generates(generators, class) {
			generators = append(generators, class)
		}
	}
	for i := len(generators) - 1; i >= 0; i-- {
		if others := slices.Concat(generators[:i], generators[i+1:]); b.generates(others, generators[i]) {
			generators = others
		}
	}
	return generators
}

func (m *Monoid) generates(generators []Class, wanted Class) bool {
	isReached := make([]bool, m.Order())
	isReached[Identity] = true
	reached := []Class{Identity}
	for _, generator := range generators {
		for i := 0; i < len(reached); i++ {
			if next := m.Times(reached[i], generator); !isReached[next] {
				isReached[next] = true
				reached = append(reached, next)
			}
		}
	}
	return isReached[wanted]
}

func divides(a, b Word) bool {
	for i, exponent := range a {
		if exponent > b[i] {
			return false
		}
	}
	return true
}

// dropConsequences leaves out the relations that a short search derives from the others.
func (p *Presentation) dropConsequences() {
	const mostCompared = 400 // the search takes time in the square of this
	for i := len(p.Relations) - 1; i >= 0 && len(p.Relations) <= mostCompared; i-- {
		if others := slices.Concat(p.Relations[:i], p.Relations[i+1:]); isJoined(p.Relations[i], others, mostRewrites) {
			p.Relations = others
		}
	}
}

// isJoined rewrites the left side by the other relations, both ways, to see whether the right is among the first words.
func isJoined(r Relation, others []Relation, mostWords int) bool {
	words := []Word{r.Left}
	isMet := map[string]bool{string(r.Left): true} // an exponent is a small number, and so a character
	for next := 0; next < len(words) && len(words) < mostWords && !isMet[string(r.Right)]; next++ {
		for _, other := range others {
			for _, way := range []Relation{other, {Left: other.Right, Right: other.Left}} {
				if !divides(way.Left, words[next]) {
					continue
				}
				word := slices.Clone(words[next])
				for i := range word {
					word[i] += way.Right[i] - way.Left[i]
				}
				if !isMet[string(word)] {
					isMet[string(word)] = true
					words = append(words, word)
				}
			}
		}
	}
	return isMet[string(r.Right)]
}
