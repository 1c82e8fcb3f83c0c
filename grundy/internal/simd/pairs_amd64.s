//go:build !purego

#include "textflag.h"

// This permutation reverses 32 words.
DATA backwards<>+0(SB)/8, $0x001c001d001e001f
DATA backwards<>+8(SB)/8, $0x00180019001a001b
DATA backwards<>+16(SB)/8, $0x0014001500160017
DATA backwards<>+24(SB)/8, $0x0010001100120013
DATA backwards<>+32(SB)/8, $0x000c000d000e000f
DATA backwards<>+40(SB)/8, $0x00080009000a000b
DATA backwards<>+48(SB)/8, $0x0004000500060007
DATA backwards<>+56(SB)/8, $0x0000000100020003
GLOBL backwards<>(SB), RODATA|NOPTR, $64

// Z0 and Z1 get a bit for each value of the page that has no mark, by way of the stack.
#define READ_MARKS \
	XORL      AX, AX;       \
marks:                      \
	VMOVDQU64 (BX), Z0;     \
	VPTESTNMB Z0, Z0, K1;   \
	KMOVQ     K1, (SP)(AX*8); \
	ADDQ      $64, BX;      \
	INCL      AX;           \
	CMPL      AX, $16;      \
	JLT       marks;        \
	VMOVDQU64 (SP), Z0;     \
	VMOVDQU64 64(SP), Z1

// Z6 has the xors less the page. Their high bits choose a word of Z0 and Z1, and their
// low four bits rotate it. DI is the end of what is left of b, and AX counts what is found.
#define SIFT(LOAD, bytes) \
	READ_MARKS;                      \
	VMOVDQU64    backwards<>(SB), Z2; \
	VPBROADCASTW DX, Z3;             \
	MOVL         $1, DX;             \
	VPBROADCASTW DX, Z4;             \
	MOVL         $1024, DX;          \
	VPBROADCASTW DX, Z5;             \
	XORL         AX, AX;             \
pairs:                               \
	SUBQ         $bytes, DI;         \
	LOAD         (DI), Z6;           \
	LOAD         (SI), Z7;           \
	VPERMW       Z6, Z2, Z6;         \
	VPTERNLOGD   $0x96, Z3, Z7, Z6;  \
	VPCMPUW      $1, Z5, Z6, K1;     \
	VPSRLW       $4, Z6, Z7;         \
	VPERMI2W     Z1, Z0, Z7;         \
	VPSHRDVW     Z6, Z7, Z7;         \
	VPTESTMW     Z4, Z7, K1, K1;     \
	VPCOMPRESSW.Z Z6, K1, Z6;        \
	VMOVDQU64    Z6, (R8)(AX*2);     \
	KMOVD        K1, DX;             \
	POPCNTL      DX, DX;             \
	ADDQ         DX, AX;             \
	ADDQ         $bytes, SI;         \
	SUBQ         $32, CX;            \
	JNZ          pairs;              \
	VZEROUPPER

// func siftBytesAVX512(sieve *Sieve, marks *[Page]byte, a, b unsafe.Pointer, count, page int) int
TEXT ·siftBytesAVX512(SB), NOSPLIT, $128-56
	MOVQ sieve+0(FP), R8
	MOVQ marks+8(FP), BX
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), DI
	MOVQ count+32(FP), CX
	MOVQ page+40(FP), DX
	ADDQ $1, DI
	SIFT(VPMOVZXBW, 32)
	MOVQ AX, ret+48(FP)
	RET

// func siftWordsAVX512(sieve *Sieve, marks *[Page]byte, a, b unsafe.Pointer, count, page int) int
TEXT ·siftWordsAVX512(SB), NOSPLIT, $128-56
	MOVQ sieve+0(FP), R8
	MOVQ marks+8(FP), BX
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), DI
	MOVQ count+32(FP), CX
	MOVQ page+40(FP), DX
	ADDQ $2, DI
	SIFT(VMOVDQU64, 64)
	MOVQ AX, ret+48(FP)
	RET
