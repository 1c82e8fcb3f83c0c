package web

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
)

// symbols reads a table as the page does, with a dot for a position outside the game.
func symbols(r reply[tableResult]) string {
	var words []string
	for cell := range slices.Chunk(r.payload, cellBytes) {
		switch entry := int(int32(binary.LittleEndian.Uint32(cell))); {
		case entry == outside:
			words = append(words, ".")
		case entry < outside:
			words = append(words, r.result.Others[outside-1-entry].Symbol)
		default:
			words = append(words, strconv.Itoa(entry))
		}
	}
	return strings.Join(words, " ")
}

func TestTables(t *testing.T) {
	s := serve(t, "", request.Request{})
	for _, test := range []struct {
		question tableQuestion
		want     string
	}{
		{tableQuestion{gameQuestion: about(wythoff, "a=1..2", "b=0..3")}, "1 2 0 4 2 0 1 5"},
		{tableQuestion{gameQuestion: about(wythoff, "a=1..2", "b=0..3"), Losing: true}, "1 1 0 1 1 0 1 1"},
		{tableQuestion{gameQuestion: about("take 2; require n % 2 == 0", "n=0..4")}, "0 . 1 . 0"},
		{tableQuestion{gameQuestion: about("play loopy; move n if n == 1; take 2", "n=0..2")}, "0 ∞() 1"},
		{tableQuestion{gameQuestion: about("nim", "n=9007199254740992..9007199254740993")}, "9007199254740992 9007199254740993"},
	} {
		if got := symbols(ask[tableResult](t, s, "table", test.question)); got != test.want {
			t.Errorf("%+v: got %s, want %s", test.question, got, test.want)
		}
	}
}

// climb is decided only by following play far up, which a first look at these steps does not do.
const (
	climb      = "play loopy; stop if n == 20000; move n + 1"
	climbSteps = 40_000_000
)

func TestAFirstLookSaysIfItHasGaps(t *testing.T) {
	s := serve(t, "", request.Request{Steps: climbSteps})
	for _, test := range []struct {
		rule, first, full string
		isRough           bool
	}{
		{rule: climb, first: "? ? ?", full: "0 1 0", isRough: true},
		{rule: "play loopy; move n if n == 1; take 2", first: "0 ∞() 1", full: "0 ∞() 1"},
		{rule: "take 1", first: "0 1 0", full: "0 1 0"},
		// The moves alone take more steps than a first look has.
		{rule: "play loopy; move k * k % (n + 1) for k in 1..300000 if n > 1", first: "0 0 1", full: "0 0 1"},
	} {
		question := about(test.rule, "n=0..2")
		first := ask[tableResult](t, s, "table", tableQuestion{gameQuestion: question, IsFirstLook: true})
		if symbols(first) != test.first || first.result.IsRough != test.isRough {
			t.Errorf("%s: the first look is %s, rough %t", test.rule, symbols(first), first.result.IsRough)
		}
		full := ask[tableResult](t, s, "table", tableQuestion{gameQuestion: question})
		if symbols(full) != test.full || full.result.IsRough {
			t.Errorf("%s: the table is %s, rough %t", test.rule, symbols(full), full.result.IsRough)
		}
	}
}
