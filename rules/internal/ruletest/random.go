package ruletest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Choose fills in a pattern: «1-9» stands for a number of that range, and «a¦b» for one of the choices.
func Choose(random *rand.Rand, pattern string) string {
	hole := regexp.MustCompile(`«[^«»]*»`)
	for hole.MatchString(pattern) {
		pattern = hole.ReplaceAllStringFunc(pattern, func(text string) string {
			var lo, hi int
			if _, err := fmt.Sscanf(text, "«%d-%d»", &lo, &hi); err == nil {
				return strconv.Itoa(lo + random.IntN(hi-lo+1))
			}
			return pick(random, strings.Split(strings.Trim(text, "«»"), "¦"))
		})
	}
	return pattern
}

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

// MovePatterns has rules for every way of listing moves. See [Rule] for E and K.
func MovePatterns() []string {
	return []string{
		"take 0 + E, 1 + E % 7; take 2 if E",
		"move n - 1 - E % 9; stop if E == 1",
		"take k + E % 3 for k in {1, 4, 6} if K; require n % 7 != 3",
		"take k * (1 + E % 3) + E % 2 for k in E % 3..E % 20",
		"take k * (E % 5 - 2) + E % 9 for k in -4..E % 20",
		"move k for k in E % 30 - 5..n - 1",
		"take 1..6, n / 2 except 2, 0 + E",
		"take E % 5 - 2..n except «{3, 5}¦2..E % 9¦squares»",
		"take k for k in 1..n if K",
		"take 0 + K for k in -3..n if K if K",
		"take k * k for k in 1.. if K; take n / 2",
		"move n - k for k in primes if K; move n / 3 if n > 0",
		"take k except 3, n / 2 for k in 1..40 if K",
		"split k, K % n for k in 0..n - 1 if K",
		"split k, n - 1 - k - E % 3 for k in -2..n; split {n / 3 for i in 1..E % 4} if n > 0",
		"octal 0.«0-7»«0-7»«¦(4)¦(31)»; take 1 + E % 5",
		"first take 1..n - 1; take k for k in 1..last + 9 if K",
		"first move n / 2, n / 3 if n > 0; take 1..E % 6",
		"position n, b; take (k * (1 + E % 3), -k * (E % 2)), (0, k * n) for k in 1..; stop if n == 0 or E == 2",
		"position n, b; take (E % 3, E % 2), (1, -1); stop if E == 1",
		"position n, b; take (k, K % 2), (0, k) for k in 0..20 if K",
		"position n, b; take (k, k * (E % 2)) for k in 0..E % 9",
		"position n, b unordered; take (k, 0) for k in 1.. if K",
		"state b = 0; move (n - 1 - E % 4, 1 - b); take k + 1 for k in 0..E % 3",
	}
}

// Rule fills in a pattern as Choose does, and writes a random expression of the
// position for each E, and one of the variable k too for each K. Some overflow or
// divide by zero.
func Rule(random *rand.Rand, pattern string) string {
	const lets = "; let f(x, y) = x * x - y + c; let c = n % 5; let deep(x) = x <= 0 ? 1 : 2 * deep(x - 1)"
	names := []string{"n"}
	if strings.Contains(pattern, " b") {
		names = append(names, "b")
	}
	fill := func(hole string) string {
		if hole == "K" {
			return expression(random, slices.Concat(names, []string{"k", "k"}), 3)
		}
		return expression(random, names, 2)
	}
	return regexp.MustCompile("[EK]").ReplaceAllStringFunc(Choose(random, pattern), fill) + lets
}

func expression(random *rand.Rand, names []string, depth int) string {
	if depth == 0 || random.IntN(6) == 0 {
		literals := []string{"0", "1", "2", "3", "8", "-5", "2**40", "2**62"}
		return pick(random, slices.Concat(literals, names, names))
	}
	form := pick(random, []string{
		"@ + @", "@ - @", "@ * @", "@ / @", "@ % @", "@ / 4", "@ % 3", "@ ** 2", "-@", "abs(@)",
		"@ & @", "@ xor @", "(@ | @) + 0", "@ >> 1", "@ << @ % 70",
		"min(@, @)", "max(@, @, @)", "gcd(@, @)", "gcd(@, n)", "pick(@ % 2, @, @)",
		"isqrt(@)", "popcount(@)", "bitlen(@)", "digitsum(@)", "valuation(@, 2)", "ceildiv(@, @)",
		"f(@, @)", "deep(@ % 5)", "c", "size(digits(n))", "sum(1..@ % 9)", "nimsum({@ + 0, 3})",
		"@ < @", "@ <= @ < @", "@ == @", "@ != @", "@ >= @", "@ > @", "@ and @", "@ or @", "not @", "@ ? @ : @",
		"@ in primes", "@ not in {1, 5, 9}", "@ in 2..n", "@ in squares", "(@, @) != (1, 2)",
		"@ % 99 in {j * j + n for j in 1..}",
	})
	pieces := strings.Split(form, "@")
	for i := range pieces[1:] {
		pieces[i] += expression(random, names, depth-1)
	}
	return "(" + strings.Join(pieces, "") + ")"
}
