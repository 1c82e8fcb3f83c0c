// The loops that a contest programmer writes. "textbook LOOP N" prints the checksum of checksum.go.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint16_t low, high;
static void add(long v) {
    low += v;
    high += low;
}

// The amounts ascend, and end with one above n. A value is marked for heap h if its entry in seen is h + 1.
static void subtraction(const int *amounts, int n) {
    uint16_t *g = calloc(n + 1, sizeof *g);
    static int seen[1 << 16];
    for (int h = 0; h <= n; h++) {
        for (const int *s = amounts; *s <= h; s++) seen[g[h - *s]] = h + 1;
        while (seen[g[h]] == h + 1) g[h]++;
        add(g[h]);
    }
}

static void squares(int n) {
    int *amounts = calloc(n + 2, sizeof *amounts);
    for (long k = 1; (k - 1) * (k - 1) <= n; k++) amounts[k - 1] = k * k;
    subtraction(amounts, n);
}

static void primes(int n) {
    int *amounts = calloc(n + 2, sizeof *amounts);
    int count = 0;
    char *composite = calloc(n + 1, 1);
    for (long p = 2; p <= n; p++) {
        if (composite[p]) continue;
        amounts[count++] = p;
        for (long q = p * p; q <= n; q += p) composite[q] = 1;
    }
    amounts[count] = n + 1;
    subtraction(amounts, n);
}

// The sieve that Eppstein analyses: each losing heap strikes out the heaps above it.
static void sieve(int n) {
    char *wins = calloc(n + 1, 1);
    for (long h = 0; h <= n; h++) {
        if (wins[h]) continue;
        add(h);
        for (long k = 1; h + k * k <= n; k++) wins[h + k * k] = 1;
    }
}

static void wythoff(int n) {
    int width = n + 1;
    int stamp = 0;
    int *seen = calloc(3 * width, sizeof *seen); // a position has at most 3n options
    uint16_t *g = calloc(width * width, sizeof *g);
    for (int a = 0; a <= n; a++)
        for (int b = 0; b <= n; b++) {
            uint16_t *cell = &g[a * width + b];
            stamp++;
            for (int k = 1; k <= a; k++) seen[cell[-k * width]] = stamp;
            for (int k = 1; k <= b; k++) seen[cell[-k]] = stamp;
            for (int k = 1; k <= a && k <= b; k++) seen[cell[-k * width - k]] = stamp;
            while (seen[*cell] == stamp) ++*cell;
            add(*cell);
        }
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int n = atoi(argv[2]);
    if (!strcmp(argv[1], "squares")) squares(n);
    if (!strcmp(argv[1], "primes")) primes(n);
    if (!strcmp(argv[1], "sieve")) sieve(n);
    if (!strcmp(argv[1], "wythoff")) wythoff(n);
    printf("checksum: %X\n", (uint32_t)high << 16 | low);
}
