//go:build linux

package machine

import (
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func limits() []int64 {
	var found []int64
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		found = append(found, int64(info.Totalram)*int64(info.Unit))
	}
	// An rlimit also counts what the Go runtime has mapped before any work:
	// the first field of statm for RLIMIT_AS, the sixth for RLIMIT_DATA.
	for resource, field := range map[int]int{unix.RLIMIT_AS: 0, unix.RLIMIT_DATA: 5} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && int64(limit.Cur) > 0 {
			mapped := number("/proc/self/statm", field) * int64(os.Getpagesize())
			found = append(found, max(int64(limit.Cur)-mapped, 1<<24))
		}
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // no file, no cgroup
	return append(found, cgroupLimits("/sys/fs/cgroup", string(groups))...)
}

// cgroupLimits reads the limits of the listed groups and their ancestors.
func cgroupLimits(root, groups string) []int64 {
	var found []int64
	for line := range strings.Lines(groups) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 || fields[1] != "" && fields[1] != "memory" {
			continue
		}
		file := "memory.max"
		if fields[1] == "memory" {
			file = "memory.limit_in_bytes"
		}
		for dir := path.Clean("/" + fields[2]); ; dir = path.Dir(dir) {
			found = append(found, number(path.Join(root, fields[1], dir, file), 0))
			if dir == "/" {
				break
			}
		}
	}
	return found
}

// number is a field of a file, or 0 where there is none or it says "max".
func number(file string, field int) int64 {
	text, _ := os.ReadFile(file)
	if fields := strings.Fields(string(text)); field < len(fields) {
		if n, err := strconv.ParseInt(fields[field], 10, 64); err == nil {
			return n
		}
	}
	return 0
}
