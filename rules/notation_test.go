package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// eachWayToWrite gives what a code loads as: bare, and in an octal line, from a path or not.
func eachWayToWrite(code string, visit func(*rules.Rule, error)) {
	for _, text := range []string{code, "octal " + code, "OCTAL: " + code + " # a comment", "octal " + code + " ;"} {
		visit(rules.Load(text))
		visit(rules.LoadText(text))
	}
}

func TestSpellingsOfACodeAreOneGame(t *testing.T) {
	for plain, spellings := range map[string][]string{
		"0.137":    {"·137", "0·137", "•137", "⋅137", ".137", "０．１３７", "·𝟏𝟑𝟕", `\cdot137`},
		"4.3":      {"4·3"},
		"C.3F":     {"c.3f", "c·3F"},
		"0.3(3)":   {"0.3[3]", "0.33\u0305", "0.33\u0304", "·33\u0307", `0.3\overline{3}`, "0.3【3】"},
		"0.1(307)": {"0.1[307]", "0.13\u03050\u03057\u0305", "·13\u030707\u0307"},
		"0.(F)":    {"0.[f]", "0.Ḟ"},
	} {
		want := must(must(rules.Load(plain))(t).Game(rules.Settings{}))(t).ID()
		for _, spelling := range spellings {
			eachWayToWrite(spelling, func(rule *rules.Rule, err error) {
				if err != nil {
					t.Errorf("%s: %v", spelling, err)
					return
				}
				if got := must(rule.Game(rules.Settings{}))(t).ID(); got != want {
					t.Errorf("%s is %s, want %s", spelling, got, want)
				}
			})
		}
	}
}

func TestCodeThatIsNotReadNamesWhatToWrite(t *testing.T) {
	for code, want := range map[string]string{
		"0.333...":   "as in 0.(3)",
		"0.333 ...":  "as in 0.(3)",
		"·1373737…":  "as in .1(37)",
		"0.3003⋯":    "as in 0.300(3)",
		"0,137":      "write 0.137",
		"O.137":      "write 0.137",
		"4!.0":       "'split i, n-i for i in 1..n-1 if 2*i != n'",
		"{2+}=.0":    "as a split line",
		"*.0":        "as a split line",
		"0.3G":       "0 to 9 and A to F",
		"0.3\u03057": "come last, in brackets",
		"0.3[3]7":    "0.3(7)",
		"0.3 (7)":    "no space",
		"40.3":       "one digit before the point",
	} {
		eachWayToWrite(code, func(_ *rules.Rule, err error) {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s: got %v, want %q", code, err, want)
			}
		})
	}
}

func TestRuleThatIsOfferedForAConstrainedCodeHasItsMoves(t *testing.T) {
	// These are the options of a heap of 7.
	for code, want := range map[string][]string{
		"4!.0":   {"1+6", "2+5", "3+4", "4+3", "5+2", "6+1"},
		"0.6!":   {"1+5", "2+4", "4+2", "5+1", "6"},
		".307=":  {"2+2", "4", "6"},
		"4=.03!": {"5"},
	} {
		_, err := rules.Load(code)
		quoted := strings.Split(fmt.Sprint(err), "'")
		if len(quoted) != 3 {
			t.Fatalf("%s: got %v, want a rule", code, err)
		}
		game := must(must(rules.Load(quoted[1]))(t).Game(rules.Settings{}))(t)
		if got := must(ruletest.List(game.Moves, 7))(t); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", quoted[1], got, want)
		}
	}
}

func TestOnlyAMisspellingIsCorrected(t *testing.T) {
	for name, want := range map[string]string{
		"dawson-kayles":   "did you mean dawsons-kayles?",
		"Dawson's Kayles": "did you mean dawsons-kayles?",
		"dawsons_chess":   "did you mean dawsons-chess?",
		"fibonaci-nim":    "did you mean fibonacci-nim?",
		"dawson":          "catalog, which has dawsons-chess, dawsons-kayles",
		"grundy":          "catalog, which has grundys-game",
		"wythoffs-game":   "stopped-wythoff, wide-wythoff, wythoff",
		"powers-of-ten":   "catalog, which has powers-of-two",
		"subtract-a-cube": "catalog, which has subtract-a-square",
		"dawsons-nim":     "catalog, which has dawsons-chess, dawsons-kayles",
		"poker-nim":       "sprague list shows the catalog",
	} {
		for _, load := range []func(string) (*rules.Rule, error){rules.Load, rules.LoadText} {
			if _, err := load(name); !strings.HasSuffix(fmt.Sprint(err), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	}
}
