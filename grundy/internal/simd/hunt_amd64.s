//go:build !purego

#include "textflag.h"

// These shuffles reverse the bytes, and the words, of half a register.
DATA bytesBack<>+0(SB)/8, $0x08090a0b0c0d0e0f
DATA bytesBack<>+8(SB)/8, $0x0001020304050607
GLOBL bytesBack<>(SB), RODATA|NOPTR, $16

DATA wordsBack<>+0(SB)/8, $0x09080b0a0d0c0f0e
DATA wordsBack<>+8(SB)/8, $0x0100030205040706
GLOBL wordsBack<>(SB), RODATA|NOPTR, $16

// DI is the end of what is left of b. VPERMQ swaps the halves.
#define MATCH(EQUAL, offset, Y) \
	VPERMQ  $0x4e, (-32-offset)(DI), Y; \
	VPSHUFB Y5, Y, Y;                   \
	VPXOR   offset(SI)(AX*1), Y, Y;     \
	EQUAL   Y4, Y, Y

// Rounds of 128 bytes skip what has no match. Then blocks of 32 find the place, the
// last of which may overlap the one before.
#define HUNT(BROADCAST, EQUAL) \
	VMOVD     DX, X4;         \
	BROADCAST X4, Y4;         \
	XORQ      AX, AX;         \
	LEAQ      -128(CX), BX;   \
	SUBQ      $32, CX;        \
round:                        \
	CMPQ      AX, BX;         \
	JGT       block;          \
	MATCH(EQUAL, 0, Y0);      \
	MATCH(EQUAL, 32, Y1);     \
	MATCH(EQUAL, 64, Y2);     \
	MATCH(EQUAL, 96, Y3);     \
	VPOR      Y0, Y1, Y0;     \
	VPOR      Y2, Y3, Y2;     \
	VPOR      Y0, Y2, Y0;     \
	VPMOVMSKB Y0, DX;         \
	TESTL     DX, DX;         \
	JNZ       block;          \
	ADDQ      $128, AX;       \
	SUBQ      $128, DI;       \
	JMP       round;          \
block:                        \
	CMPQ      AX, CX;         \
	JLE       compare;        \
	ADDQ      AX, DI;         \
	SUBQ      CX, DI;         \
	MOVQ      CX, AX;         \
compare:                      \
	MATCH(EQUAL, 0, Y0);      \
	VPMOVMSKB Y0, DX;         \
	TESTL     DX, DX;         \
	JNZ       found;          \
	ADDQ      $32, AX;        \
	SUBQ      $32, DI;        \
	LEAQ      32(CX), BX;     \
	CMPQ      AX, BX;         \
	JLT       block;          \
	MOVQ      $-1, AX;        \
	JMP       done;           \
found:                        \
	BSFL      DX, DX;         \
	ADDQ      DX, AX;         \
done:                         \
	VZEROUPPER

// func huntBytesAVX2(a, b unsafe.Pointer, length int, want uint32) int
TEXT ·huntBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ length+16(FP), CX
	MOVL want+24(FP), DX
	ADDQ $1, DI
	VBROADCASTI128 bytesBack<>(SB), Y5
	HUNT(VPBROADCASTB, VPCMPEQB)
	MOVQ AX, ret+32(FP)
	RET

// func huntWordsAVX2(a, b unsafe.Pointer, length int, want uint32) int
TEXT ·huntWordsAVX2(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ length+16(FP), CX
	MOVL want+24(FP), DX
	ADDQ $2, DI
	VBROADCASTI128 wordsBack<>(SB), Y5
	HUNT(VPBROADCASTW, VPCMPEQW)
	MOVQ AX, ret+32(FP)
	RET
