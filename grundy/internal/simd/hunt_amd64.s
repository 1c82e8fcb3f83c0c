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
