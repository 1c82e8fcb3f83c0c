//go:build darwin

package machine

import "golang.org/x/sys/unix"

func limits() []int64 {
	total, _ := unix.SysctlUint64("hw.memsize") // 0 if it fails, which is ignored
	var data unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_DATA, &data) // likewise
	return []int64{int64(total), int64(data.Cur)}
}
