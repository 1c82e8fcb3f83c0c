//go:build !purego

#include "textflag.h"

// SETTLE turns the set in R into a code, stores that, and leaves in R the place of its effects.
#define SETTLE(R, offset) \
	NOTQ   R;             \
	TZCNTQ R, R;          \
	MOVL   R, offset(DI); \
	SHLQ   $9, R

// The heaps of a group of four affect each other in general registers, which is the
// shortest way round, and then the later groups in vectors.
//
// func chainAVX2(codes *[Tile]uint32, pending *Pending, effects *Effects, groups int)
TEXT ·chainAVX2(SB), NOSPLIT, $0-32
	MOVQ codes+0(FP), DI
	MOVQ pending+8(FP), SI
	MOVQ effects+16(FP), BX
	MOVQ groups+24(FP), DX
	SHLQ $5, DX
	MOVL $8, CX

group:
	MOVQ (SI), R8
	MOVQ 8(SI), R9
	MOVQ 16(SI), R10
	MOVQ 24(SI), R11
	SETTLE(R8, 0)
	ORQ  8(BX)(R8*1), R9
	ORQ  16(BX)(R8*1), R10
	ORQ  24(BX)(R8*1), R11
	SETTLE(R9, 4)
	ORQ  8(BX)(R9*1), R10
	ORQ  16(BX)(R9*1), R11
	SETTLE(R10, 8)
	ORQ  8(BX)(R10*1), R11
	SETTLE(R11, 12)
	ADDQ BX, R8
	ADDQ BX, R9
	ADDQ BX, R10
	ADDQ BX, R11
	MOVL $32, AX

later:
	VMOVDQU (SI)(AX*1), Y0
	VPOR    (R8)(AX*1), Y0, Y0
	VPOR    -8(R9)(AX*1), Y0, Y0
	VPOR    -16(R10)(AX*1), Y0, Y0
	VPOR    -24(R11)(AX*1), Y0, Y0
	VMOVDQU Y0, (SI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, DX
	JLE     later

	ADDQ $32, SI
	ADDQ $16, DI
	DECL CX
	JNZ  group
	VZEROUPPER
	RET

// func spreadAVX2(sets *[Tile]uint64, low, high *[Tile]uint32)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-24
	MOVQ sets+0(FP), DI
	MOVQ low+8(FP), SI
	MOVQ high+16(FP), BX
	XORQ AX, AX

four:
	VPMOVZXDQ (SI)(AX*4), Y0
	VPMOVZXDQ (BX)(AX*4), Y1
	VPSLLQ    $32, Y1, Y1
	VPOR      Y0, Y1, Y0
	VPOR      (DI)(AX*8), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*8)
	ADDQ      $4, AX
	CMPQ      AX, $32
	JLT       four
	VZEROUPPER
	RET
