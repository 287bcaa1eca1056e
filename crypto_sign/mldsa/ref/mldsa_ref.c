/* mldsa_arith.h in portable C, by Montgomery multiplication. Products carry the factor 2^-32. */
#include "bytes.h"
#include "mldsa_arith.h"
#include "mldsa_ref_tables.h"

/* floor(a b / 2^32). A Cortex-M3 ends a long multiply early and an M0 calls a helper, so unless
 * the core is known to be safe this takes halves, hidden so that no compiler rejoins them. */
SABER_INLINE int32_t high_product(int32_t a, int32_t b) {
#if UINTPTR_MAX > 0xffffffff || defined(__ARM_FEATURE_DSP)
    return (int32_t)((int64_t)a * b >> 32);
#else
    const int32_t a_high = a >> 16, a_low = (int32_t)value_barrier((uint32_t)a & 0xffff);
    const int32_t b_high = b >> 16, b_low = (int32_t)value_barrier((uint32_t)b & 0xffff);
    const int32_t first = a_high * b_low + (int32_t)((uint32_t)a_low * (uint32_t)b_low >> 16);
    const int32_t second = a_low * b_high + (first & 0xffff);
    return a_high * b_high + (first >> 16) + (second >> 16);
#endif
}

/* a b / 2^32 modulo q, within q/2 + |a b| / 2^32. */
SABER_INLINE int32_t montgomery(int32_t a, int32_t b) {
    const int32_t multiple = (int32_t)((uint32_t)a * (uint32_t)b * Q_INVERSE);
    return high_product(a, b) - high_product(multiple, MLDSA_Q);
}

SABER_NOINLINE void mldsa_ntt(int32_t poly[MLDSA_N]) {
    const int32_t *zeta = zetas;
    for (size_t half = MLDSA_N / 2; half != 0; half /= 2) {
        for (int32_t *block = poly; block != poly + MLDSA_N; block += 2 * half) {
            const int32_t w = *++zeta;
            for (size_t j = 0; j < half; j++) {
                const int32_t t = montgomery(block[j + half], w);
                block[j + half] = block[j] - t;
                block[j] += t;
            }
        }
    }
}

/* Inputs are below 3q/4, so the sum of all 256 fits a word. */
SABER_NOINLINE void mldsa_inverse_ntt(int32_t poly[MLDSA_N]) {
    const int32_t *zeta = zetas + MLDSA_N;
    for (size_t half = 1; half != MLDSA_N; half *= 2) {
        for (int32_t *block = poly; block != poly + MLDSA_N; block += 2 * half) {
            const int32_t w = *--zeta;
            for (size_t j = 0; j < half; j++) {
                const int32_t difference = block[j + half] - block[j];
                block[j] += block[j + half];
                block[j + half] = montgomery(difference, w);
            }
        }
    }
    for (size_t j = 0; j < MLDSA_N; j++) {
        poly[j] = montgomery(poly[j], INVERSE_SCALE);
    }
}

SABER_NOINLINE void mldsa_multiply(int32_t out[MLDSA_N], const int32_t a[MLDSA_N],
                                   const int32_t b[MLDSA_N]) {
    for (size_t j = 0; j < MLDSA_N; j++) {
        out[j] = montgomery(a[j], b[j]);
    }
}

#if MLDSA_BY_ROWS
SABER_NOINLINE static void dot(int32_t *out, const int32_t *a, const int32_t *b, size_t terms) {
    for (size_t j = 0; j < MLDSA_N; j++) {
        int32_t sum = 0;
        for (size_t at = j; at < terms * MLDSA_N; at += MLDSA_N) {
            sum += montgomery(a[at], b[at]);
        }
        out[j] = centred(sum);
    }
}

#define DOT(terms)                                                                                 \
    void mldsa_dot##terms(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b) {              \
        dot(out, a, b, terms);                                                                     \
    }
DOT(4)
DOT(5)
DOT(6)
DOT(7)
DOT(8)
#endif

SABER_INLINE uint32_t load24(const uint8_t *in) {
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16;
}

SABER_NOINLINE void mldsa_multiply_add24(uint8_t *sums, const int32_t *a, const int32_t *b,
                                         size_t count) {
    for (size_t j = 0; j < count; j++, sums += 3) {
        const int32_t sum = ((int32_t)(load24(sums) << 8) >> 8) + montgomery(a[j], b[j]);
        const uint32_t reduced = (uint32_t)centred(sum);
        sums[0] = (uint8_t)reduced;
        sums[1] = (uint8_t)(reduced >> 8);
        sums[2] = (uint8_t)(reduced >> 16);
    }
}

SABER_NOINLINE size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count) {
    size_t kept = 0;
    for (size_t j = 0; j < count; j++) {
        const uint32_t candidate = load24(in + 3 * j) & 0x7fffff;
        if (candidate < MLDSA_Q) {
            out[kept++] = (int32_t)candidate;
        }
    }
    return kept;
}
