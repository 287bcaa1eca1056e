#include "bigmod_ring.h"

/* The last bits of R's exponent come by squaring, and the others by doubling, which is cheaper. */
#define SQUARINGS 7

void ring_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                   const bigmod_ring *ring, arith_work *work) {
    arith_multiply(r, a, b, ring->n.words, &ring->modulus, work);
}

void ring_square(arith_value *r, const arith_value *a, const bigmod_ring *ring, arith_work *work) {
    arith_square(r, a, ring->n.words, &ring->modulus, work);
}

static void double_modulo(bigmod_number *x, const bigmod_number *m, size_t times) {
    for (; times != 0; times--) {
        const uint32_t top = bigmod_add(x->words, x->words, ~0U, BIGMOD_WORDS);
        bigmod_reduce_once(x->words, top, m->words, BIGMOD_WORDS);
    }
}

/* R^2 is 2^ARITH_R_BITS in Montgomery form. The doublings run modulo a multiple of n whose top bit
 * is set, so that they start at 2^(BIGMOD_BITS - 1) however short n is. */
void ring_init(bigmod_ring *ring, bigmod_number *x, bigmod_number *y, ring_work *work) {
    arith_value *power = &ring->r_squared, *two = &work->spare;

    arith_prepare(&ring->modulus, ring->n.words, &work->arith);
    saber_copy((uint8_t *)y, (const uint8_t *)&ring->n, sizeof *y);
    bigmod_normalise(y->words, BIGMOD_WORDS);
    bigmod_set(x->words, 0, BIGMOD_WORDS);
    x->words[BIGMOD_WORDS - 1] = 1U << 31;
    bigmod_reduce_once(x->words, 0, y->words, BIGMOD_WORDS);

    double_modulo(x, y, ARITH_R_BITS - BIGMOD_BITS + 2);
    arith_load(two, x->words);
    double_modulo(x, y, (ARITH_R_BITS >> SQUARINGS) - 1);
    arith_load(power, x->words);
    for (unsigned bit = SQUARINGS; bit-- != 0;) {
        ring_square(power, power, ring, &work->arith);
        if (ARITH_R_BITS >> bit & 1) {
            ring_multiply(power, power, two, ring, &work->arith);
        }
    }
}

void ring_enter(arith_value *r, const bigmod_number *x, const bigmod_ring *ring, ring_work *work) {
    arith_load(r, x->words);
    ring_multiply(r, r, &ring->r_squared, ring, &work->arith);
}

void ring_leave_times(bigmod_number *x, const arith_value *a, const bigmod_ring *ring,
                      ring_work *work) {
    arith_load(&work->spare, x->words);
    ring_multiply(&work->spare, a, &work->spare, ring, &work->arith);
    const uint32_t top = arith_store(x->words, &work->spare);
#ifdef ARITH_SIGNED
    (void)bigmod_add(x->words, ring->n.words, 0U - top, BIGMOD_WORDS);
#else
    bigmod_reduce_once(x->words, top, ring->n.words, BIGMOD_WORDS);
#endif
}

void ring_leave(bigmod_number *x, const arith_value *a, const bigmod_ring *ring, ring_work *work) {
    bigmod_set(x->words, 1, BIGMOD_WORDS);
    ring_leave_times(x, a, ring, work);
}
