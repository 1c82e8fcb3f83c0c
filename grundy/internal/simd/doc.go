// Package simd holds the inner loops that gain from AVX2. Each has a portable
// twin, which is always compiled, defines what the loop does, and runs where
// AVX2 is absent, under GODEBUG=cpu.avx2=off, or with the build tag purego.
package simd
