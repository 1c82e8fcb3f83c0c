//go:build linux && !race

// The tests are a package apart, as an import of Starlark would change the order of initialization.
package addressspace_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"

	"go.starlark.net/starlark"
	"golang.org/x/sys/unix"

	"github.com/sprague/sprague/cmd/internal/addressspace"
)

const (
	childVariable = "ADDRESSSPACE_CHILD"
	reservation   = 4 << 30
	roomyLimit    = 16 << 30
)

// TestMain lets the tests run this program again under a limit.
func TestMain(m *testing.M) {
	addressspace.Restore()
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil {
		log.Fatal(err)
	}
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		log.Fatal(err)
	}
	var pages int
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		log.Fatal(err)
	}
	product := starlark.MakeInt(6).Mul(starlark.MakeInt(7))
	log.SetFlags(0)
	log.Println(limit.Cur>>10, pages*os.Getpagesize() > reservation, product)
}

func TestStarlarkReservesOnlyUnderARoomyLimit(t *testing.T) {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil || limit.Max < roomyLimit {
		t.Skip("the tests themselves run under a tight limit")
	}
	for _, megabytes := range []int{2048, 4300, 5120, 6144, 8192, 16384} {
		kilobytes := megabytes << 10
		child := exec.Command("sh", "-c", fmt.Sprintf(`ulimit -v %d && exec "$0"`, kilobytes), os.Args[0])
		child.Env = append(os.Environ(), childVariable+"=1")
		got, err := child.CombinedOutput()
		want := fmt.Sprintln(kilobytes, kilobytes<<10 >= roomyLimit, 42)
		if err != nil || string(got) != want {
			t.Errorf("the limit, whether it reserved, and 6 * 7 are %q (%v), want %q", got, err, want)
		}
	}
}
