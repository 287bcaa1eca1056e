/* Decapsulation's steps, and the check of a key, with every secret in two shares.
 *
 * A step draws its masks before it touches a share, and does nothing if the draw fails; every later
 * draw then fails too. So no secret is ever handled without fresh masks. */
#ifndef MLKEM_MASKED_PKE_H
#define MLKEM_MASKED_PKE_H

#include "mlkem_masked_key.h"
#include "sponge.h"

#define masked_decapsulate MLKEM_NAME(masked_decapsulate)
#define masked_check MLKEM_NAME(masked_check)
#define masked_put_transpose MLKEM_NAME(masked_put_transpose)

/* The most that the steps take below the function that holds their workspace, besides a sponge's.
 */
#define MASKED_STACK_BYTES 128

#define MASKED_MARK(local) saber_mark_below(local, MASKED_STACK_BYTES + SABER_SPONGE_STACK_BYTES)

/* Algorithm 18 on the expected ciphertext. `transpose` is null where the matrix is to be sampled.
 */
saber_mark masked_decapsulate(masked_seed *secret, masked_sink *ct, const masked_key *key,
                              const uint8_t *transpose);

/* Requires of the sink's verdict that s and t - A s be small. */
saber_mark masked_check(masked_sink *sink, const masked_key *key);

/* The transposed matrix, row by row at 12 bits. */
saber_mark masked_put_transpose(uint8_t *out, const uint8_t *pk);

#endif
