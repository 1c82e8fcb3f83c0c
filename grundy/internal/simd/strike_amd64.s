//go:build !purego

#include "textflag.h"

// Each 32 bits come from two loads a byte apart, shifted to meet.
#define PROBE(offset) \
	MOVLQSX      offset(DI), DX;     \
	VPBROADCASTD (offset+4)(DI), Y3; \
	VMOVDQU      (SI)(DX*1), Y4;     \
	VMOVDQU      1(SI)(DX*1), Y5;    \
	VPSRLVD      Y3, Y4, Y4;         \
	VPSUBD       Y3, Y2, Y3;         \
	VPSLLVD      Y3, Y5, Y5;         \
	VPOR         Y4, Y5, Y5;         \
	VPANDN       Y0, Y5, Y0

// func strikeAVX2(asked *Lanes, planes *uint64, probes *Probe, count int)
TEXT ·strikeAVX2(SB), NOSPLIT, $0-32
	MOVQ         asked+0(FP), AX
	MOVQ         planes+8(FP), SI
	MOVQ         probes+16(FP), DI
	MOVQ         count+24(FP), CX
	VMOVDQU      (AX), Y0
	MOVL         $8, DX
	VMOVD        DX, X2
	VPBROADCASTD X2, Y2

eight:
	PROBE(0)
	PROBE(8)
	PROBE(16)
	PROBE(24)
	PROBE(32)
	PROBE(40)
	PROBE(48)
	PROBE(56)
	VPTEST Y0, Y0
	JZ     done
	ADDQ   $64, DI
	SUBQ   $8, CX
	JNZ    eight

done:
	VMOVDQU Y0, (AX)
	VZEROUPPER
	RET
