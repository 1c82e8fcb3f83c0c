// What a careful person writes for one variant: a flag or a set of bits for each line.
// "variants LOOP N" prints the checksum of checksum.go.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint16_t low, high;
static void add(long v) {
    low += v;
    high += low;
}

// Wythoff's game, which stops at a + b <= 2.
static void terminal(int n) {
    char *column = calloc(n + 1, 1);
    char *diagonal = calloc(2 * n + 1, 1);
    for (int a = 0; a <= n; a++) {
        int row = 0;
        for (int b = 0; b <= n && (!row || a + b <= 2); b++) {
            if (a + b > 2 && (column[b] || diagonal[n + b - a])) continue;
            row = column[b] = diagonal[n + b - a] = 1;
            add(a);
            add(b);
        }
    }
}

// Wythoff's game, in which stones are taken from one heap only if it is the larger.
static void larger(int n) {
    int words = 3 * n / 64 + 2; // a position has at most 3n options
    uint64_t *none = calloc(words, sizeof *none);
    uint64_t *row = calloc(words, sizeof *row);
    uint64_t *columns = calloc((n + 1L) * words, sizeof *columns);
    uint64_t *diagonals = calloc((2 * n + 1L) * words, sizeof *diagonals);
    for (int a = 0; a <= n; a++) {
        memset(row, 0, words * sizeof *row);
        for (int b = 0; b <= n; b++) {
            uint64_t *column = columns + (long)b * words;
            uint64_t *diagonal = diagonals + (long)(n + b - a) * words;
            uint64_t *fromA = a >= b ? column : none;
            uint64_t *fromB = b >= a ? row : none;
            int w = 0;
            while (!~(diagonal[w] | fromA[w] | fromB[w])) w++;
            int bit = __builtin_ctzll(~(diagonal[w] | fromA[w] | fromB[w]));
            row[w] |= 1ULL << bit;
            column[w] |= 1ULL << bit;
            diagonal[w] |= 1ULL << bit;
            add(64 * w + bit);
        }
    }
}

// Nim on three heaps with one pass, which may not be the last move. Without it, a xor b xor c = 0 loses.
static void pass(int n) {
    int side = n + 1;
    char *alongA = calloc(side * side, 1);
    char *alongB = calloc(side * side, 1);
    for (int a = 0; a <= n; a++)
        for (int b = 0; b <= n; b++)
            for (int c = 0; c <= n; c++) {
                if (alongA[b * side + c] || alongB[a * side + c] || ((a ^ b) == c && a + b + c > 0)) continue;
                alongA[b * side + c] = alongB[a * side + c] = 1;
                add(a);
                add(b);
                add(c);
                break;
            }
}

// Chomp on three rows of lengths a >= b >= c.
static void chomp(int n) {
    int side = n + 1;
    char *shorterA = calloc(side * side, 1); // by b and c: some (t, b, c) loses
    char *shorterB = calloc(side, 1);        // by c, for this a: some (a, t, c) loses
    int *leastEqual = malloc(side * sizeof *leastEqual); // by c: the least t for which (t, t, c) loses
    for (int c = 0; c <= n; c++) leastEqual[c] = side;
    int leastCube = side; // the least t for which (t, t, t) loses
    for (int a = 1; a <= n; a++) {
        memset(shorterB, 0, side);
        int leastSquare = side; // the least t for which (a, t, t) loses
        for (int b = 0; b <= a; b++)
            for (int c = 0; c <= b && c < leastCube && c < leastSquare; c++) {
                if (shorterA[b * side + c] || shorterB[c] || leastEqual[c] <= b) continue;
                shorterA[b * side + c] = shorterB[c] = 1;
                if (a == b) leastEqual[c] = a;
                if (b == c) leastSquare = b;
                if (a == c) leastCube = a;
                add(a);
                add(b);
                add(c);
                break;
            }
    }
}

// A value is marked for heap h if its entry here is h + 1.
static int seen[1 << 16];
static int mex(int h) {
    int value = 0;
    while (seen[value] == h + 1) value++;
    add(value);
    return value;
}

// Take a square, but not from a heap below 3.
static void squares(int n) {
    uint16_t *g = calloc(n + 1, sizeof *g);
    for (int h = 0; h <= n; h++) {
        for (int k = 1; h >= 3 && k * k <= h; k++) seen[g[h - k * k]] = h + 1;
        g[h] = mex(h);
    }
}

// The losing heaps of that game.
static void sieve(int n) {
    char *wins = calloc(n + 1, 1);
    for (long h = 0; h <= n; h++) {
        if (wins[h] && h >= 3) continue;
        add(h);
        for (long k = 1; h + k * k <= n; k++) wins[h + k * k] = 1;
    }
}

// Take a prime, but not from a multiple of 7.
static void primes(int n) {
    uint16_t *g = calloc(n + 1, sizeof *g);
    int *amounts = calloc(n + 1, sizeof *amounts);
    char *composite = calloc(n + 1, 1);
    int count = 0;
    for (int h = 0; h <= n; h++) {
        if (h >= 2 && !composite[h]) {
            amounts[count++] = h;
            for (long q = (long)h * h; q <= n; q += h) composite[q] = 1;
        }
        for (int i = 0; h % 7 != 0 && i < count; i++) seen[g[h - amounts[i]]] = h + 1;
        g[h] = mex(h);
    }
}

// The octal game 0.6, which stops at heap 5.
static void officers(int n) {
    uint16_t *g = calloc(n + 1, sizeof *g);
    for (int h = 0; h <= n; h++) {
        for (int i = 0; h >= 2 && h != 5 && 2 * i <= h - 1; i++) seen[g[i] ^ g[h - 1 - i]] = h + 1;
        g[h] = mex(h);
    }
}

// Take 3, or a divisor other than the heap.
static void divisors(int n) {
    uint16_t *g = calloc(n + 1, sizeof *g);
    for (int h = 0; h <= n; h++) {
        if (h >= 3) seen[g[h - 3]] = h + 1;
        for (int d = 1; h > 1 && d * d <= h; d++) {
            if (h % d != 0) continue;
            seen[g[h - d]] = h + 1;
            if (d > 1) seen[g[h - h / d]] = h + 1;
        }
        g[h] = mex(h);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int n = atoi(argv[2]);
    if (!strcmp(argv[1], "terminal")) terminal(n);
    if (!strcmp(argv[1], "larger")) larger(n);
    if (!strcmp(argv[1], "pass")) pass(n);
    if (!strcmp(argv[1], "chomp")) chomp(n);
    if (!strcmp(argv[1], "squares")) squares(n);
    if (!strcmp(argv[1], "sieve")) sieve(n);
    if (!strcmp(argv[1], "primes")) primes(n);
    if (!strcmp(argv[1], "officers")) officers(n);
    if (!strcmp(argv[1], "divisors")) divisors(n);
    printf("checksum: %X\n", (uint32_t)high << 16 | low);
}
