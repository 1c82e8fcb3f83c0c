// Package simd holds the inner loops that gain from AVX2, and one that needs
// AVX-512. Each has a portable twin, which is always compiled, defines what the loop
// does, and runs where those instructions are absent, under
// GODEBUG=cpu.avx2=off, or with the build tag purego.
package simd
