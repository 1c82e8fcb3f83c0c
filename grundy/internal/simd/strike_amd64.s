//go:build !purego

#include "textflag.h"

// Each 32 bits come from two loads a byte apart, which are then shifted to meet.
#define PROBE(offset) \
	MOVLQSX offset(DI), DX;      \
	VPOR    (SI)(DX*1), Y4, Y4;  \
	VPOR    1(SI)(DX*1), Y5, Y5

// func strikeAVX2(asked *Lanes, planes *uint64, groups *probeGroup, count int)
TEXT ·strikeAVX2(SB), NOSPLIT, $0-32
	MOVQ         asked+0(FP), AX
	MOVQ         planes+8(FP), SI
	MOVQ         groups+16(FP), DI
	MOVQ         count+24(FP), CX
	VMOVDQU      (AX), Y0
	MOVL         $8, DX
	VMOVD        DX, X2
	VPBROADCASTD X2, Y2

group:
	MOVLQSX (DI), DX
	VMOVDQU (SI)(DX*1), Y4
	VMOVDQU 1(SI)(DX*1), Y5
	PROBE(4)
	PROBE(8)
	PROBE(12)
	PROBE(16)
	PROBE(20)
	PROBE(24)
	PROBE(28)
	VPBROADCASTD 32(DI), Y3
	VPSRLVD      Y3, Y4, Y4
	VPSUBD       Y3, Y2, Y3
	VPSLLVD      Y3, Y5, Y5
	VPOR         Y4, Y5, Y5
	VPANDN       Y0, Y5, Y0
	VPTEST       Y0, Y0
	JZ           done
	ADDQ         $36, DI
	DECQ         CX
	JNZ          group

done:
	VMOVDQU Y0, (AX)
	VZEROUPPER
	RET
