/* A power of public numbers, for verifying. It branches on them, takes the multiplier that the
 * variant has for such, and wipes nothing. */
#define BIGMOD_PUBLIC_OPERANDS

#include "bigmod_divide.h"
#include "bigmod_rsa.h"
#include "watchdog.h"

#include "bigmod_arith.h"

#ifdef BIGMOD_HALF_NAME

#ifdef ARITH_SIGNED
#error "a variant with signed values needs another multiplier for public operands"
#endif

#define SHIFT_WORDS (ARITH_R_BITS / 128 * 4)

typedef struct {
    uint32_t divisor[BIGMOD_WORDS], dividend[SHIFT_WORDS + BIGMOD_WORDS];
} division_work;

typedef struct {
    arith_modulus modulus;
    arith_value base;
    union {
        division_work division;
        struct {
            arith_value value;
            arith_work work;
        } power;
    } scratch;
} workspace;

#ifndef ARITH_HAS_BAND
static void arith_band(uint32_t *t, const uint32_t *x, const uint32_t factor[4]) {
    for (size_t i = 0; i < 4; i++) {
        t[BIGMOD_WORDS + i] = bigmod_add_multiple(t + i, x, factor[i], BIGMOD_WORDS);
    }
}
#endif

/* Montgomery form without R^2: the remainder of x * R by a multiple of n whose top bit is set. */
static void enter(workspace *w, const uint32_t *x, const uint32_t *n) {
    uint32_t *const m = w->scratch.division.divisor, *const lowest = w->scratch.division.dividend;
    uint32_t *t = lowest + SHIFT_WORDS;
    bigmod_divisor divisor;

    saber_copy((uint8_t *)m, (const uint8_t *)n, BIGMOD_BYTES);
    saber_copy((uint8_t *)t, (const uint8_t *)x, BIGMOD_BYTES);
    while (m[BIGMOD_WORDS - 1] >> 31 == 0) {
        (void)bigmod_add(m, m, ~0U, BIGMOD_WORDS);
    }
    if (ARITH_R_BITS % 128 != 0) {
        bigmod_shift_modulo(t, ARITH_R_BITS % 128, m, BIGMOD_WORDS);
    }
    bigmod_open_divisor(&divisor, m, BIGMOD_WORDS);
    while (t != lowest) {
        uint32_t quotient[4];

        t -= 4;
        bigmod_set(t, 0, 4);
        bigmod_estimate_quotient(quotient, t, &divisor);
        const uint32_t top = t[BIGMOD_WORDS] - quotient[0];
        arith_band(t, divisor.negated, quotient);
        bigmod_settle(t, top + t[BIGMOD_WORDS], &divisor);
    }
    arith_load(&w->base, t);
}

/* The last product takes x as it is, and so also leaves Montgomery form. */
SABER_NOINLINE void BIGMOD_NAME(public_power)(uint32_t *x, uint32_t e, const uint32_t *n) {
    workspace w;
    arith_value *const power = &w.scratch.power.value;
    arith_work *const work = &w.scratch.power.work;
    uint32_t bit = 1U << 31;

    enter(&w, x, n);
    arith_prepare(&w.modulus, n, work);
    while ((e & bit) == 0) {
        bit >>= 1;
    }
    for (const arith_value *from = &w.base; (bit >>= 1) != 0; from = power) {
        SABER_FEED_WATCHDOG();
        arith_square(power, from, n, &w.modulus, work);
        if (bit == 1) {
            arith_load(&w.base, x);
        }
        if (e & bit) {
            arith_multiply(power, power, &w.base, n, &w.modulus, work);
        }
    }
    if (arith_store(x, power) || !bigmod_public_less(x, n, BIGMOD_WORDS)) {
        (void)bigmod_subtract(x, n, ~0U, BIGMOD_WORDS);
    }
}

#endif
