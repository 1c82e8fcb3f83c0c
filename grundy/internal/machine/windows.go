//go:build windows

package machine

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func limits() []int64 {
	ask := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	var kilobytes int64
	if ask.Find() == nil {
		_, _, _ = ask.Call(uintptr(unsafe.Pointer(&kilobytes))) // 0 if it fails, which is ignored
	}
	return []int64{kilobytes << 10}
}
