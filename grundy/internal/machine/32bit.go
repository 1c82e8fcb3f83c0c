//go:build 386 || arm || mips || mipsle

package machine

// Tables are indexed by int, which must hold 64 bits. The compiler quotes this text as it refuses it.
const _ int = "sprague needs a 64-bit machine"
