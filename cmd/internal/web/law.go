package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

// firstLookShare is the part of the steps that goes to a first look for a law, which shows while the full search runs.
const firstLookShare = 25

type analysisQuestion struct {
	gameQuestion
	IsFirstLook bool `json:"isFirstLook"`
}

type analysisResult struct {
	Findings []finding `json:"findings"`
	// Scope is the box that the plain facts are about.
	Scope string      `json:"scope"`
	Lines []foundLine `json:"lines"`
	// Period is that of the values of one heap, or 0.
	Period exact `json:"period"`
}

type finding struct {
	Kind      string       `json:"kind"`
	Text      string       `json:"text"`
	Proof     string       `json:"proof"`
	Formula   string       `json:"formula"`
	Basis     grundy.Basis `json:"basis"`
	CheckedTo exact        `json:"checkedTo"`
}

type foundLine struct {
	Slope    float64 `json:"slope"`
	Equation string  `json:"equation"`
	IsProved bool    `json:"isProved"`
}

func (s *Server) answerAnalysis(ctx context.Context, out *stream, q analysisQuestion) (analysisResult, error) {
	r, g, err := s.game(out, q.gameQuestion)
	if err != nil {
		return analysisResult{}, err
	}
	if q.IsFirstLook {
		r.Steps = max(cmp.Or(r.Steps, grundy.DefaultSteps)/firstLookShare, 1)
	}
	a, err := r.Analyze(ctx, g, request.AnalysisQuestion{})
	if err != nil {
		return analysisResult{}, err
	}
	result := analysisResult{Findings: []finding{}, Lines: []foundLine{}, Scope: a.Table.Box.String()}
	result.Period = exact(a.Period.Length)
	for _, found := range a.Findings {
		own := finding{Kind: found.Kind, Formula: found.Formula, Basis: found.Basis, CheckedTo: exact(found.CheckedTo)}
		own.Text, own.Proof, _ = strings.Cut(forThePage(found.Text), " Proof: ")
		result.Findings = append(result.Findings, own)
	}
	free := a.Table.Box.Free()
	for _, line := range a.Lines {
		equation := line.Equation(a.Table.Box[free[0]].Name, a.Table.Box[free[1]].Name)
		result.Lines = append(result.Lines, foundLine{Slope: line.Slope, Equation: equation, IsProved: line.Proved})
	}
	return result, nil
}

// A proofResult has only a Reason if nothing was proved.
type proofResult struct {
	Reason     string   `json:"reason"`
	States     int      `json:"states"`
	Theorem    string   `json:"theorem"`
	Digits     string   `json:"digits"`
	Proof      string   `json:"proof"`
	Conditions []string `json:"conditions"`
}

func (s *Server) answerProof(ctx context.Context, out *stream, q gameQuestion) (proofResult, error) {
	r, g, err := s.game(out, q)
	if err != nil {
		return proofResult{}, err
	}
	c, err := r.Prove(ctx, g, grundy.Unknown)
	if unproved, ok := errors.AsType[*grundy.UnprovedError](err); ok {
		return proofResult{Reason: forThePage(unproved.Reason)}, nil
	}
	if err != nil {
		return proofResult{}, err
	}
	return proofResult{States: c.States, Theorem: c.Theorem, Digits: c.Digits, Proof: c.Proof, Conditions: c.Conditions}, nil
}

type wordsQuestion struct {
	gameQuestion
	// Command is period, check or quotient.
	Command string `json:"command"`
}

// A wordsResult is what a command prints.
type wordsResult struct {
	Text string `json:"text"`
	// Period is the one that the text names, or 0.
	Period exact `json:"period"`
}

// panelWidth is the characters that fit across the page's column.
const panelWidth = 48

func (s *Server) answerInWords(ctx context.Context, out *stream, q wordsQuestion) (wordsResult, error) {
	r, g, err := s.game(out, q.gameQuestion)
	if err != nil {
		return wordsResult{}, err
	}
	var text strings.Builder
	var length int64
	switch q.Command {
	case "period":
		var period grundy.Period
		if period, err = r.Period(ctx, g, false); err == nil {
			length = period.Length
			err = reports.WritePeriod(&text, period, reports.Text)
		}
	case "check":
		var verdict grundy.Verdict
		if verdict, err = r.Check(ctx, g); err == nil {
			err = reports.WriteVerdict(&text, g.Game, verdict, reports.Text)
		}
	case "quotient":
		var quotient *grundy.Quotient
		if quotient, err = r.Quotient(ctx, g); err == nil {
			length = quotient.Period
			err = reports.WriteQuotient(&text, quotient, reports.Text, panelWidth)
		}
	default:
		err = fmt.Errorf("there is no command %q here", q.Command)
	}
	return wordsResult{Text: forThePage(text.String()), Period: exact(length)}, err
}
