//go:build !purego

#include "textflag.h"

// A shift by 32 or more gives 0, which drops the members of other words.
#define MARK(offset, Y) \
	VPXOR   offset(SI)(DX*4), Y6, Y7; \
	VPSLLVD Y7, Y4, Y7;               \
	VPOR    Y7, Y, Y

// func markWordAVX2(sets, codes *uint32, parts *Part, count int, word uint32)
TEXT ·markWordAVX2(SB), NOSPLIT, $0-36
	MOVQ         sets+0(FP), DI
	MOVQ         codes+8(FP), SI
	MOVQ         parts+16(FP), BX
	MOVQ         count+24(FP), CX
	MOVL         word+32(FP), AX
	SHLL         $5, AX
	VMOVD        AX, X5
	VPBROADCASTD X5, Y5
	VPCMPEQD     Y4, Y4, Y4
	VPSRLD       $31, Y4, Y4
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1
	VPXOR        Y2, Y2, Y2
	VPXOR        Y3, Y3, Y3

part:
	MOVL         (BX), DX
	NEGQ         DX
	VPBROADCASTD 4(BX), Y6
	VPXOR        Y5, Y6, Y6
	MARK(0, Y0)
	MARK(32, Y1)
	MARK(64, Y2)
	MARK(96, Y3)
	ADDQ         $8, BX
	DECQ         CX
	JNZ          part

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET

// MARKS does for two words what MARK does for one, in 16 lanes.
#define MARKS(offset, Z, ZZ) \
	VPXORD  offset(SI)(DX*4), Z6, Z7; \
	VPXORD  Z9, Z7, Z8;               \
	VPSLLVD Z7, Z4, Z7;               \
	VPSLLVD Z8, Z4, Z8;               \
	VPORD   Z7, Z, Z;                 \
	VPORD   Z8, ZZ, ZZ

// func markWordsAVX512(even, odd, codes *uint32, parts *Part, count int, word uint32)
TEXT ·markWordsAVX512(SB), NOSPLIT, $0-44
	MOVQ         even+0(FP), DI
	MOVQ         odd+8(FP), R8
	MOVQ         codes+16(FP), SI
	MOVQ         parts+24(FP), BX
	MOVQ         count+32(FP), CX
	MOVL         word+40(FP), AX
	SHLL         $5, AX
	VPBROADCASTD AX, Z5
	MOVL         $1, AX
	VPBROADCASTD AX, Z4
	VPSLLD       $5, Z4, Z9
	VPXORD       Z0, Z0, Z0
	VPXORD       Z1, Z1, Z1
	VPXORD       Z2, Z2, Z2
	VPXORD       Z3, Z3, Z3

pair:
	MOVL        (BX), DX
	NEGQ        DX
	VPXORD.BCST 4(BX), Z5, Z6
	MARKS(0, Z0, Z2)
	MARKS(64, Z1, Z3)
	ADDQ        $8, BX
	DECQ        CX
	JNZ         pair

	VMOVDQU32 Z0, (DI)
	VMOVDQU32 Z1, 64(DI)
	VMOVDQU32 Z2, (R8)
	VMOVDQU32 Z3, 64(R8)
	VZEROUPPER
	RET
