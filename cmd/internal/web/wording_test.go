package web

import (
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
)

func TestMessagesNameThePagesOwnControls(t *testing.T) {
	s := serve(t, "", request.Request{})
	for rule, want := range map[string]string{"def moves(p):": "switch that on", "move n if n == 3": "switch on Loopy"} {
		r := try[tableResult](t, s, "table", tableQuestion{gameQuestion: about(rule, "n=0..5")})
		if r.fault == nil || !strings.Contains(r.fault.Text, want) {
			t.Errorf("%s: got %+v, want %q", rule, r.fault, want)
		}
	}
	if got := ask[proofResult](t, s, "prove", about("take 1\ntake n * n / 99")).result.Reason; !strings.HasPrefix(got, "line 2, ") {
		t.Errorf("got %q", got)
	}
}
