#include "saber_toom_cook.h"

#include <stddef.h>

#include "target.h"

#define SCHOOLBOOK_SIZE 16

/* Exact division by an odd number is multiplication by its inverse modulo 2^16. */
#define INVERSE_3 43691U
#define INVERSE_9 36409U
#define INVERSE_15 61167U
SABER_STATIC_ASSERT(inverses, (3 * INVERSE_3 & 0xffff) == 1 && (9 * INVERSE_9 & 0xffff) == 1 &&
                                  (15 * INVERSE_15 & 0xffff) == 1);

enum { AT_0, AT_1, AT_MINUS_1, AT_2, AT_HALF, AT_MINUS_HALF, AT_INFINITY };

/* The weights of the four limbs at each point; those at 1/2 and -1/2 are scaled by 8. */
static const int8_t WEIGHTS[TOOM_POINTS][4] = {
    [AT_0] = {1, 0, 0, 0},        [AT_1] = {1, 1, 1, 1},    [AT_MINUS_1] = {1, -1, 1, -1},
    [AT_2] = {1, 2, 4, 8},        [AT_HALF] = {8, 4, 2, 1}, [AT_MINUS_HALF] = {8, -4, 2, -1},
    [AT_INFINITY] = {0, 0, 0, 1},
};

/* out[0..2n) = a[0..n) * b[0..n), for n = SCHOOLBOOK_SIZE */
static void schoolbook(uint16_t *restrict out, const uint16_t *a, const uint16_t *b) {
    for (size_t j = 0; j < SCHOOLBOOK_SIZE; j++) {
        out[j] = 0;
    }
    for (size_t i = 0; i < SCHOOLBOOK_SIZE; i++) {
        uint32_t factor = a[i];
        SABER_UNROLL
        for (size_t j = 0; j < SCHOOLBOOK_SIZE; j++) {
            out[i + j] = (uint16_t)(out[i + j] + factor * b[j]);
        }
        out[i + SCHOOLBOOK_SIZE] = 0;
    }
}

/* out[0..2n) = a[0..n) * b[0..n). Each level takes 2n words of scratch. */
/* NOLINTNEXTLINE(misc-no-recursion): two levels deep */
SABER_NOINLINE static void karatsuba(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t n,
                                     uint16_t *scratch) {
    if (n == SCHOOLBOOK_SIZE) {
        schoolbook(out, a, b);
        return;
    }
    size_t half = n / 2;
    uint16_t *a_sum = scratch, *b_sum = scratch + half, *middle = scratch + n;
    for (size_t i = 0; i < half; i++) {
        a_sum[i] = (uint16_t)(a[i] + a[i + half]);
        b_sum[i] = (uint16_t)(b[i] + b[i + half]);
    }
    karatsuba(middle, a_sum, b_sum, half, scratch + 2 * n);
    karatsuba(out, a, b, half, scratch + 2 * n);
    karatsuba(out + n, a + half, b + half, half, scratch + 2 * n);
    for (size_t i = 0; i < n; i++) {
        middle[i] = (uint16_t)(middle[i] - out[i] - out[i + n]);
    }
    for (size_t i = 0; i < n; i++) {
        out[i + half] = (uint16_t)(out[i + half] + middle[i]);
    }
}

static void evaluate(uint16_t out[TOOM_LIMB], const uint16_t in[SABER_N], const int8_t weights[4]) {
    for (size_t i = 0; i < TOOM_LIMB; i++) {
        int32_t value = 0;
        SABER_UNROLL
        for (size_t limb = 0; limb < 4; limb++) {
            value += weights[limb] * (int32_t)in[i + limb * TOOM_LIMB];
        }
        out[i] = (uint16_t)value;
    }
}

/* Recovers coefficient i of the product's seven limbs c0..c6 from its values at the points. */
SABER_INLINE void interpolate(uint32_t c[TOOM_POINTS], const saber_toom_cook_work *work, size_t i) {
    uint32_t plus = work->products[AT_1][i], minus = work->products[AT_MINUS_1][i];
    uint32_t half = work->products[AT_HALF][i], minus_half = work->products[AT_MINUS_HALF][i];
    c[0] = work->products[AT_0][i];
    c[6] = work->products[AT_INFINITY][i];

    uint32_t even = ((plus + minus) >> 1) - c[0] - c[6];                       /* c2 + c4 */
    uint32_t even_half = (((half + minus_half) >> 1) - 64 * c[0] - c[6]) >> 2; /* 4 c2 + c4 */
    c[2] = (even_half - even) * INVERSE_3;
    c[4] = even - c[2];

    uint32_t odd = (plus - minus) >> 1; /* c1 + c3 + c5 */
    uint32_t odd_two = work->products[AT_2][i] - c[0] - 4 * c[2] - 16 * c[4] - 64 * c[6];
    uint32_t high = (odd_two >> 1) - odd;            /* 3 c3 + 15 c5 */
    uint32_t low = ((half - minus_half) >> 2) - odd; /* 15 c1 + 3 c3 */
    c[3] = (15 * odd - high - low) * INVERSE_9;
    c[1] = (low - 3 * c[3]) * INVERSE_15;
    c[5] = (high - 3 * c[3]) * INVERSE_15;
}

void saber_toom_cook_mac(uint16_t sum[SABER_N], saber_toom_cook_work *work) {
    for (size_t point = 0; point < TOOM_POINTS; point++) {
        evaluate(work->a_at_point, work->a, WEIGHTS[point]);
        evaluate(work->b_at_point, work->b, WEIGHTS[point]);
        karatsuba(work->products[point], work->a_at_point, work->b_at_point, TOOM_LIMB,
                  work->karatsuba);
    }
    for (size_t i = 0; i < 2 * TOOM_LIMB; i++) {
        uint32_t c[TOOM_POINTS];
        interpolate(c, work, i);
        SABER_UNROLL
        for (size_t limb = 0; limb < TOOM_POINTS; limb++) {
            size_t degree = i + limb * TOOM_LIMB; /* x^256 = -1 */
            uint32_t term = degree < SABER_N ? c[limb] : 0U - c[limb];
            sum[degree % SABER_N] = (uint16_t)(sum[degree % SABER_N] + term);
        }
    }
}
