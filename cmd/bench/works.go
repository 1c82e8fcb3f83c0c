package main

import (
	"context"
	"errors"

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
}

// works lists the rows. The folder is where buildLoops puts the C and Python loops.
func works(folder string) []work {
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
		{name: "0.6 to 2^20", rule: "0.6", to: 1 << 20, rivals: []rival{ogs("0.6", "rc")}},
		{name: "0.007 to 10^5", rule: "0.007", to: 1e5, rivals: []rival{ogs("0.007", "naive")}},
		{name: "Grundy's game below 2^20", rule: "grundys-game", to: 1<<20 - 1, rivals: []rival{octalGames("grundy")}},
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
