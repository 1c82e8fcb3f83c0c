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
