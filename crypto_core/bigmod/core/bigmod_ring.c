#include "bigmod_ring.h"

#include "watchdog.h"

/* A squaring doubles the exponent that a shift gave. More than two cost more than they save. */
#define SQUARINGS ((ARITH_R_BITS % 2 == 0) + (ARITH_R_BITS % 4 == 0))

void ring_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                   const bigmod_ring *ring, arith_work *work) {
    SABER_FEED_WATCHDOG();
    arith_multiply(r, a, b, ring->n.words, &ring->modulus, work);
}

void ring_square(arith_value *r, const arith_value *a, const bigmod_ring *ring, arith_work *work) {
    SABER_FEED_WATCHDOG();
    arith_square(r, a, ring->n.words, &ring->modulus, work);
}

/* R^2 is 2^ARITH_R_BITS in Montgomery form. The shift runs modulo a multiple of n whose top bit is
 * set, so that it starts at 2^(BIGMOD_BITS - 1) however short n is. */
void ring_init(bigmod_ring *ring, bigmod_number *x, bigmod_number *y, ring_work *work) {
    const size_t distance = ARITH_R_BITS + (ARITH_R_BITS >> SQUARINGS) - (BIGMOD_BITS - 1);

    arith_prepare(&ring->modulus, ring->n.words, &work->arith);
    copy(y, &ring->n);
    bigmod_normalise(y->words, BIGMOD_WORDS);
    bigmod_set(x->words, 0, BIGMOD_WORDS);
    x->words[BIGMOD_WORDS - 1] = 1U << 31;
    bigmod_reduce_once(x->words, 0, y->words, BIGMOD_WORDS);

    bigmod_shift_modulo(x->words, distance, y->words, BIGMOD_WORDS);
    arith_load(&ring->r_squared, x->words);
    for (unsigned left = SQUARINGS; left != 0; left--) {
        ring_square(&ring->r_squared, &ring->r_squared, ring, &work->arith);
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
