package ruletest

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// A Family is a game that a kernel fits, from which Variant makes others.
type Family struct {
	// Heaps has the names of the heaps.
	Heaps []string
	// Lines has a pattern for each line of moves, as Choose takes it. A line ends
	// with ? where a guard may follow.
	Lines []string
	// To is a heap up to which the reference engine is quick.
	To int64
}

// Families has games of every shape, and moves that are nearly linear.
func Families() []Family {
	one := func(to int64, lines ...string) Family { return Family{Heaps: []string{"a"}, Lines: lines, To: to} }
	two := func(to int64, lines ...string) Family { return Family{Heaps: []string{"a", "b"}, Lines: lines, To: to} }
	three := func(lines ...string) Family { return Family{Heaps: []string{"a", "b", "c"}, Lines: lines, To: 9} }
	return []Family{
		one(300, "take {«1-3», «4-9», «10-70»}?", "take «1-9»?"),
		one(700, "take squares?", "«take «2-5»¦move a / «2-3» if a > 0¦take k * k * k for k in 1..»?"),
		one(1500, "take «primes¦k for k in 1.. if popcount(k) % 2 == 1¦2 * k - 1 for k in 1.. if k not in squares»?"),
		one(1500, "take primes?", "take «1¦4, 6¦squares¦2..9»?"),
		one(200, "take «1-6»..«¦«7-80»¦a / «2-4»¦isqrt(a)»?"),
		one(200, "move t for t in «0¦a / 4¦max(0, a - 9)»..«a / 2 - 1¦2 * a / 3 - 1¦a - «1-5»»?", "take «1-3»?"),
		one(200, "take «2-5» * k + «0-3» for k in «0-1»..?", "take k for k in 1..«9-40» if k % «2-4» != «0-1»?"),
		one(200, "move max(0, a - s) for s in {«1-3», «4-6», «7-9»} if a > 0?"),
		one(300, "octal «0¦0¦4».«0-7»«0-7»«1-7»", "take «1-9»?"),
		one(300,
			"split «k, a - k for k in 1..a - 1¦k, a - k - 1 for k in 1..a - 2¦k, a - k - 2 for k in 0..a - 2»?",
			"take «1-4»?"),
		one(70,
			"«¦first take 1..a - «1-2»¦first take 1..a / 2»",
			"take 1..«2 * last¦3 * last / 2¦last + «0-3»¦last * last»?"),
		one(70,
			"«¦first take 1..a - 1»",
			"take 1..«2 * last + 1¦max(2, last)¦9 - last»?",
			"take 1..«last¦2¦last + a / 9»?"),
		two(40, "take (k, 0), (0, k) for k in 1..?", "take («1-2» * k, «1-3» * k) for k in 1..?"),
		two(70, "take (k, 0) for k in 1..«¦«3-9»¦b¦a / 2»?", "take (0, k) for k in 1..«¦a»?", "take («1-3», «0-3»)?"),
		two(30,
			"take (i, j) for i in 0..a for j in 0..b if «abs(i - j) <= «0-3»¦i + j <= «2-9»¦i <= 2 * j and j <= 2 * i»?"),
		two(30, "take (k, -k) for k in 1..?", "take (0, k) for k in 1..«¦«1-9»»?"),
		two(30, "take («2-3» * k, -k), (-k, «2-3» * k) for k in 1..«¦«1-5»»?"),
		two(40, "move (t, min(b, t)) for t in 0..a - 1?", "move (a, t) for t in «0¦b / 2¦max(0, b - a)»..b - 1?"),
		two(40, "move (a, b + t) for t in 1..min(«b * b¦«1-4»¦b + 1», a - b)?"),
		two(70,
			"take (k, 0), (0, k) for k in «squares¦primes¦1.. if k not in squares»?",
			"take (k, k) for k in «1..¦primes»?"),
		two(30, "take (k * b, 0) for k in 1..«3¦a»?", "move («b, a / 2¦a / 2, b / 2¦a - 1, 0») if a > 0 and b <= a?"),
		three("take (k, 0, 0), (0, k, 0), (0, 0, k) for k in 1..?", "take (k, «k¦0», k) for k in 1..«¦2»?"),
		three(
			"move (t, min(b, t), min(c, t)) for t in 0..a - 1?",
			"move (a, t, min(c, t)) for t in 0..b - 1?",
			"take (0, 0, 1)?"),
	}
}

// Variant adds to a game of the family some of these: guards, stops, requires, a state, and unordered heaps.
func (f Family) Variant(random *rand.Rand) string {
	sometimes := func() bool { return random.IntN(3) == 0 }
	heaps := strings.Join(f.Heaps, ", ")
	lines := []string{"position " + heaps}
	if len(f.Heaps) > 1 && random.IntN(5) == 0 {
		lines[0] += " unordered"
	}
	hasState := sometimes() && !regexp.MustCompile("octal|split|first").MatchString(f.Lines[0])
	if hasState {
		lines = append(lines, "state s = «0-2»")
	}
	for _, line := range f.Lines {
		line, mayBeGuarded := strings.CutSuffix(line, "?")
		if mayBeGuarded && sometimes() {
			line += " if " + f.condition(random, hasState)
		}
		lines = append(lines, line)
	}
	if hasState {
		lines = append(lines, f.stateMove(random))
	}
	for sometimes() {
		lines = append(lines, "stop if "+f.condition(random, hasState)+"«¦ and a < «3-30»»")
	}
	if sometimes() {
		lines = append(lines, "require «a > 9 or ¦a < 3 or ¦»"+f.condition(random, hasState))
	}
	return Choose(random, strings.Join(lines, "\n"))
}

// stateMove is a pass, or a move that changes the state s and takes from the first heap.
func (f Family) stateMove(random *rand.Rand) string {
	rest := strings.Join(append(f.Heaps[1:len(f.Heaps):len(f.Heaps)], ""), ", ")
	return pick(random, []string{
		"move (a, " + rest + "s - 1) if s > 0«¦ and a > 0»",
		"move (a - k, " + rest + "0) for k in «squares¦primes» upto a if s == 1",
		"move (a - «1-3», " + rest + "«(s + 1) % 3¦2 - s¦a % 2»)",
		"move (a - k, " + rest + "«0¦k % 2¦2 - s») for k in «1..a¦1..3¦squares upto a¦primes upto a» if s != 1",
	})
}

// condition is linear, periodic or neither.
func (f Family) condition(random *rand.Rand, hasState bool) string {
	forms := []string{
		"X «<¦<=¦>¦>=¦==¦!=» «0-12»",
		"X «+¦-» «¦2 * »X «<¦>¦!=» «0-20»",
		"X «>=¦<=¦!=» X«¦ / 2»",
		"«X¦(X + X)» % «2-7» «==¦!=¦!=¦<» «0-1»",
		"X «¦not »in «{1, 5, 70}¦squares¦primes¦4..«5-90»»",
		"«min¦max»(X, «X¦9») «<¦>» «1-12»",
		"«gcd(X, 6) == 1¦(X & 3) != 2¦popcount(X) != 2¦X * X > 30»",
		"(X < «2-40» «or¦and» X % 3 != «0-2»)",
	}
	if hasState {
		forms = append(forms, "s «==¦!=» «0-2»", "X % 3 != s")
	}
	heap := func(string) string { return pick(random, f.Heaps) }
	return regexp.MustCompile("X").ReplaceAllStringFunc(pick(random, forms), heap)
}
