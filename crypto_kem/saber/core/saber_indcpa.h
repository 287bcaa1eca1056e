/* The inner encryption. Each function holds its workspace in its own frame and is never
 * inlined, so the frames do not add up. It returns the mark that the caller must wipe down to. */
#ifndef SABER_INDCPA_H
#define SABER_INDCPA_H

#include "saber_params.h"
#include "saber_sink.h"
#include "wipe.h"

#define indcpa_keypair SABER_NAME(indcpa_keypair)
#define indcpa_encrypt SABER_NAME(indcpa_encrypt)
#define indcpa_decrypt SABER_NAME(indcpa_decrypt)
#define indcpa_check SABER_NAME(indcpa_check)
#define indcpa_format SABER_NAME(indcpa_format)
#define indcpa_expand_public SABER_NAME(indcpa_expand_public)
#define indcpa_expand_secret SABER_NAME(indcpa_expand_secret)

/* The polynomials of expanded keys, and the room that every variant has for them. */
typedef struct indcpa_public indcpa_public;
typedef struct indcpa_secret indcpa_secret;
#define INDCPA_PUBLIC_BYTES (1024 * SABER_RANK * (SABER_RANK + 1))
#define INDCPA_SECRET_BYTES (1024 * SABER_RANK)

/* The secrets of one encryption, in the order that the FO transform hashes them. */
typedef struct {
    uint8_t message[SABER_SEED_BYTES];
    uint8_t pre_key[SABER_SEED_BYTES]; /* the inner encryption leaves it alone */
    uint8_t seed[SABER_SEED_BYTES];
} indcpa_plaintext;

/* Given the matrix seed at the end of pk, writes the rest of pk and the first part of sk.
 * All of sk may be overwritten. With SABER_AHEAD, it also leaves H(pk) there. */
saber_mark indcpa_keypair(uint8_t pk[SABER_PK_BYTES], uint8_t sk[SABER_SK_BYTES],
                          const uint8_t seed[SABER_SEED_BYTES]);

/* Encrypts to `expanded`, or to `pk` where that is null. */
saber_mark indcpa_encrypt(saber_sink *ct, const indcpa_plaintext *plain, const uint8_t *pk,
                          const indcpa_public *expanded);

/* Decrypts with `expanded`, or with `sk` where that is null. Sets *corrupt to zero exactly if the
 * key's coefficients are in range; if they are not, the message is garbage. */
saber_mark indcpa_decrypt(uint8_t *message, uint32_t *corrupt, const uint8_t ct[SABER_CT_BYTES],
                          const uint8_t *sk, const indcpa_secret *expanded);

/* Puts the first polynomial of the b that belongs to sk's secret and pk's matrix into the sink.
 * Sets *corrupt as above, before that. */
saber_mark indcpa_check(saber_sink *b, uint32_t *corrupt, const uint8_t *sk,
                        const uint8_t pk[SABER_PK_BYTES]);

/* A digest of what decides the form of expanded polynomials: the release, variant and set. */
uint32_t indcpa_format(void);

saber_mark indcpa_expand_public(indcpa_public *out, const uint8_t pk[SABER_PK_BYTES]);
saber_mark indcpa_expand_secret(indcpa_secret *out, uint32_t *corrupt, const uint8_t *sk);

#endif
