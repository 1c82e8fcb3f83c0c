package web

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
)

// A turnQuestion is about the sum that some moves leave of a start. The server keeps no game in progress.
type turnQuestion struct {
	Game gameSpec `json:"game"`
	// Start is a position or a sum, as solve takes it.
	Start string `json:"start"`
	Moves []move `json:"moves"`
	// Reply asks the engine to make the next move, if there is one.
	Reply bool `json:"reply"`
}

// A move has either To, or what the user typed for it.
type move struct {
	Part  int       `json:"part"`
	To    [][]exact `json:"to"`
	Typed string    `json:"typed,omitempty"`
	// Text is "3 → 1", in an answer.
	Text string `json:"text,omitempty"`
}

type turnResult struct {
	// Moves are those of the question in full, and then any reply.
	Moves   []move         `json:"moves"`
	Parts   []partResult   `json:"parts"`
	Outcome grundy.Outcome `json:"outcome"`
	Symbol  string         `json:"symbol"`
	Basis   grundy.Basis   `json:"basis"`
	IsOver  bool           `json:"isOver"`
	// HasAllBest says that no best move is left unmarked.
	HasAllBest bool `json:"hasAllBest"`
}

type partResult struct {
	Position []exact `json:"position"`
	Text     string  `json:"text"`
	// Name is that of its game, unless that is the one in the picture.
	Name   string `json:"name"`
	IsMain bool   `json:"isMain"`
	// Options has the best first: those that win, or keep a draw.
	Options []option `json:"options"`
	HasMore bool     `json:"hasMore"`
}

type option struct {
	To     [][]exact `json:"to"`
	Text   string    `json:"text"`
	IsBest bool      `json:"isBest"`
}

// A playerCache keeps the tables of the latest game, as the pointer asks about one position after another.
type playerCache struct {
	// turn holds a value while a question has the player.
	turn   chan struct{}
	spec   gameSpec
	player request.Player
	out    *stream // of that question
}

func newPlayerCache() *playerCache { return &playerCache{turn: make(chan struct{}, 1)} }

func (s *Server) answerTurn(ctx context.Context, out *stream, q turnQuestion) (turnResult, error) {
	cache := s.players
	select {
	case cache.turn <- struct{}{}:
		defer func() { <-cache.turn }()
	case <-ctx.Done():
		return turnResult{}, ctx.Err()
	}
	cache.out = out
	q.Game.Heaps = 0 // a game of any length is played at any
	if cache.player.Solver == nil || !reflect.DeepEqual(cache.spec, q.Game) {
		r := s.request(nil, q.Game, request.Unnamed)
		r.Begin = func() func(done, total int64) {
			return func(done, total int64) { cache.out.report(done, total) }
		}
		player, err := r.NewPlayer(request.Unnamed)
		if err != nil {
			return turnResult{}, err
		}
		cache.spec = q.Game
		cache.player = player
	}
	result, err := playTurn(ctx, cache.player, q)
	if ctx.Err() != nil { // the solver may have taken that for a limit, and would remember it
		cache.player = request.Player{}
	}
	return result, err
}

func playTurn(ctx context.Context, player request.Player, q turnQuestion) (turnResult, error) {
	sum, err := player.Start(q.Start)
	if err != nil {
		return turnResult{}, err
	}
	result := turnResult{Moves: []move{}, Parts: []partResult{}, Outcome: grundy.Loss, Symbol: "0", Basis: grundy.Computed}
	if sum[0].Game.Misere { // these are for a sum of which nothing is left
		result.Outcome, result.Symbol = grundy.Win, "1"
	}
	play := func(next grundy.Move) (err error) {
		sum, next, err = player.Play(ctx, sum, next)
		text := fmt.Sprintf("%v → %s", next.From, grundy.SumText(next.To))
		result.Moves = append(result.Moves, move{Part: next.Part, To: exactSum(next.To), Text: text})
		return err
	}
	for _, m := range q.Moves {
		next, err := m.read(sum)
		if err == nil {
			err = play(next)
		}
		if err != nil {
			return turnResult{}, err
		}
	}
	turn, err := player.Look(ctx, sum)
	if err == nil && q.Reply && !turn.IsOver() {
		reply, ok := turn.Reply()
		if !ok {
			return turnResult{}, errors.New("the engine cannot list any move from here, as there are too many")
		}
		if err = play(reply); err == nil {
			turn, err = player.Look(ctx, sum)
		}
	}
	if err == nil {
		result.take(player, sum, turn)
	}
	return result, err
}

func (m move) read(sum []grundy.Part) (next grundy.Move, err error) {
	next.Part = m.Part
	if m.Typed != "" && m.Part >= 0 && m.Part < len(sum) {
		next.To, err = request.ReadOption(sum[m.Part], m.Typed)
		return next, err
	}
	for _, numbers := range m.To {
		p := make(grundy.Position, len(numbers))
		for c, x := range numbers {
			p[c] = int64(x)
		}
		next.To = append(next.To, p)
	}
	return next, nil
}

func (r *turnResult) take(player request.Player, sum []grundy.Part, turn request.Turn) {
	r.IsOver = turn.IsOver()
	if turn.Solution == nil {
		return
	}
	r.Outcome = turn.Solution.Outcome()
	r.Symbol = turn.Solution.Symbol()
	r.Basis = turn.Solution.Basis
	r.HasAllBest = turn.Solution.Complete
	for i, part := range sum {
		own := partResult{Position: exactPosition(part.Shown()), Text: part.Shown().String(), Options: []option{}}
		own.IsMain = player.IsMain(part)
		own.HasMore = turn.HasMore[i]
		if !own.IsMain {
			own.Name = part.Game.Name
		}
		isBest := map[string]bool{}
		for _, best := range turn.Solution.Moves {
			if text := grundy.SumText(best.To); best.Part == i {
				isBest[text] = true
				own.Options = append(own.Options, option{To: exactSum(best.To), Text: text, IsBest: true})
			}
		}
		for _, to := range turn.Options[i] {
			if text := grundy.SumText(to); !isBest[text] {
				own.Options = append(own.Options, option{To: exactSum(to), Text: text})
			}
		}
		r.Parts = append(r.Parts, own)
	}
}

func exactPosition(p grundy.Position) []exact {
	numbers := make([]exact, len(p))
	for c, x := range p {
		numbers[c] = exact(x)
	}
	return numbers
}

func exactSum(sum []grundy.Position) [][]exact {
	parts := make([][]exact, len(sum))
	for i, p := range sum {
		parts[i] = exactPosition(p)
	}
	return parts
}
