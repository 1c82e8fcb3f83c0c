package web

import (
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
)

func TestTheExampleHasLinesAndAProof(t *testing.T) {
	s := serve(t, "", request.Request{})
	question := gameQuestion{Game: ask[opening](t, s, "opening", nothing{}).result.Game}
	a := ask[analysisResult](t, s, "analyze", analysisQuestion{gameQuestion: question, IsFirstLook: true}).result
	if len(a.Lines) != 2 || !a.Lines[0].IsProved || a.Findings[0].Basis != grundy.Proved || a.Findings[0].Proof == "" {
		t.Errorf("got %+v", a)
	}
	if proof := ask[proofResult](t, s, "prove", question).result; proof.States == 0 || proof.Reason != "" {
		t.Errorf("got %+v", proof)
	}
}

func TestAGameWithNoLaw(t *testing.T) {
	s := serve(t, "", request.Request{})
	question := about("take squares")
	a := ask[analysisResult](t, s, "analyze", analysisQuestion{gameQuestion: question, IsFirstLook: true}).result
	if text := a.Findings[0].Text; !strings.HasPrefix(text, "No exact law") || strings.Contains(text, "--") {
		t.Errorf("got %q", text)
	}
	if proof := ask[proofResult](t, s, "prove", question).result; proof.Reason == "" || proof.Theorem != "" {
		t.Errorf("got %+v", proof)
	}
}

func TestCommandsInWords(t *testing.T) {
	s := serve(t, "", request.Request{})
	for _, test := range []struct {
		command, rule, want string
		period              exact
	}{
		{"period", "kayles", "Period 12", 12},
		{"check", "take 1, 2; claim grundy(n) = n % 4", "n = 3", 0},
		{"quotient", "kayles", "40", 12},
	} {
		got := ask[wordsResult](t, s, "say", wordsQuestion{gameQuestion: about(test.rule), Command: test.command}).result
		if !strings.Contains(got.Text, test.want) || got.Period != test.period {
			t.Errorf("%s: got %+v", test.command, got)
		}
	}
}
