//go:build linux

package machine

import (
	"os"
	"path/filepath"
	"testing"
)

func TestMemoryIsAtMostTheMachines(t *testing.T) {
	if Memory() <= 0 || Memory() > physicalMemory() {
		t.Errorf("%d bytes may be used, of %d", Memory(), physicalMemory())
	}
}

func TestThrottleLimit(t *testing.T) {
	mount := t.TempDir()
	for group, high := range map[string]string{".": "9000", "job": "5000", "job/step": "max", "job/a:b": "3000"} {
		folder := filepath.Join(mount, group)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "memory.high"), []byte(high+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for groups, want := range map[string]int64{
		"0::/job/step\n":                5000, // a parent's limit holds
		"3:cpu,memory:/\n0::/job/a:b\n": 3000,
		"0::/\n":                        9000, // a container with a cgroup namespace
		"0::/docker/1f\n":               9000, // one without, which has its own group mounted
		"0::/../job\n":                  0,
		"10:cpu,memory:/job\n":          0,
		"":                              0,
	} {
		got := throttleLimit(mount, groups)
		if got != want {
			t.Errorf("%q: got %d, want %d", groups, got, want)
		}
	}
}
