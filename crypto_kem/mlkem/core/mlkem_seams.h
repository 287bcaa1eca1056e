/* All that the core asks of a variant. Each step takes whole vectors, and each hash that can share
 * a batch with another is announced before it is needed, so a variant may stream or work ahead.
 *
 * The variant's mlkem_steps.h defines the functions below, these types and one number:
 *
 *   mlkem_sum       A polynomial being computed: 256 halfwords `values`, in whatever order, range
 *                   and scale the steps like
 *   mlkem_operand   A transformed polynomial, ready to be multiplied several times
 *   mlkem_matrix    The public matrix A: its seed, or all of it
 *   mlkem_sampler   Sponges, and the noise: its seed, or all of it
 *   mlkem_row_room  Scratch for one row of the matrix; 32 bytes cost nothing
 *   MLKEM_STEP_STACK_BYTES
 *                   The most stack that a step takes on Cortex-M in an optimised build, unless it
 *                   records its own mark in the sampler. The core allows for one call of the sponge
 *
 * The matrix and the sampler live through a whole operation.
 *
 * Byte strings lie at any address. Nothing but the matrix's seed may steer a branch or an address.
 */
#ifndef MLKEM_SEAMS_H
#define MLKEM_SEAMS_H

#include "mlkem_params.h"
#include "mlkem_steps.h"
#include "wipe.h"

/* NOLINTBEGIN(readability-redundant-declaration): these check the variant's definitions. */

/* Key generation: A from rho, and the 2k polynomials of s and e from sigma. */
SABER_INLINE void start_keypair(mlkem_matrix *matrix, mlkem_sampler *sampler, const uint8_t *rho,
                                const uint8_t *sigma);

/* Encapsulation: the transpose of A, and pk_hash = H(pk). */
SABER_INLINE void start_encaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *pk);

/* Encapsulation that needs neither. */
SABER_INLINE void start_encaps_expanded(mlkem_sampler *sampler);

/* Decapsulation: the same two, unless `transpose` is null; and at the very end out = J(z || ct). */
SABER_INLINE void start_decaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *sk, const uint8_t *ct);
SABER_INLINE void rejection_key(uint8_t *out, mlkem_sampler *sampler, const uint8_t *sk,
                                const uint8_t *ct);

/* Encryption: the 2k + 1 polynomials of y, e1 and e2 from the seed r. */
SABER_INLINE void start_noise(mlkem_sampler *sampler, const uint8_t *seed);

/* The transform of s or y. */
SABER_INLINE void sample_vector(mlkem_operand out[MLKEM_RANK], mlkem_sampler *sampler);

/* ByteEncode12 of s. It may rescale s, which from then on serves key_row alone. */
SABER_INLINE void put_secret_vector(uint8_t *out, mlkem_operand s[MLKEM_RANK]);

/* Row i of A s + e, and ByteEncode12 of that. */
SABER_INLINE void key_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                          const mlkem_matrix *matrix, size_t i, const mlkem_operand s[MLKEM_RANK]);
SABER_INLINE void put_t(uint8_t *out, mlkem_sum *sum);

/* Row i of the transpose times y, transformed back. */
SABER_INLINE void multiply_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                               const mlkem_matrix *transpose, size_t i,
                               const mlkem_operand y[MLKEM_RANK]);

/* The inner product with a vector of 12-bit values, which count modulo q, transformed back. */
SABER_INLINE void multiply_packed(mlkem_sum *out, const uint8_t *packed,
                                  const mlkem_operand y[MLKEM_RANK]);

/* Add the noise, compress and encode: row i of u with e1, and v with e2 and the message. `out` may
 * be the sum's own memory. */
SABER_INLINE void put_u(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler, size_t i);
SABER_INLINE void put_v(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler,
                        const uint8_t *message);

/* The transform of a ciphertext's decompressed u. */
SABER_INLINE void get_u(mlkem_operand out[MLKEM_RANK], const uint8_t *ct);

/* The message that the encoded v less the sum rounds to. */
SABER_INLINE void get_message(uint8_t *message, mlkem_sum *sum, const uint8_t *v);

/* The checks of a secret key: A from rho, ByteDecode12 of s, and row i of A s. */
SABER_INLINE void start_key_check(mlkem_matrix *matrix, mlkem_sampler *sampler, const uint8_t *rho);
SABER_INLINE void get_secret_vector(mlkem_operand s[MLKEM_RANK], const uint8_t *packed);
SABER_INLINE void key_product(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                              const mlkem_matrix *matrix, size_t i,
                              const mlkem_operand s[MLKEM_RANK]);

/* Such a row, or zero, less a packed polynomial; and the sum of a packed vector's polynomials. Both
 * are transformed back. mlkem_fractions.h has portable parts for them. */
SABER_INLINE void subtract_and_invert(mlkem_sum *sum, const uint8_t *packed);
SABER_INLINE void get_sum(mlkem_sum *out, const uint8_t *packed);

/* Nonzero exactly if a 12-bit value of the vector is q or more. */
SABER_INLINE uint32_t vector_beyond_q(const uint8_t *packed);

/* The deepest of `mark` and the marks that the sampler's steps recorded. */
SABER_INLINE saber_mark sampler_mark(const mlkem_sampler *sampler, saber_mark mark);

/* NOLINTEND(readability-redundant-declaration) */

#endif
