//go:build linux

package machine

import (
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// The fields of /proc/self/statm that count the pages of the address space, and of data.
const (
	statmSize = 0
	statmData = 5
)

// leastLeft stands for a limit that the runtime alone has used up, which would
// otherwise read as none.
const leastLeft = 1 << 24

func limits() []int64 {
	groups, _ := os.ReadFile("/proc/self/cgroup") // no file, no cgroup
	return append(cgroupLimits("/sys/fs/cgroup", string(groups)),
		physicalMemory(),
		leftUnder(unix.RLIMIT_AS, statmSize),
		leftUnder(unix.RLIMIT_DATA, statmData))
}

func physicalMemory() int64 {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return 0
	}
	return int64(info.Totalram) * int64(info.Unit)
}

// leftUnder is what an rlimit leaves, or 0 if there is none. The limit also
// counts what the Go runtime has mapped before any work.
func leftUnder(resource, statmField int) int64 {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return 0
	}
	allowed := int64(limit.Cur) // RLIM_INFINITY becomes negative
	if allowed <= 0 {
		return 0
	}
	mapped := number("/proc/self/statm", statmField) * int64(os.Getpagesize())
	return max(allowed-mapped, leastLeft)
}

// cgroupLimits reads the limits of the listed groups and their ancestors. Each
// line is "hierarchy:controllers:path", as in /proc/self/cgroup.
func cgroupLimits(root, groups string) []int64 {
	var found []int64
	for line := range strings.Lines(groups) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		controllers, group := fields[1], fields[2]
		switch controllers {
		case "": // version 2
			found = append(found, ancestorLimits(root, group, "memory.max")...)
		case "memory": // version 1
			found = append(found, ancestorLimits(path.Join(root, controllers), group, "memory.limit_in_bytes")...)
		}
	}
	return found
}

// ancestorLimits reads a file of a group and of each group above it.
func ancestorLimits(root, group, file string) []int64 {
	var found []int64
	for dir := path.Clean("/" + group); ; dir = path.Dir(dir) {
		found = append(found, number(path.Join(root, dir, file), 0))
		if dir == "/" {
			return found
		}
	}
}

// number is a field of a file, or 0 where there is none or it says "max".
func number(file string, field int) int64 {
	text, _ := os.ReadFile(file)
	fields := strings.Fields(string(text))
	if field >= len(fields) {
		return 0
	}
	n, err := strconv.ParseInt(fields[field], 10, 64)
	if err != nil {
		return 0
	}
	return n
}
