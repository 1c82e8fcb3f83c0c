package sweep

import (
	"errors"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

func TestLines(t *testing.T) {
	columns := Columns{Names: []string{"k", "code"}, At: true, Check: true}
	found := columns.Cells(study.Row{
		Labels:  []string{"-2", "0.070"},
		Period:  grundy.Period{Length: 7, Basis: grundy.Proved, CheckedTo: 79},
		Largest: 3,
		Density: 2.0 / 700,
		At:      1,
		Verdict: &grundy.Verdict{Counterexample: grundy.Position{1, 2}},
	})
	failed := columns.Cells(study.Row{
		Labels:  []string{"=1+1", "0.1"},
		Period:  grundy.Period{CheckedTo: grundy.Unknown},
		Largest: grundy.Unknown,
		At:      grundy.Unknown,
		Err:     errors.New("bad \"\x1b\"\nsecond line"),
	})
	header := columns.Header()
	tests := []struct{ got, want string }{
		{CSV(header), "k,code,period,preperiod,saltus,basis,largest,density,checked_to,at,claim,note"},
		{CSV(found), `-2,0.070,7,0,0,proved,3,0.002857,79,1,"fails at (1, 2)",`},
		{CSV(failed), "'=1+1,0.1,,,,,,,,,,\"bad \"\"\ufffd\"\"\""},
		{JSON(header, found), `{"k":-2,"code":"0.070","period":7,"preperiod":0,"saltus":0,"basis":"proved",` +
			`"largest":3,"density":0.002857,"checked_to":79,"at":1,"claim":"fails at (1, 2)","note":null}`},
		{JSON(header[11:], failed[11:]), `{"note":"bad \"\u001b\""}`},
		{Text(header[8:], header[8:]), "checked_to        at     claim  note"},
		{Text(header[8:], failed[8:]), "         -         -         -  bad \"\ufffd\""},
	}
	for _, test := range tests {
		if test.got != test.want+"\n" {
			t.Errorf("got  %swant %s", test.got, test.want)
		}
	}
}

func TestResumableLinesSayWhereTheyBelong(t *testing.T) {
	columns := Columns{Resumable: true, Games: 9, ID: "s1f"}
	header := CSV(columns.Header())
	row := CSV(columns.Cells(study.Row{Number: 4}))
	if !strings.HasSuffix(header, ",note,game,games,sweep\n") || !strings.HasSuffix(row, ",,4,9,s1f\n") {
		t.Errorf("got\n%s%s", header, row)
	}
}
