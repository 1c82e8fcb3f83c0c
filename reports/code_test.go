package reports_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
)

func TestWriteCodeWritesAllOrNothing(t *testing.T) {
	g := &grundy.Game{Coordinates: []grundy.Coordinate{{Name: "n"}}}
	table := &grundy.Table{Game: g, Box: g.Box(9)}
	withLaw := func(op string) *study.Analysis {
		found := &study.Finding{Law: formula.Func{{Then: &formula.Expr{Op: op}}}}
		return &study.Analysis{Table: table, Grundy: found, Losing: found}
	}
	var out strings.Builder
	if err := reports.WriteCode(&out, &study.Analysis{Table: table}, "go"); !errors.Is(err, reports.ErrNoLaw) {
		t.Errorf("with no law: %v", err)
	}
	err := reports.WriteCode(&out, withLaw("argument"), "cobol")
	if err == nil || !strings.Contains(err.Error(), "python, cpp, go, rule") {
		t.Errorf("in an unknown language: %v", err)
	}
	err = reports.WriteCode(&out, withLaw("cube"), "go")
	if err == nil || !strings.Contains(err.Error(), `"cube" is not an operator`) {
		t.Errorf("with an unknown operator: %v", err)
	}
	if out.Len() > 0 {
		t.Errorf("the failures wrote %q", out.String())
	}
	err = reports.WriteCode(&out, withLaw("argument"), "python")
	if err != nil || !strings.Contains(out.String(), "def grundy(n: int) -> int:\n    return n\n") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
