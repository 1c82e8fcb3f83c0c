//go:build linux

package machine

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestMemoryIsAtMostTheMachines(t *testing.T) {
	if Memory() <= 0 || Memory() > physicalMemory() {
		t.Errorf("%d bytes may be used, of %d", Memory(), physicalMemory())
	}
}

func TestCgroupLimitsIncludeAncestors(t *testing.T) {
	root := t.TempDir()
	for file, text := range map[string]string{
		"job/step/memory.max":              "max\n",
		"job/memory.max":                   "5000\n",
		"memory/old/memory.limit_in_bytes": "7000\n",
	} {
		file = filepath.Join(root, file)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got := cgroupLimits(root, "0::/job/step\n3:cpu:/x\n4:memory:/old\n")
	if want := []int64{0, 5000, 0, 7000, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
