//go:build linux && cgo

package addressspace

import (
	"os"
	"syscall"
)

const arenaVariable = "MALLOC_ARENA_MAX"

// shareMallocArena starts the program again with one malloc arena for all threads.
//
// A plain go build links the C library, because the flag parser imports net. Glibc
// then reserves 64 MiB for each thread, also after the free memory has been counted,
// and reads its setting only as a program starts.
func shareMallocArena() {
	_, isSet := os.LookupEnv(arenaVariable)
	program, err := os.Executable()
	if isSet || err != nil {
		return
	}
	// This returns only if it fails, and then the program goes on as it is.
	_ = syscall.Exec(program, os.Args, append(os.Environ(), arenaVariable+"=1"))
}
