/* The hashes around the matrix.
 *
 * The matrix is one serial stream. Where two permutations at once cost less than two in turn, a
 * variant sets SABER_AHEAD and lists saber_ahead.c. The start of the matrix is then squeezed ahead,
 * beside the hashes that come before it is needed. Its rest goes beside the hash of the public key
 * or the ciphertext, which follows their rows as they are written.
 *
 * Otherwise the hashes are the plain sponge's, and a saber_ahead is never made. */
#ifndef SABER_AHEAD_H
#define SABER_AHEAD_H

#include "saber_params.h"
#include "sponge.h"

typedef struct saber_ahead saber_ahead;

#ifdef SABER_AHEAD

#include "streams.h"

/* How many polynomials the earlier hashes accompany: in key generation, and in encryption. */
#define AHEAD_KEYGEN_POLYS 2
#define AHEAD_ENCRYPT_POLYS (SABER_RANK == 2 ? 3 : 6)
#define AHEAD_STACK_BYTES (SABER_STREAMS_STACK_BYTES + 64)

struct saber_ahead {
    saber_stream matrix, hash;
    const uint8_t *bytes; /* what was squeezed ahead, and is yet to be taken */
    size_t size;
    size_t left;            /* of the matrix's latest block, once that is used up */
    const uint8_t *written; /* how far the hash may follow; null until it does */
    uint8_t digest[SABER_SEED_BYTES];
};

#define ahead_start SABER_NAME(ahead_start)
#define ahead_hash SABER_NAME(ahead_hash)
#define ahead_follow SABER_NAME(ahead_follow)
#define ahead_take SABER_NAME(ahead_take)
#define ahead_digest SABER_NAME(ahead_digest)

/* Declares `name`, a pointer to one that has started. */
#define AHEAD(name, polys, pk)                                                                     \
    uint32_t name##_words[(polys)*SABER_POLY_Q_BYTES / 4];                                         \
    saber_ahead name[1];                                                                           \
    ahead_start(name, (uint8_t *)name##_words, sizeof name##_words, pk)

/* With a null `pk` there is no matrix, and the hashes run alone. */
void ahead_start(saber_ahead *ahead, uint8_t *room, size_t size, const uint8_t *pk);

/* An earlier hash. `out_size` is a multiple of 8. The output may overlap an input of one block. */
void ahead_hash(saber_ahead *ahead, saber_sponge_kind kind, uint8_t *out, size_t out_size,
                const uint8_t *in, size_t size);

#define ahead_sha3_256(ahead, out, in, size) ahead_hash(ahead, SPONGE_SHA3_256, out, 32, in, size)
#define ahead_sha3_512(ahead, out, in, size) ahead_hash(ahead, SPONGE_SHA3_512, out, 64, in, size)

/* After those, starts SHA3-256 of a text. The caller moves `written` on from its start. */
void ahead_follow(saber_ahead *ahead, const uint8_t *text, size_t size);

/* Then the matrix's next polynomial: where it lies, which may be `inbox`. */
const uint8_t *ahead_take(saber_ahead *ahead, uint8_t inbox[SABER_POLY_Q_BYTES]);

/* The hash of that text, now that it is whole, whether it was followed or not. */
void ahead_digest(saber_ahead *ahead, uint8_t out[SABER_SEED_BYTES], const uint8_t *text,
                  size_t size);

#else

#define AHEAD_STACK_BYTES 0
#define AHEAD(name, polys, pk) saber_ahead *const name = NULL
#define ahead_sha3_256(ahead, out, in, size) ((void)(ahead), saber_sponge_sha3_256(out, in, size))
#define ahead_sha3_512(ahead, out, in, size) ((void)(ahead), saber_sponge_sha3_512(out, in, size))
#define ahead_digest ahead_sha3_256

#endif

#endif
