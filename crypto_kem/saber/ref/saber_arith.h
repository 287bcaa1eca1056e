/* ref: one product at a time, in portable C. On Cortex-M it is Toom-Cook-4, which is small, and
 * elsewhere a Toeplitz product, which is quick with vectors. Strategy D; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_toeplitz_rows.h"
#include "saber_toom_cook.h"

#define ARITH_NAME "ref"

#if SABER_REF_VECTORS
typedef saber_toeplitz_work ref_multiplier;
#define ref_mac saber_toeplitz_mac
#else
typedef saber_toom_cook_work ref_multiplier;
#define ref_mac saber_toom_cook_mac
#endif

#if ARITH_STRATEGY != STRATEGY_D
#error "ref has no transform domain: it serves strategy D alone"
#endif

/* Clang spills more with the eight registers of Thumb-1, and more again in vectors for Helium. */
#if defined(__ARM_FEATURE_MVE)
#define ARITH_STACK_BYTES 1152
#elif defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 1
#define ARITH_STACK_BYTES 800
#else
#define ARITH_STACK_BYTES 640
#endif

typedef union {
    uint16_t coefficients[SABER_N];
    uint32_t word_aligned;
} arith_acc;

typedef union {
    ref_multiplier multiplier;
    uint32_t word_aligned;
} arith_work;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    ref_multiplier *operands = &work->multiplier;
    uint8_t *inbox = (uint8_t *)operands->products;
    saber_unpack(operands->a, source_take(source, inbox, SABER_N), source->bits, SABER_N);
    for (size_t i = 0; i < SABER_N / 2; i++) {
        operands->b[i] = (uint16_t)small_coefficient(secret->bytes[i]);
        operands->b[i + SABER_N / 2] = (uint16_t)small_coefficient(secret->bytes[i] >> 4U);
    }
    if (first) {
        saber_wipe(acc, sizeof *acc);
    }
    ref_mac(acc->coefficients, operands);
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
    return acc->coefficients;
}

#endif
