package request

import "testing"

func TestWarningsOfABFile(t *testing.T) {
	const evens = "take 2; require n % 2 == 0"
	for _, test := range []struct {
		rule, span string
		question   TableQuestion
		want       string // empty for no warning
	}{
		{rule: evens, span: "n=0..12", want: "b-file with gaps, and this one goes from n = 0 to 2"},
		{rule: evens, span: "n=0..12", question: TableQuestion{Losing: true}},
		{rule: evens, span: "n=0..12", question: TableQuestion{Limit: 1}},
		{rule: "take 1; require n >= 3", span: "n=0..12"},
		{rule: "take 1", span: "n=5..12"},
		{rule: "take 1", span: "n=5..12", question: TableQuestion{Losing: true}, want: "below n = 5 are left out"},
		{rule: "take 1..3", span: "n=1..3", question: TableQuestion{Losing: true}, want: "b-file is empty"},
	} {
		r, notices := listening(Request{Ranges: []string{test.span}})
		test.question.BFile = true
		if _, err := r.Table(t.Context(), mustGame(t, r, test.rule), test.question); err != nil {
			t.Fatal(err)
		}
		if test.want != "" {
			wantNotice(t, *notices, Warning, test.want)
		} else if len(*notices) > 0 {
			t.Errorf("%s for %s: %v", test.rule, test.span, *notices)
		}
	}
}
