package request

import (
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/study"
)

const family = "param m = 1; take 1..m; claim grundy(n) = n % (m + 1)"

// The values are those that version 1.0.0 wrote into its files.
func TestReleasedFingerprints(t *testing.T) {
	sets := []string{"m=1..2"}
	for _, c := range []struct {
		request  Request
		question SweepQuestion
		want     string
	}{
		{request: Request{Sets: sets}, want: "se42790112d"},
		{request: Request{Sets: sets, Memory: 1 << 30}, question: SweepQuestion{Top: 1}, want: "se42790112d"},
		{request: Request{Sets: sets, Misere: true}, question: SweepQuestion{Losing: true}, want: "s3096c2f0d1"},
		{
			request: Request{
				Sets:      []string{"m=1..3"},
				Heaps:     1,
				To:        new(int64(50)),
				Ranges:    []string{"n=0..40"},
				Reference: true,
				Steps:     1e7,
			},
			question: SweepQuestion{Where: "m > 1", At: "7", Check: true},
			want:     "s26a137a281",
		},
	} {
		c.question.Shard = WholeSweep
		sweep, err := c.request.NewSweep(family, c.question)
		if err != nil {
			t.Fatal(err)
		}
		if sweep.Format.ID != c.want {
			t.Errorf("%+v has the fingerprint %s, want %s", c.question, sweep.Format.ID, c.want)
		}
	}
}

func TestSweepRows(t *testing.T) {
	firstTwo := Finished{Rows: 2, Has: func(game int64) bool { return game <= 3 }}
	for _, c := range []struct {
		question SweepQuestion
		skip     Finished
		periods  []int64
	}{
		{question: SweepQuestion{Shard: WholeSweep}, periods: []int64{2, 3, 4, 5, 6, 7, 8}},
		{question: SweepQuestion{Shard: "2/3"}, periods: []int64{3, 6}},
		{question: SweepQuestion{Shard: "1/2"}, skip: firstTwo, periods: []int64{6, 8}},
		{question: SweepQuestion{Shard: "1/2", Where: "m != 1 and m != 3"}, periods: []int64{3, 6, 8}},
		{question: SweepQuestion{Shard: WholeSweep, Top: 2}, periods: []int64{8, 7}},
	} {
		sweep, err := Request{Sets: []string{"m=1..7"}}.NewSweep(family, c.question)
		if err != nil {
			t.Fatal(err)
		}
		if err := sweep.CountGames(t.Context()); err != nil {
			t.Fatal(err)
		}
		var periods []int64
		err = sweep.Run(t.Context(), c.skip, func(row study.Row) error {
			periods = append(periods, row.Period.Length)
			return nil
		})
		if err != nil || !slices.Equal(periods, c.periods) {
			t.Errorf("%+v: got %v (%v), want %v", c.question, periods, err, c.periods)
		}
	}
}

func TestBadSweeps(t *testing.T) {
	for want, q := range map[string]SweepQuestion{
		"--shard 3/2":   {Shard: "3/2"},
		"--shard 1/2x":  {Shard: "1/2x"},
		"expected I/N":  {Shard: ""},
		"--at 1 2":      {Shard: WholeSweep, At: "1 2"},
		"needs a claim": {Shard: WholeSweep, Check: true},
		"--sort at":     {Shard: WholeSweep, Sort: "at"},
	} {
		_, err := Request{}.NewSweep("take 1", q)
		wantError(t, err, want)
	}
}
