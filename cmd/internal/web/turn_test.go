package web

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
)

func TestTheEngineWinsWhatCanBeWon(t *testing.T) {
	s := serve(t, "", request.Request{})
	random := rand.New(rand.NewPCG(18, 1))
	for _, q := range []turnQuestion{
		{Game: gameSpec{Rule: wythoff}, Start: "9 12"},
		{Game: gameSpec{Rule: "kayles"}, Start: "9 12 + nim 5"},
		{Game: gameSpec{Rule: "kayles", Misere: true}, Start: "11"},
		{Game: gameSpec{Rule: "nim", Misere: true}, Start: "1 1 4"},
		{Game: gameSpec{Rule: "fibonacci-nim"}, Start: "20"},
		{Game: gameSpec{Rule: "staircase-nim"}, Start: "3 1 2"},
		{Game: gameSpec{Rule: "epstein"}, Start: "11"},
	} {
		for range 3 {
			q.Moves = nil
			q.Reply = true
			turn := ask[turnResult](t, s, "turn", q).result
			for len(turn.Moves)%2 == 1 && !turn.IsOver {
				if turn.Outcome != grundy.Loss {
					t.Fatalf("%+v: the engine left %+v", q, turn)
				}
				q.Moves = append(turn.Moves, randomMove(random, turn))
				turn = ask[turnResult](t, s, "turn", q).result
			}
			isEnginesTurn := len(turn.Moves)%2 == 0
			if !turn.IsOver || isEnginesTurn != (turn.Outcome == grundy.Win) {
				t.Errorf("%+v ends with %+v", q, turn)
			}
		}
	}
}

func randomMove(random *rand.Rand, turn turnResult) move {
	var moves []move
	for i, part := range turn.Parts {
		for _, option := range part.Options {
			moves = append(moves, move{Part: i, To: option.To})
		}
	}
	return moves[random.IntN(len(moves))]
}

func TestLargeNumbersStayExact(t *testing.T) {
	s := serve(t, "", request.Request{})
	q := turnQuestion{Game: gameSpec{Rule: "nim"}, Start: "1000000000000000001 9007199254740993"}
	_, _, body := send(t, post(t.Context(), t, s, "turn", q))
	if !strings.Contains(body, `{"to":[["9007199254740993"]],"text":"9007199254740993","isBest":true}`) {
		t.Errorf("got %.500s", body)
	}
	q.Moves = []move{{Typed: "9007199254740993"}}
	if turn := ask[turnResult](t, s, "turn", q).result; turn.Outcome != grundy.Loss {
		t.Errorf("got %+v", turn.Moves)
	}
}

func TestAMoveAgainstTheRuleIsRefused(t *testing.T) {
	s := serve(t, "", request.Request{})
	for want, m := range map[string]move{
		"no move leads from (9, 12) to (8, 10)": {Typed: "8, 10"},
		"has 2 numbers":                         {Typed: "8"},
		"no part 2":                             {Part: 1, To: [][]exact{{8, 12}}},
		"no move leads":                         {To: [][]exact{{}}},
	} {
		r := try[turnResult](t, s, "turn", turnQuestion{Game: gameSpec{Rule: wythoff}, Start: "9 12", Moves: []move{m}})
		if r.fault == nil || !strings.Contains(r.fault.Text, want) {
			t.Errorf("%+v: got %+v, want %q", m, r.fault, want)
		}
	}
}
