/* What the RSA calls share. */
#ifndef BIGMOD_RSA_H
#define BIGMOD_RSA_H

#include "bigmod.h"
#include "bigmod_params.h"
#include "bigmod_words.h"
#include "call.h"

#ifdef BIGMOD_HALF_NAME

typedef BIGMOD_NAME(rsa_key) rsa_key;

/* rsa_private, for a dp and a dq of 1 to BIGMOD_BYTES / 2 bytes. No safe key has short ones, so it
 * is not public: it lets tests trace every instruction of the operation in a tenth of the time. */
int BIGMOD_NAME(rsa_private_sized)(uint8_t *out, const uint8_t *in, const rsa_key *key,
                                   size_t exponent_bytes, bigmod_rng *rng, void *context);

/* x = x^e modulo n, for an odd e above 1, an odd n whose top byte is not zero, and an x below it.
 * Its time depends on all three. */
void BIGMOD_NAME(public_power)(uint32_t *x, uint32_t e, const uint32_t *n);

/* Copies the modulus, and judges the public key by that copy. */
SABER_INLINE int read_public_key(uint32_t *words, const uint8_t *n, uint32_t e) {
    bigmod_read(words, n, BIGMOD_WORDS);
    const int is_fit = e % 2 != 0 && e >= 3 && words[0] % 2 != 0 &&
                       words[BIGMOD_WORDS - 1] >> 24 != 0 &&
                       !saber_blank_stretches((const uint8_t *)words, BIGMOD_BYTES, FILL_ANY);
    return is_fit ? BIGMOD_OK : BIGMOD_ERR_KEY;
}

#endif

#endif
