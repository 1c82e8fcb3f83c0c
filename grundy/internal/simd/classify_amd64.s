//go:build !purego

#include "textflag.h"

// Y8 has the value in each byte.
#define LANES(Y, offset) \
	VPCMPEQB  Y, Y8, Y9; \
	VPMOVMSKB Y9, DX;    \
	MOVL      DX, offset(DI)

// func classifyAVX2(lanes *Lanes, count int, block unsafe.Pointer) (used int)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-32
	MOVQ    lanes+0(FP), DI
	MOVQ    count+8(FP), CX
	MOVQ    block+16(FP), SI
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VMOVDQU 128(SI), Y4
	VMOVDQU 160(SI), Y5
	VMOVDQU 192(SI), Y6
	VMOVDQU 224(SI), Y7

	// Each byte of Y10 is the largest of its eight cells.
	VPMAXUB Y0, Y1, Y10
	VPMAXUB Y2, Y10, Y10
	VPMAXUB Y3, Y10, Y10
	VPMAXUB Y4, Y10, Y10
	VPMAXUB Y5, Y10, Y10
	VPMAXUB Y6, Y10, Y10
	VPMAXUB Y7, Y10, Y10

	VPXOR    Y8, Y8, Y8
	VPCMPEQB Y11, Y11, Y11 // -1
	XORQ     AX, AX

value:
	LANES(Y0, 0)
	LANES(Y1, 4)
	LANES(Y2, 8)
	LANES(Y3, 12)
	LANES(Y4, 16)
	LANES(Y5, 20)
	LANES(Y6, 24)
	LANES(Y7, 28)
	INCQ     AX
	VPSUBUSB Y8, Y10, Y9
	VPTEST   Y9, Y9
	JZ       done          // no cell has a larger value
	VPSUBB   Y11, Y8, Y8
	ADDQ     $32, DI
	CMPQ     AX, CX
	JLT      value

done:
	MOVQ AX, used+24(FP)
	VZEROUPPER
	RET
