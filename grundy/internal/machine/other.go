//go:build !linux && !darwin && !windows

package machine

func limits() []int64 { return nil }
