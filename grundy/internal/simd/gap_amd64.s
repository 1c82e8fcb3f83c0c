//go:build !purego

#include "textflag.h"

// func firstGapAVX2(sets []*uint64, from int) (index int, union uint64)
TEXT ·firstGapAVX2(SB), NOSPLIT, $64-48
	MOVQ     sets_base+0(FP), SI
	MOVQ     sets_len+8(FP), R8
	MOVQ     from+24(FP), AX
	VPCMPEQB Y4, Y4, Y4

words: // eight at a time
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	XORQ  CX, CX

set:
	MOVQ (SI)(CX*8), DX
	VPOR (DX)(AX*8), Y0, Y0
	VPOR 32(DX)(AX*8), Y1, Y1
	INCQ CX
	CMPQ CX, R8
	JLT  set

	VPCMPEQQ  Y0, Y4, Y2
	VPCMPEQQ  Y1, Y4, Y3
	VMOVMSKPD Y2, BX
	VMOVMSKPD Y3, DX
	SHLL      $4, DX
	ORL       DX, BX
	XORL      $0xff, BX
	JNZ       found
	ADDQ      $8, AX
	JMP       words

found:
	VMOVDQU Y0, (SP)
	VMOVDQU Y1, 32(SP)
	BSFL    BX, BX
	ADDQ    BX, AX
	MOVQ    (SP)(BX*8), DX
	MOVQ    AX, index+32(FP)
	MOVQ    DX, union+40(FP)
	VZEROUPPER
	RET
