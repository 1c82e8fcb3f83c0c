package main

import (
	"slices"
	"testing"
	"time"
)

func TestPlainFlags(t *testing.T) {
	got := plainFlags([]string{"–to", "——to=３", "－v", "-vo", "--title=（a）", "-3", "take 1"})
	want := []string{"--to", "--to=3", "-v", "-vo", "--title=（a）", "-3", "take 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSize(t *testing.T) {
	for text, want := range map[string]size{"500M": 5e8, "1.5 gb": 15e8, "4GiB": 4 << 30, "2**20": 1 << 20, "0k": 1} {
		var got size
		if err := got.Set(text); err != nil || got != want {
			t.Errorf("%s gives %d (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"0", "1.2.3G", "4X"} {
		if err := new(size).Set(text); err == nil {
			t.Errorf("%s was taken for a size", text)
		}
	}
}

func TestInterval(t *testing.T) {
	for text, want := range map[string]time.Duration{"90": 90 * time.Second, "10 m": 10 * time.Minute} {
		var got interval
		if err := got.Set(text); err != nil || time.Duration(got) != want {
			t.Errorf("%s gives %v (%v), want %v", text, got, err, want)
		}
	}
	if err := new(interval).Set("-3s"); err == nil {
		t.Error("a negative time was taken")
	}
}
