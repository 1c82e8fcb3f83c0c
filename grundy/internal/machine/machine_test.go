package machine

import "testing"

func TestTightestLimit(t *testing.T) {
	cases := []struct {
		limits []int64
		want   int64
	}{
		{limits: nil, want: 0},
		{limits: []int64{0, -1}, want: 0},
		{limits: []int64{0, 7, 5, -1, 9}, want: 5},
		{limits: []int64{2 * fallback}, want: 2 * fallback},
	}
	for _, c := range cases {
		got := tightest(c.limits)
		if got != c.want {
			t.Errorf("%v: got %d, want %d", c.limits, got, c.want)
		}
	}
}
