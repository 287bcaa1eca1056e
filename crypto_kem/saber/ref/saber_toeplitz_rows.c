/* A Toeplitz matrix of size n is held as its 2n diagonals d, with T[i][j] = d[n + i - j]; d[0] is
 * never used in a product. Every loop has a constant length and operands that cannot overlap,
 * which is what GCC asks before it vectorises at -O2. */
#include "saber_toeplitz_rows.h"

#include <stddef.h>

#if SABER_REF_VECTORS

enum { BASE = 32, LANES = 8 };

typedef void multiplier(uint16_t *out, const uint16_t *d, const uint16_t *v, uint16_t *scratch);

SABER_INLINE void add(uint16_t *restrict out, const uint16_t *a, const uint16_t *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        out[i] = (uint16_t)(a[i] + b[i]);
    }
}

SABER_INLINE void subtract(uint16_t *restrict out, const uint16_t *a, const uint16_t *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        out[i] = (uint16_t)(a[i] - b[i]);
    }
}

SABER_INLINE void add_multiple(uint16_t *restrict sum, const uint16_t *restrict a, uint32_t factor,
                               size_t n) {
    for (size_t i = 0; i < n; i++) {
        sum[i] = (uint16_t)(sum[i] + a[i] * factor);
    }
}

/* Column by column, with the sums in registers. */
SABER_NOINLINE static void product_32(uint16_t *restrict out, const uint16_t *d, const uint16_t *v,
                                      uint16_t *scratch) {
    uint16_t sums[BASE] = {0};
    (void)scratch;
    for (size_t j = 0; j < BASE; j++) {
        SABER_UNROLL
        for (size_t i = 0; i < BASE; i += LANES) {
            add_multiple(sums + i, d + BASE + i - j, v[j], LANES);
        }
    }
    for (size_t i = 0; i < BASE; i++) {
        out[i] = sums[i];
    }
}

/* Three products of half the size:
 *
 *     | T1 T0 | | v0 |   | T1 (v0 + v1) + (T0 - T1) v1 |
 *     | T2 T1 | | v1 | = | T1 (v0 + v1) + (T2 - T1) v0 |
 */
SABER_INLINE void split(uint16_t *restrict out, const uint16_t *restrict d,
                        const uint16_t *restrict v, uint16_t *restrict scratch, size_t n,
                        multiplier *half_product) {
    const size_t half = n / 2;
    uint16_t *shared = scratch, *v_sum = scratch + half, *difference = scratch + n;

    add(v_sum, v, v + half, half);
    half_product(shared, d + half, v_sum, scratch + 2 * n);
    subtract(difference, d, d + half, n);
    half_product(out, difference, v + half, scratch + 2 * n);
    add_multiple(out, shared, 1, half);
    subtract(difference, d + n, d + half, n);
    half_product(out + half, difference, v, scratch + 2 * n);
    add_multiple(out + half, shared, 1, half);
}

SABER_NOINLINE static void product_64(uint16_t *out, const uint16_t *d, const uint16_t *v,
                                      uint16_t *scratch) {
    split(out, d, v, scratch, 64, product_32);
}

SABER_NOINLINE static void product_128(uint16_t *out, const uint16_t *d, const uint16_t *v,
                                       uint16_t *scratch) {
    split(out, d, v, scratch, 128, product_64);
}

void saber_toeplitz_mac(uint16_t sum[SABER_N], saber_toeplitz_work *work) {
    for (size_t i = 0; i < SABER_N; i++) { /* x^256 = -1 */
        work->diagonals[i] = (uint16_t)(0U - work->a[i]);
        work->diagonals[SABER_N + i] = work->a[i];
    }
    split(work->products, work->diagonals, work->b, work->levels, SABER_N, product_128);
    add_multiple(sum, work->products, 1, SABER_N);
}

#endif
