package grundy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// This file puts a certificate into words.

// describe fills in the names and the sentences.
func (c *Certificate) describe() {
	for _, coordinate := range c.Game.Coordinates {
		c.Tracks = append(c.Tracks, coordinate.Name)
	}
	if c.Value == Unknown {
		name := "g"
		for slices.Contains(c.Tracks, name) {
			name += "g"
		}
		c.Tracks = append(c.Tracks, name)
	}
	c.Theorem = strings.Join(append(c.positionSentences(), c.statement()...), " ")
	c.Digits = weightSentences(c.law.System) + " " + c.readingSentences()
	c.Proof = strings.Join(c.proofSentences(), " ")
	for _, condition := range c.law.Conditions {
		c.Conditions = append(c.Conditions, condition.Says)
	}
}

func tuple(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func (c *Certificate) position() string { return tuple(c.Tracks[:len(c.Game.Coordinates)]) }

// positionSentences say which positions the theorem speaks of.
func (c *Certificate) positionSentences() []string {
	what := "A position is a natural number " + c.position()
	if len(c.Game.Coordinates) > 1 {
		what = "A position is a list " + c.position() + " of natural numbers"
	}
	if c.Game.Legal != nil {
		what += " that the rule allows"
	}
	var bounds []string
	for i, most := range c.law.Most {
		if most != prove.Unbounded {
			bounds = append(bounds, fmt.Sprintf("%s ≤ %d", c.Tracks[i], most))
		}
	}
	if bounds != nil {
		what += ", with " + strings.Join(bounds, " and ")
	}
	sentences := []string{what + "."}
	if c.Game.Unordered {
		sentences = append(sentences, "The heaps may come in any order.")
	}
	last := ""
	for _, coordinate := range c.Game.Coordinates {
		name := coordinate.Name
		switch coordinate.Role {
		case State:
			sentences = append(sentences, fmt.Sprintf("Play opens with %s = %d.", name, coordinate.Start))
		case Last:
			last = name
			sentences = append(sentences, "The number "+name+" is what the previous move took, or 0 at the opening.")
		case First:
			mark := fmt.Sprintf("The mark %s is 1 until the first move is made, and then 0", name)
			if last != "" {
				mark += fmt.Sprintf("; while it is 1, %s is 0", last)
			}
			sentences = append(sentences, mark+".")
		}
	}
	return sentences
}

func (c *Certificate) statement() []string {
	play := "Under normal play"
	value := "Grundy value"
	if c.Game.Misere {
		play = "Under misère play"
		value = "misère Grundy value"
	}
	read := tuple(c.Tracks)
	var holds string
	switch c.Value {
	case Unknown:
		holds = fmt.Sprintf("%s has the %s %s", c.position(), value, c.Tracks[len(c.Tracks)-1])
	case 0:
		holds = "the player to move from " + c.position() + " loses"
	default:
		holds = fmt.Sprintf("%s has the %s %d", c.position(), value, c.Value)
	}
	sentences := []string{fmt.Sprintf("%s, %s exactly if the automaton accepts %s.", play, holds, read)}
	if c.Game.Misere && c.Value != 0 {
		const meaning = "That value is 1 where there is no move, and elsewhere the mex of the options' values."
		sentences = append(sentences, meaning)
	}
	return sentences
}

func weightSentences(s numeration.System) string {
	if s.IsBase() {
		return fmt.Sprintf("Numbers are written in base %d.", s.P)
	}
	const shown = 6
	var weights []string
	for _, weight := range s.Weights[:shown] {
		weights = append(weights, fmt.Sprint(weight))
	}
	recurrence := relation.Form{}.Plus(s.P, relation.Unknown(0)).Plus(s.Q, relation.Unknown(1))
	return fmt.Sprintf("Numbers are written with the weights %s, …, where U(i+2) = %s. "+
		"They are written greedily: each digit, from 0 to %d, is as large as what is left allows.",
		strings.Join(weights, ", "), formText(recurrence, []string{"U(i+1)", "U(i)"}), s.Radix()-1)
}

func (c *Certificate) readingSentences() string {
	if len(c.Tracks) == 1 {
		return "The automaton reads the most significant digit first. Zeros in front make no difference."
	}
	return fmt.Sprintf("The automaton reads the numbers of %s side by side, a digit of each at a time, and the most "+
		"significant first. Zeros in front bring them to one length, and make no difference.", tuple(c.Tracks))
}

func (c *Certificate) proofSentences() []string {
	var sentences []string
	say := func(pieces ...string) { sentences = append(sentences, strings.Join(pieces, "")) }
	switch {
	case c.Value == Unknown:
		say("Take the automaton as a law that gives values to positions.")
	case c.law.Graph != nil:
		say("The automaton comes from one for a law of all values, by fixing the value. ",
			"The conditions are on that law.")
	case c.Value == 0:
		say("Call what the automaton accepts the losing set.")
	default:
		say("The automaton accepts the set for value ", fmt.Sprint(c.Value), ". Each smaller value has a set ",
			"with an automaton of its own, and that for value 0 is the losing set.")
	}
	if c.law.Splits() {
		say("An option of several parts has the xor of their values, and the rank must fall in each part.")
	}
	if c.Game.Misere && c.law.Graph != nil {
		say("A position without a move counts as having one option, of value 0.")
	}
	say("Let the rank of a position be ", formText(c.law.Rank, c.Tracks), ".")
	say("By the first condition below play ends, and so the theorem follows from the others by induction on the rank.")
	if doubt := c.law.Doubt(); doubt != "" {
		say("The rule has a condition that is not linear, at ", doubt, ". Each such condition was taken at its worst, ",
			"so the proof holds whichever way it goes.")
	}
	say("The counterexamples to each condition were written as a formula of addition and turned into an automaton, ",
		"which accepts nothing.")
	return sentences
}

// formText writes a form as "2·a − b + 1".
func formText(f relation.Form, names []string) string {
	var text strings.Builder
	add := func(multiple int64, name string) {
		switch {
		case text.Len() > 0 && multiple < 0:
			text.WriteString(" − ")
		case text.Len() > 0:
			text.WriteString(" + ")
		case multiple < 0:
			text.WriteString("−")
		}
		size := max(multiple, -multiple)
		switch {
		case name == "":
			fmt.Fprint(&text, size)
		case size == 1:
			text.WriteString(name)
		default:
			fmt.Fprintf(&text, "%d·%s", size, name)
		}
	}
	for u, multiple := range f.Unknowns() {
		add(multiple, names[u])
	}
	if f.Constant != 0 || text.Len() == 0 {
		add(f.Constant, "")
	}
	return text.String()
}
