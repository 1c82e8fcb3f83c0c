//go:build !linux

package addressspace

// Restore has nothing to undo here.
func Restore() {}
