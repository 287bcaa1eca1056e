/* mu = H(tr || M'), the hash that is signed (FIPS 204, algorithms 2, 4 and 7). A message may be
 * confidential. */
#ifndef MLDSA_MESSAGE_H
#define MLDSA_MESSAGE_H

#include "mldsa.h"
#include "mldsa_expand.h"

#define mldsa_hash_public_key MLDSA_NAME(hash_public_key)
#define mldsa_read_rho MLDSA_NAME(read_rho)
#define mldsa_read_t1 MLDSA_NAME(read_t1)
#define mldsa_accept_message MLDSA_NAME(accept_message)
#define mldsa_open_message MLDSA_NAME(open_message)

/* What the bytes are. Between the first two lie the digests, each by its MLDSA_HASH_ value. */
enum { FORM_PURE = 0, FORM_MU = MLDSA_HASH_SHAKE256 + 1, FORM_UNKNOWN };

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const uint8_t *ctx;
    size_t ctxlen;
    int form;
} mldsa_message;

#define MLDSA_GIVEN_MU(mu)                                                                         \
    { mu, MLDSA_HASH_BYTES, NULL, 0, FORM_MU }

SABER_INLINE int form_of_digest(int hash) {
    return hash > FORM_PURE && hash < FORM_MU ? hash : FORM_UNKNOWN;
}

/* tr, from a key that cannot change. */
void mldsa_hash_public_key(uint8_t tr[MLDSA_HASH_BYTES], const uint8_t *pk, saber_sponge *sponge);

/* One reading of a caller's key, a piece at a time: rho, and then each row of t1 in turn. Each is
 * copied, and the copy hashed, unless `sponge` is null. After the last row it can be squeezed for
 * tr. Gives whether the row or rho is blank. */
void mldsa_read_rho(uint8_t rho[MLDSA_RHO_BYTES], const uint8_t *pk, saber_sponge *sponge);
int mldsa_read_t1(uint8_t t1[MLDSA_T1_BYTES], const uint8_t *pk, size_t row,
                  const uint8_t rho[MLDSA_RHO_BYTES], saber_sponge *sponge);

/* Whether the context, the hash and the length of a digest are in order. A given mu is copied to
 * `mu`, and must not be what a failed call leaves. */
int mldsa_accept_message(uint8_t mu[MLDSA_HASH_BYTES], const mldsa_message *message);

/* Absorbs all that comes before the bytes of an accepted message, which is no mu. */
void mldsa_open_message(saber_sponge *sponge, const mldsa_message *message,
                        const uint8_t tr[MLDSA_HASH_BYTES]);

/* Completes what mldsa_accept_message began. `tr` may be `mu`, and is not read if mu is given. */
SABER_INLINE void mldsa_hash_message(uint8_t mu[MLDSA_HASH_BYTES], const mldsa_message *message,
                                     const uint8_t tr[MLDSA_HASH_BYTES], saber_sponge *sponge) {
    if (message->form != FORM_MU) {
        mldsa_open_message(sponge, message, tr);
        saber_sponge_absorb(sponge, message->bytes, message->size);
        saber_sponge_finish(sponge);
        saber_sponge_squeeze(sponge, mu, MLDSA_HASH_BYTES);
    }
}

#endif
