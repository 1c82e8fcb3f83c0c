//go:build !purego

#include "textflag.h"

#define MATCH(EQUAL, offset, Y) \
	VPXOR offset(SI)(AX*1), Y4, Y; \
	EQUAL offset(DI)(AX*1), Y, Y

#define HUNT(BROADCAST, EQUAL) \
	VMOVD     DX, X4;        \
	BROADCAST X4, Y4;        \
	XORQ      AX, AX;        \
block:                       \
	MATCH(EQUAL, 0, Y0);     \
	MATCH(EQUAL, 32, Y1);    \
	MATCH(EQUAL, 64, Y2);    \
	MATCH(EQUAL, 96, Y3);    \
	VPOR      Y0, Y1, Y0;    \
	VPOR      Y2, Y3, Y2;    \
	VPOR      Y0, Y2, Y0;    \
	VPMOVMSKB Y0, DX;        \
	TESTL     DX, DX;        \
	JNZ       done;          \
	ADDQ      $128, AX;      \
	CMPQ      AX, CX;        \
	JLT       block;         \
done:                        \
	VZEROUPPER

// func huntBytesAVX2(a, b unsafe.Pointer, length int, want uint32) int
TEXT ·huntBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ length+16(FP), CX
	MOVL want+24(FP), DX
	HUNT(VPBROADCASTB, VPCMPEQB)
	MOVQ AX, ret+32(FP)
	RET

// func huntWordsAVX2(a, b unsafe.Pointer, length int, want uint32) int
TEXT ·huntWordsAVX2(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ length+16(FP), CX
	MOVL want+24(FP), DX
	HUNT(VPBROADCASTW, VPCMPEQW)
	MOVQ AX, ret+32(FP)
	RET

// Y0 and up gather the heaps that some probe has answered.
#define PROBE_BYTES(offset) \
	MOVL         offset(DI), DX;       \
	NEGQ         DX;                   \
	VPBROADCASTB (offset+4)(DI), Y4;   \
	VPCMPEQB     (SI)(DX*1), Y4, Y5;   \
	VPCMPEQB     32(SI)(DX*1), Y4, Y6; \
	VPOR         Y5, Y0, Y0;           \
	VPOR         Y6, Y1, Y1

// STRIKE clears in AX the heaps whose bytes are set in low and high.
#define STRIKE(low, high) \
	VPMOVMSKB low, BX;  \
	VPMOVMSKB high, DX; \
	SHLQ      $32, DX;  \
	ORQ       DX, BX;   \
	NOTQ      BX;       \
	ANDQ      BX, AX

// func probeBytesAVX2(heaps unsafe.Pointer, asked uint64, probes *Probe, count int) uint64
TEXT ·probeBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ  heaps+0(FP), SI
	MOVQ  asked+8(FP), AX
	MOVQ  probes+16(FP), DI
	MOVQ  count+24(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1

four:
	PROBE_BYTES(0)
	PROBE_BYTES(8)
	PROBE_BYTES(16)
	PROBE_BYTES(24)
	STRIKE(Y0, Y1)
	JZ   done
	ADDQ $32, DI
	SUBQ $4, CX
	JNZ  four

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET
