//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 }

//go:noescape
func firstGapAVX2(sets []*uint64, from int) (index int, union uint64)
