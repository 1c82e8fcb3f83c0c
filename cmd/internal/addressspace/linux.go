//go:build linux

package addressspace

import (
	"io"
	"log"

	"golang.org/x/sys/unix"
)

const (
	// reservation is what the library asks for, in starlark/int_posix64.go.
	reservation = 4 << 30
	// roomyLimit can spare the reservation, which makes Starlark faster.
	roomyLimit = 4 * reservation
)

// undo is set as the package is initialized, which is the only time early enough.
var undo = refuseReservation()

// Restore puts back the limit and the log that the process started with. Under
// a tight limit it may start the program again, so nothing must have been done before.
func Restore() { undo() }

func refuseReservation() (undo func()) {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil || limit.Cur >= roomyLimit {
		return func() {}
	}
	// A process may always move its soft limit below its hard one, so neither call can fail.
	_ = unix.Setrlimit(unix.RLIMIT_AS, &unix.Rlimit{Cur: min(limit.Cur, reservation), Max: limit.Max})
	output := log.Writer()
	log.SetOutput(io.Discard)
	return func() {
		_ = unix.Setrlimit(unix.RLIMIT_AS, &limit)
		log.SetOutput(output)
		shareMallocArena()
	}
}
