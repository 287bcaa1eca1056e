/* The transforms and their products (FIPS 203, section 4.3). */
#include "mlkem_ref.h"

/* zeta^BitRev7(i) 2^16, centred */
static const int16_t twiddles[MLKEM_N / 2] = REF_TWIDDLES;

/* Each layer adds less than 2,200 to the bound, so values end within 19,000. */
void mlkem_ntt(int16_t *poly) {
    const int16_t *twiddle = twiddles + 1;
    for (size_t half = MLKEM_N / 2; half >= 2; half /= 2) {
        for (int16_t *low = poly; low != poly + MLKEM_N; low += 2 * half, twiddle++) {
            for (size_t i = 0; i < half; i++) {
                const int32_t product = montgomery(*twiddle * low[half + i]);
                low[half + i] = (int16_t)(low[i] - product);
                low[i] = (int16_t)(low[i] + product);
            }
        }
    }
}

void mlkem_ntt_small(int16_t *out, const uint8_t *small, unsigned eta) {
    for (size_t i = 0; i < MLKEM_N; i++) {
        out[i] = (int16_t)(nibble(small, i) - (int32_t)eta);
    }
    mlkem_ntt(out);
}

static void scale(int16_t *poly, int32_t factor) {
    for (size_t i = 0; i < MLKEM_N; i++) {
        poly[i] = (int16_t)montgomery(poly[i] * factor);
    }
}

/* Values stay below q in size. */
void mlkem_inverse(int16_t *poly) {
    const int16_t *twiddle = twiddles + MLKEM_N / 2 - 1;
    for (size_t half = 2; half <= MLKEM_N / 2; half *= 2) {
        for (int16_t *low = poly; low != poly + MLKEM_N; low += 2 * half, twiddle--) {
            for (size_t i = 0; i < half; i++) {
                const int32_t difference = low[half + i] - low[i];
                low[i] = (int16_t)residue(low[i] + low[half + i]);
                low[half + i] = (int16_t)montgomery(*twiddle * difference);
            }
        }
    }
    scale(poly, REF_INVERSE_SCALE);
}

void mlkem_unscale(int16_t *poly) {
    scale(poly, REF_R_SQUARED);
}

/* sum += (a0 + a1 X) s / 2^16 modulo X^2 - gamma, for the pair that starts at value `index`
 * (algorithm 12). The sum is left in [0, q). */
SABER_INLINE void add_product(int16_t *sum, int32_t a0, int32_t a1, const int16_t *s,
                              size_t index) {
    const int32_t twiddle = twiddles[MLKEM_N / 4 + index / 4];
    const int32_t gamma = index % 4 == 0 ? twiddle : -twiddle;
    sum[0] = (int16_t)residue(sum[0] + montgomery(a0 * s[0] + gamma * montgomery(a1 * s[1])));
    sum[1] = (int16_t)residue(sum[1] + montgomery(a0 * s[1] + a1 * s[0]));
}

static void clear(int16_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = 0;
    }
}

void mlkem_multiply_add(int16_t *sum, const int16_t *a, const int16_t *s, size_t count,
                        size_t first) {
    for (size_t i = 0; i < count; i += 2) {
        add_product(sum + i, a[i], a[i + 1], s + i, first + i);
    }
}

void mlkem_multiply(int16_t *sum, const int16_t *a, const int16_t *s, size_t count, size_t first) {
    clear(sum, count);
    mlkem_multiply_add(sum, a, s, count, first);
}

static void dot(int16_t *out, const uint8_t *packed, const mlkem_poly *s, size_t terms) {
    clear(out, MLKEM_N);
    for (size_t j = 0; j < terms; j++, packed += MLKEM_POLY_BYTES) {
        for (size_t i = 0; i < MLKEM_N; i += 2) {
            add_product(out + i, value12(packed, i), value12(packed, i + 1), s[j].values + i, i);
        }
    }
}

void mlkem_dot2(int16_t *out, const uint8_t *packed, const mlkem_poly *s) {
    dot(out, packed, s, 2);
}

void mlkem_dot3(int16_t *out, const uint8_t *packed, const mlkem_poly *s) {
    dot(out, packed, s, 3);
}

void mlkem_dot4(int16_t *out, const uint8_t *packed, const mlkem_poly *s) {
    dot(out, packed, s, 4);
}
