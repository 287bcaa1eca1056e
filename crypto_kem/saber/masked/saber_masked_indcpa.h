/* Saber.PKE.Enc and Saber.PKE.Dec in shares: the loops of saber_indcpa.h, compiled over
 * saber_masked_steps.h. They stop early if the masks fail. A secret is never expanded, so that
 * argument is null. */
#ifndef SABER_MASKED_INDCPA_H
#define SABER_MASKED_INDCPA_H

#include "saber_indcpa.h"
#include "saber_masked_round.h"

#define masked_encrypt SABER_NAME(masked_encrypt)
#define masked_decrypt SABER_NAME(masked_decrypt)
#define masked_check SABER_NAME(masked_check)
#define masked_expand_public SABER_NAME(masked_expand_public)

/* The most that the masked steps take below the function that calls them, gadgets included. */
#define MASKED_STACK_BYTES 184

#define MASKED_MARK(local)                                                                         \
    saber_mark_below(local, SABER_MAX(SABER_MAX(MASKED_STACK_BYTES, SHAREMUL_STACK_BYTES),         \
                                      SABER_SPONGE_STACK_BYTES))

/* Encryption itself derives pre_key || seed = G(message || H(pk)), so that the seed needs no room
 * beside its workspace. */
typedef struct {
    masked_seed message;
    const uint8_t *pk_hash;
    masked_seed *pre_key;
} masked_plaintext;

typedef struct {
    sharemul_public rows[SABER_RANK + 1][SABER_RANK]; /* those of A, then b */
} masked_public;

saber_mark masked_expand_public(masked_public *out, const uint8_t pk[SABER_PK_BYTES]);

saber_mark masked_encrypt(masked_sink *ct, const masked_plaintext *plain, const uint8_t *pk,
                          const masked_public *expanded);

saber_mark masked_decrypt(masked_seed *message, saber_random *status,
                          const uint8_t ct[SABER_CT_BYTES], const masked_poly *sk,
                          const indcpa_secret *expanded);

saber_mark masked_check(masked_sink *b, saber_random *status, const masked_poly *sk,
                        const uint8_t pk[SABER_PK_BYTES]);

#endif
