/* The integers modulo N in Montgomery form, over a variant's multiplier.
 *
 * A variant's bigmod_arith.h defines what follows, its functions as SABER_INLINE wrappers of its
 * kernels. All is secret. `n` is always the odd modulus, of any length up to BIGMOD_BITS.
 *
 *   ARITH_TAG          a number below 256 that no other multiplier has
 *   ARITH_R_BITS       R = 2^ARITH_R_BITS, at least 2^BIGMOD_BITS
 *   ARITH_WINDOW_BITS  of a private exponent; the table has 2 to that many values
 *   ARITH_STACK_BYTES  the most stack that a call takes below its caller, when optimised
 *   arith_value        a residue in any redundant form: a structure whose member `words` is an
 *                      array of uint32_t, a multiple of 8 long, that covers all of it
 *   arith_modulus      what the multiplier precomputes
 *   arith_work         scratch space; it carries nothing from one call to the next
 *
 *   void arith_prepare(arith_modulus *, const uint32_t *n, arith_work *)
 *   void arith_load(arith_value *, const uint32_t *words)       any number of BIGMOD_BITS
 *   uint32_t arith_store(uint32_t *words, const arith_value *)  one below 2n; returns its top bit
 *
 *   void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
 *                       const uint32_t *n, const arith_modulus *, arith_work *)
 *   void arith_square(arith_value *r, const arith_value *a, and the same three)
 *       r = a * b / R modulo n, for any values that arith_load or these two gave; `r` may be
 *       either. If b was loaded from a number that is at most n, then r is below 2n.
 *
 * With ARITH_SIGNED, that r lies between -n and n instead, and arith_store returns its sign bit.
 *
 * With ARITH_HAS_LOOKUP, it also replaces the default of bigmod_power.c:
 *
 *   void arith_lookup(arith_value *, const arith_value *table, uint32_t index)
 *
 * bigmod_public_power.c defines BIGMOD_PUBLIC_OPERANDS first. It may then get a multiplier whose
 * time depends on its operands, but no signed one. With ARITH_HAS_BAND, that replaces its default:
 *
 *   void arith_band(uint32_t *t, const uint32_t *x, const uint32_t factor[4])
 *       t += x * factor, where t has the words of x before, and four more after
 */
#ifndef BIGMOD_RING_H
#define BIGMOD_RING_H

#include "bigmod_params.h"
#include "bigmod_words.h"
#include "wipe.h"

#include "bigmod_arith.h"

typedef struct {
    uint32_t words[BIGMOD_WORDS];
} bigmod_number;

/* An assignment would call memcpy. */
SABER_INLINE void copy(bigmod_number *out, const bigmod_number *in) {
    saber_copy((uint8_t *)out, (const uint8_t *)in, sizeof *out);
}

typedef struct {
    bigmod_number n;
    arith_value r_squared;
    arith_modulus modulus;
} bigmod_ring;

/* What the functions below work in. None keeps a number in its own frame, so one mark serves. */
typedef struct {
    arith_work arith;
    arith_value spare;
} ring_work;

#define RING_STACK_BYTES (SABER_MAX(ARITH_STACK_BYTES, BIGMOD_WORDS_STACK_BYTES) + 160)
#define RING_MARK(workspace) saber_mark_below(workspace, RING_STACK_BYTES)

#define ring_init BIGMOD_NAME(ring_init)
#define ring_multiply BIGMOD_NAME(ring_multiply)
#define ring_square BIGMOD_NAME(ring_square)
#define ring_enter BIGMOD_NAME(ring_enter)
#define ring_leave_times BIGMOD_NAME(ring_leave_times)
#define ring_leave BIGMOD_NAME(ring_leave)
#define ring_power_public BIGMOD_NAME(ring_power_public)
#define ring_power_secret BIGMOD_NAME(ring_power_secret)

/* Precomputes all for ring->n, which is odd. `x` and `y` are scratch space. */
void ring_init(bigmod_ring *ring, bigmod_number *x, bigmod_number *y, ring_work *work);

void ring_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                   const bigmod_ring *ring, arith_work *work);
void ring_square(arith_value *r, const arith_value *a, const bigmod_ring *ring, arith_work *work);

/* Any number into Montgomery form. */
void ring_enter(arith_value *r, const bigmod_number *x, const bigmod_ring *ring, ring_work *work);

/* Out of Montgomery form: x = a * x, where x was at most n, or x = a. The result is below n. */
void ring_leave_times(bigmod_number *x, const arith_value *a, const bigmod_ring *ring,
                      ring_work *work);
void ring_leave(bigmod_number *x, const arith_value *a, const bigmod_ring *ring, ring_work *work);

/* x = x^e for an x below n. `a` is scratch space. */
void ring_power_public(bigmod_number *x, uint32_t e, arith_value *a, const bigmod_ring *ring,
                       ring_work *work);

/* x = x^exponent, for a big-endian exponent. It holds its table, and returns the mark. */
saber_mark ring_power_secret(bigmod_number *x, const uint8_t *exponent, size_t size,
                             const bigmod_ring *ring, ring_work *work);

#endif
