/* The arithmetic interface: what the core asks of a variant's saber_arith.h, and the defaults that
 * it fills in. A file chooses its strategy by defining ARITH_STRATEGY before it includes this one.
 *
 *     strategy    arith_secret     arith_acc
 *        A        transformed      transform domain
 *        B        transformed      modulo q             (ARITH_SUM_MOD_Q)
 *        C        a saber_small    transform domain     (ARITH_SECRET_COMPACT)
 *        D        a saber_small    modulo q             (both)
 *
 * saber_arith.h defines these, its functions as SABER_INLINE wrappers of its kernels. Every object
 * is word-aligned. `work` carries nothing from one call to the next.
 *
 *   arith_work      all scratch space, with the inbox that a source may squeeze into
 *   arith_acc       one running sum; at most 512 bytes under B and D, as keygen keeps l in sk
 *   arith_secret    one secret polynomial; under C and D this file defines it, and the next call
 *   ARITH_NAME      a string that no other saber_arith.h has; expanded keys are tagged with it
 *   ARITH_STACK_BYTES
 *       The most stack that a call takes below its caller at -Os, -O2 and -O3. The wipe reaches
 *       that far, so the bound must hold, and any slack in it counts as stack used.
 *
 *   void arith_secret_from_small(arith_secret *, const saber_small *, arith_work *)
 *
 *   void arith_mac(arith_acc *acc, int first, saber_source *, const arith_secret *, arith_work *)
 *       Takes one polynomial from the source, and adds its product with the secret to `acc`, which
 *       holds nothing yet if `first`. Exact for a sum of l products of any operands in range.
 *
 *   uint16_t *arith_finish(arith_acc *, arith_work *)
 *       The sum's 256 coefficients, somewhere in `acc` or `work`, for the caller to overwrite.
 *       Each is right modulo 2^bits of the source; its higher bits may be anything.
 *
 * With ARITH_HAS_FINISH_ROW, it fuses rounding and packing into its last step:
 *
 *   const uint8_t *arith_finish_row(arith_acc *, arith_work *)
 *       The 320 bytes of pack_10((sum + h1) >> 3), somewhere in `acc` or `work`.
 *
 * With ARITH_HAS_STORE_ROW, it can write those straight to a buffer at any address:
 *
 *   void arith_store_row(uint8_t *out, arith_acc *, arith_work *)
 *
 * A file whose products all come as whole inner products defines ARITH_WHOLE_ROWS. There
 * saber_arith.h may define ARITH_HAS_INNER_PRODUCT, and its own arith_inner_product in place of
 * arith_mac.
 *
 * With ARITH_HAS_PUBLIC, expanded keys hold transforms; by default they hold packed polynomials:
 *
 *   arith_public    one public polynomial; this and arith_secret are at most 1,024 bytes
 *   void arith_public_from_source(arith_public *, saber_source *, arith_work *)
 *   void arith_dot(arith_acc *, const arith_public[l], unsigned bits, const arith_secret[l],
 *                  arith_work *)
 *
 * With ARITH_SECRET_IS_LARGE too, arith_secret has no such limit, and expanded keys hold it packed.
 */
#ifndef SABER_ARITH_API_H
#define SABER_ARITH_API_H

#include "saber_ahead.h"
#include "saber_pack.h"
#include "saber_small.h"
#include "saber_source.h"
#include "saber_strategy.h"
#include "wipe.h"

/* A variant's list of sources chooses these two. The second also serves decryption. */
#if !defined(SABER_KEYGEN_STRATEGY) || !defined(SABER_ENCRYPT_STRATEGY)
#error "define SABER_KEYGEN_STRATEGY and SABER_ENCRYPT_STRATEGY, as the variant's list does"
#endif
#ifndef ARITH_STRATEGY
#define ARITH_STRATEGY SABER_ENCRYPT_STRATEGY
#endif

#define ARITH_SECRET_COMPACT (ARITH_STRATEGY == STRATEGY_C || ARITH_STRATEGY == STRATEGY_D)
#define ARITH_SUM_MOD_Q (ARITH_STRATEGY == STRATEGY_B || ARITH_STRATEGY == STRATEGY_D)

#if ARITH_SECRET_COMPACT
typedef saber_small arith_secret;
#endif

#include "saber_arith.h"

#if defined(ARITH_HAS_PUBLIC) && !defined(ARITH_SECRET_IS_LARGE)
#define ARITH_EXPANDS_SECRETS
#endif

/* The most that sampling, packing and copying take below their caller. */
#define CORE_STACK_BYTES 96

/* The mark of a function that holds `workspace` and calls the arithmetic, core and sponge. */
#define ARITH_MARK(workspace)                                                                      \
    saber_mark_below(workspace, SABER_MAX(SABER_MAX(ARITH_STACK_BYTES, CORE_STACK_BYTES),          \
                                          SABER_MAX(SABER_SPONGE_STACK_BYTES, AHEAD_STACK_BYTES)))

/* Where to put a saber_small that is to become `*secret`: there already, or in `*spare`. */
SABER_INLINE saber_small *arith_small_for(arith_secret *secret, saber_small *spare) {
#if ARITH_SECRET_COMPACT
    (void)spare;
    return secret;
#else
    (void)secret;
    return spare;
#endif
}

/* `*small` as the operand of arith_mac: itself, or its transform in `*room`. */
SABER_INLINE const arith_secret *arith_prepare(arith_secret *room, const saber_small *small,
                                               arith_work *work) {
#if ARITH_SECRET_COMPACT
    (void)room;
    (void)work;
    return small;
#else
    arith_secret_from_small(room, small, work);
    return room;
#endif
}

#ifndef ARITH_HAS_FINISH_ROW
SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    return saber_round_and_pack(arith_finish(acc, work));
}
#endif

#ifndef ARITH_HAS_STORE_ROW
SABER_INLINE void arith_store_row(uint8_t *out, arith_acc *acc, arith_work *work) {
    saber_copy(out, arith_finish_row(acc, work), SABER_POLY_P_BYTES);
}
#endif

#ifndef ARITH_HAS_INNER_PRODUCT
#include "saber_inner_product.h"
#endif

#endif
