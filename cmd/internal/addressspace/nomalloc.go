//go:build linux && !cgo

package addressspace

// shareMallocArena has nothing to do in a build without the C library.
func shareMallocArena() {}
