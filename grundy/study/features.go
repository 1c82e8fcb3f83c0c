package study

import (
	"fmt"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/repeat"
)

// A feature is a simple function of the position, which may decide its entry.
type feature struct {
	text string
	x    expr
}

func features(names []string) []feature {
	n, x := names[0], arg(0)
	if len(names) == 2 {
		var all []feature
		for _, name := range []string{"xor", "+", "&", "|"} {
			all = append(all, feature{fmt.Sprintf("(%s %s %s)", n, name, names[1]), op(name, x, arg(1))})
		}
		pair, distance := n+", "+names[1], op("abs", op("-", x, arg(1)))
		return append(all, feature{"min(" + pair + ")", op("min", x, arg(1))}, feature{"max(" + pair + ")", op("max", x, arg(1))},
			feature{fmt.Sprintf("|%s − %s|", n, names[1]), distance})
	}
	all := []feature{{"popcount(" + n + ")", op("popcount", x)}, {"bitlen(" + n + ")", op("bitlen", x)}, {"(" + n + " & −" + n + ")", op("&", x, op("-", num(0), x))}}
	for base := int64(2); base <= 10; base++ {
		all = append(all,
			feature{fmt.Sprintf("valuation(%s, %d)", n, base), op("valuation", x, num(base))},
			feature{fmt.Sprintf("valuation(%s + 1, %d)", n, base), op("valuation", op("+", x, num(1)), num(base))},
			feature{fmt.Sprintf("(digit sum of %s in base %d)", n, base), op("digitsum", x, num(base))})
	}
	return all
}

// featureLaws proposes entries that are a feature, or periodic in one. The
// position 0 may be an exception.
func featureLaws(s *sample) (laws []law) {
	for _, f := range features(s.names) {
		terms, same := byFeature(s, f)
		c, ok := findCycle(terms)
		if same {
			c, ok = cycle{repeat.Arithmetic{Period: 1, Saltus: 1}, []int64{0}}, true
		}
		if !ok {
			continue
		}
		found := law{"digits", fmt.Sprintf("%s depend on %s alone.", s.subject(), f.text), c.describe(s, f.text), c.cases(f.x), 1 + len(c.terms)}
		if s.entries[0] >= 0 && found.f.Eval(0, 0) != s.entries[0] {
			found.f, found.short = append(formula.Func{s.corner(1)}, found.f...), found.short+", except at the position 0"
		}
		laws = append(laws, found)
	}
	return laws
}

// byFeature lists the entry for each value of a feature, or nothing if it has
// two. It also reports whether the entry is always the feature itself.
func byFeature(s *sample, f feature) (terms []int64, same bool) {
	value, args := formula.Func{{Then: f.x}}, make([]int64, 2)
	same = !s.outcomes && len(s.entries) > 16
	for i, entry := range s.entries {
		if args[0], args[1] = int64(i)/s.size[1], int64(i)%s.size[1]; i == 0 || entry < 0 {
			continue
		}
		x := value.Eval(args...)
		for int64(len(terms)) <= x {
			terms = append(terms, -1)
		}
		if terms[x] >= 0 && terms[x] != entry {
			return nil, false
		}
		terms[x], same = entry, same && x == entry
	}
	if len(terms) > 0 && terms[0] < 0 && value.Eval(0, 0) == 0 {
		terms[0] = s.entries[0]
	}
	return terms, same
}
