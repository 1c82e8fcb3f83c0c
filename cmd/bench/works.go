package main

import (
	"context"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// periodSearchTo bounds our search for a period. It is beyond what any proof here needs.
const periodSearchTo = 1 << 26

// A work is one computation, which we and each rival do at the same size.
type work struct {
	name    string
	rule    string
	to      int64 // the largest heap
	content grundy.Content
	// period asks for a proof of the period. The rivals are told that it needs
	// the heaps up to to, and we have to find that out.
	period bool
	rivals []rival // none where only we reach the size
	// plain, if set, is the game of which this is a variant. We are timed on that too.
	plain string
}

// works lists the rows. The folder is where buildLoops puts the C and Python loops.
func works(folder string) []work {
	return slices.Concat(famous(folder), variants(folder), specialists())
}

func famous(folder string) []work {
	return []work{
		{
			name: "take squares, values to 2·10^6", rule: "take squares", to: 2e6,
			rivals: []rival{cLoop("C loop", folder, "squares")},
		},
		{
			name: "take squares, losing heaps to 2^26", rule: "take squares", to: 1 << 26, content: grundy.Outcomes,
			rivals: []rival{cLoop("C sieve", folder, "sieve")},
		},
		{
			name: "take primes, values to 3·10^5", rule: "take primes", to: 3e5,
			rivals: []rival{cLoop("C loop", folder, "primes")},
		},
		{name: "take primes, values to 10^7", rule: "take primes", to: 1e7},
		{
			name: "Wythoff, values to 1200²", rule: "wythoff", to: 1200,
			rivals: []rival{cLoop("C loop", folder, "wythoff")},
		},
		{name: "Wythoff, values to 4096²", rule: "wythoff", to: 4096},
		{
			name: "Euclid to 2000²", rule: "euclid", to: 2000,
			rivals: []rival{goLoop(euclid), pythonLoop(folder, "euclid")},
		},
		{
			name: "take a coprime amount to 5000", rule: "take k for k in 1..n if gcd(k, n) == 1", to: 5000,
			rivals: []rival{goLoop(coprime), pythonLoop(folder, "coprime")},
		},
		{
			name: "Mock Turtles to 1000", rule: "mock-turtles", to: 1000,
			rivals: []rival{goLoop(mockTurtles), pythonLoop(folder, "turtles")},
		},
	}
}

func variants(folder string) []work {
	const (
		wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1.."
		larger  = "position a, b; take (k, k) for k in 1..; " +
			"take (k, 0) for k in 1.. if a >= b; take (0, k) for k in 1.. if b >= a"
		nim   = "position a, b, c; take (k, 0, 0), (0, k, 0), (0, 0, k) for k in 1.."
		pass  = "; state p = 1; move (a, b, c, 0) if p == 1 and a + b + c > 0"
		chomp = "position a, b, c; require a >= b and b >= c and a >= 1; " +
			"move (t, min(b, t), min(c, t)) for t in 1..a-1; " +
			"move (a, t, min(c, t)) for t in 0..b-1; move (a, b, t) for t in 0..c-1"
	)
	hand := func(loop string) []rival { return []rival{byHand(folder, loop)} }
	return []work{
		{
			name: "Wythoff with a stop, losing to 30,000²", rule: wythoff + "; stop if a + b <= 2", to: 30_000,
			content: grundy.Outcomes, rivals: hand("terminal"), plain: wythoff,
		},
		{
			name: "Wythoff from the larger heap, values to 4096²", rule: larger, to: 4096,
			rivals: hand("larger"), plain: wythoff,
		},
		{
			name: "Nim with a pass, losing to 600³", rule: nim + pass, to: 600,
			content: grundy.Outcomes, rivals: hand("pass"), plain: nim,
		},
		{name: "Chomp, losing to 1000³", rule: chomp, to: 1000, content: grundy.Outcomes, rivals: hand("chomp")},
		{
			name: "squares with a stop, values to 10^6", rule: "take squares; stop if n < 3", to: 1e6,
			rivals: hand("squares"), plain: "take squares",
		},
		{
			name: "squares with a stop, losing to 2^24", rule: "take squares; stop if n < 3", to: 1 << 24,
			content: grundy.Outcomes, rivals: hand("sieve"), plain: "take squares",
		},
		{
			name: "primes with a guard, values to 3·10^5", rule: "take primes if n % 7 != 0", to: 3e5,
			rivals: hand("primes"), plain: "take primes",
		},
		{
			name: "0.6 with a stop to 2^16", rule: "octal 0.6; stop if n == 5", to: 1 << 16,
			rivals: hand("officers"), plain: "0.6",
		},
		{name: "divisors to 5·10^5", rule: "take divisors(n) except n; take 3", to: 5e5, rivals: hand("divisors")},
		{
			name: "Wythoff with (k, 2k) and (2k, k), losing to (10^7)²", to: 1e7, content: grundy.Outcomes,
			rule: wythoff + "; take (k, 2*k), (2*k, k) for k in 1..",
		},
	}
}

func specialists() []work {
	return []work{
		{name: "0.6 to 2^20", rule: "0.6", to: 1 << 20, rivals: []rival{ogs("0.6", "rc")}},
		{name: "0.007 to 10^5", rule: "0.007", to: 1e5, rivals: []rival{ogs("0.007", "naive")}},
		{name: "Grundy's game below 2^20", rule: "grundys-game", to: 1<<20 - 1, rivals: []rival{octalGames("grundy")}},
		{name: "0.454 to 2·10^7", rule: "0.454", to: 2e7, rivals: []rival{ogs("0.454", "rc")}},
		periodOf("0.16", 509_621),
		periodOf("0.56", 653_569),
		periodOf("0.354", 20_126_194),
		periodOf("0.376", 4_536_506),
	}
}

func periodOf(code string, proofNeeds int64) work {
	return work{name: "period of " + code, rule: code, to: proofNeeds, period: true, rivals: []rival{ogs(code, "rc")}}
}

// compute is our side of the work, from the rule's text to the table.
func (w work) compute() (*grundy.Table, error) {
	rule, err := rules.Load(w.rule)
	if err != nil {
		return nil, err
	}
	g, err := rule.Game(rules.Settings{})
	if err != nil {
		return nil, err
	}
	if !w.period {
		return grundy.Tabulate(context.Background(), g.Game, g.Box(w.to), w.content, grundy.Options{})
	}
	found, err := grundy.FindPeriod(context.Background(), g.Game, g.Box(periodSearchTo), w.content, grundy.Options{})
	if err != nil {
		return nil, err
	}
	if found.Basis != grundy.Proved {
		return nil, errors.New("no period was proved")
	}
	return found.Table, nil
}
