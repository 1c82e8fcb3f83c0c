//go:build !purego

#include "textflag.h"

#define INDEX(LOAD, scale, offset, R) \
	MOVL offset(BX), R;    \
	NEGQ R;                \
	LOAD (SI)(R*scale), R; \
	XORL (offset+4)(BX), R

// Ten loads come before their ten stores, as a load may have to wait until the
// addresses of all earlier stores are known.
#define MARK_ALL(LOAD, scale) \
ten: \
	INDEX(LOAD, scale, 0, AX); \
	INDEX(LOAD, scale, 8, DX); \
	INDEX(LOAD, scale, 16, R8); \
	INDEX(LOAD, scale, 24, R9); \
	INDEX(LOAD, scale, 32, R10); \
	INDEX(LOAD, scale, 40, R11); \
	INDEX(LOAD, scale, 48, R12); \
	INDEX(LOAD, scale, 56, R13); \
	INDEX(LOAD, scale, 64, R14); \
	INDEX(LOAD, scale, 72, R15); \
	MOVB $0xff, (DI)(AX*1); \
	MOVB $0xff, (DI)(DX*1); \
	MOVB $0xff, (DI)(R8*1); \
	MOVB $0xff, (DI)(R9*1); \
	MOVB $0xff, (DI)(R10*1); \
	MOVB $0xff, (DI)(R11*1); \
	MOVB $0xff, (DI)(R12*1); \
	MOVB $0xff, (DI)(R13*1); \
	MOVB $0xff, (DI)(R14*1); \
	MOVB $0xff, (DI)(R15*1); \
	ADDQ $80, BX; \
	SUBQ $10, CX; \
	JNZ  ten

// func markBehindBytes(seen *byte, last unsafe.Pointer, probes *Probe, count int)
TEXT ·markBehindBytes(SB), NOSPLIT, $0-32
	MOVQ seen+0(FP), DI
	MOVQ last+8(FP), SI
	MOVQ probes+16(FP), BX
	MOVQ count+24(FP), CX
	MARK_ALL(MOVBLZX, 1)
	RET

// func markBehindWords(seen *byte, last unsafe.Pointer, probes *Probe, count int)
TEXT ·markBehindWords(SB), NOSPLIT, $0-32
	MOVQ seen+0(FP), DI
	MOVQ last+8(FP), SI
	MOVQ probes+16(FP), BX
	MOVQ count+24(FP), CX
	MARK_ALL(MOVWLZX, 2)
	RET
