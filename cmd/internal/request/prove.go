package request

import (
	"context"

	"github.com/sprague/sprague/grundy"
)

// Prove finds and proves the law of the positions of a value. With [grundy.Unknown] it is that of all
// values, or else of the losing positions. If there is none, the error is a *[grundy.UnprovedError].
func (r Request) Prove(ctx context.Context, g *Game, value int64) (*grundy.Certificate, error) {
	certificate, err := grundy.Certify(ctx, g.Game, value, r.options())
	if err != nil {
		return nil, err
	}
	r.nameMethod("all positions", grundy.Proved, "an automaton ("+certificate.Numeration+")")
	return certificate, nil
}
