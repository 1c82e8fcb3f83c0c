//go:build linux

package machine

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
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
	return []int64{
		physicalMemory(),
		cgroupLimit(),
		throttleLimit("/sys/fs/cgroup", string(groups)),
		leftUnder(unix.RLIMIT_AS, statmSize),
		leftUnder(unix.RLIMIT_DATA, statmData),
	}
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

// cgroupLimit is the least hard limit of the process's cgroup and those above it,
// in version 1 or 2, wherever they are mounted.
func cgroupLimit() int64 {
	limit, _ := memlimit.FromCgroup() // 0 if there is none
	return int64(limit)
}

// throttleLimit is the least memory.high of the process's cgroup and those above
// it, or 0. Beyond it the kernel slows a process to a crawl. Only version 2 has it,
// whose line in groups, the text of /proc/self/cgroup, is "0::path".
func throttleLimit(mount, groups string) int64 {
	for line := range strings.Lines(groups) {
		group, found := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "0::/")
		// A path through ".." leaves the cgroup namespace, and the groups in sight do not hold the process.
		if !found || !filepath.IsLocal("./"+group) {
			continue
		}
		var highs []int64
		for ; group != "."; group = filepath.Dir(group) {
			highs = append(highs, number(filepath.Join(mount, group, "memory.high"), 0))
		}
		// In a container, the top of the mount is a group with limits of its own.
		highs = append(highs, number(filepath.Join(mount, "memory.high"), 0))
		return tightest(highs)
	}
	return 0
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
