package rules_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func TestLoadTakesEachWayToNameARule(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("nim", []byte("take 7"), 0o644), os.Mkdir("kayles", 0o755)); err != nil {
		t.Fatal(err)
	}
	kayles := must(rules.Lookup("kayles"))(t).Text()
	for argument, want := range map[string]string{
		"nim":             "take 7", // a file wins over the catalog
		"kayles":          kayles,   // and a folder does not
		" Kayles ":        kayles,
		"0.77":            "octal 0.77",
		"０.０７":            "octal 0.07",
		"octal 0.F":       "octal 0.F",
		"take n/2":        "take n/2",
		"take:1..n":       "take:1..n",
		"#a/b\ntake 1":    "#a/b\ntake 1",
		"take 1; # a.txt": "take 1; # a.txt",
	} {
		rule, err := rules.Load(argument)
		if err != nil {
			t.Errorf("%q: %v", argument, err)
			continue
		}
		if rule.Text() != want {
			t.Errorf("%q loads %q, want %q", argument, rule.Text(), want)
		}
	}
}

func TestLoadSaysWhatWasMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	for argument, want := range map[string]string{
		".":            "is a folder",
		"my game.rule": "cannot read my game.rule",
		"octal.rule":   "cannot read octal.rule",
		"take/this":    "cannot read take/this",
		"my games/one": "cannot read my games/one",
		"1,3,4":        "write 'take 1,3,4'",
		"1..n":         "write 'take 1..n'",
		"wythof":       "did you mean wythoff?",
		"take-k-time":  "did you mean take-k-times?",
		"zzzzzzzz":     "sprague list",
		"tkae 1, n/2":  "did you mean take?",
		"":             "no move",
	} {
		_, err := rules.Load(argument)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", argument, err, want)
		}
	}
}

func TestEveryNameOfTheCatalogIsFound(t *testing.T) {
	names := rules.Catalog()
	if !slices.IsSorted(names) || !slices.Contains(names, "nim") || !slices.Contains(names, "chomp") {
		t.Errorf("the catalog is %v", names)
	}
	for _, name := range names {
		if _, err := rules.Lookup(name); err != nil {
			t.Error(err)
		}
	}
}

func TestReadRefusesALongRuleInsteadOfCuttingIt(t *testing.T) {
	_, err := rules.Read("long", strings.NewReader("take 1 #"+strings.Repeat("-", 2<<20)))
	if _, ok := errors.AsType[*grundy.LimitError](err); !ok {
		t.Errorf("got %v, want a limit", err)
	}
}
