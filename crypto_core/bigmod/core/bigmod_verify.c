/* Verification of RSASSA-PKCS1-v1_5 (RFC 8017, section 8.2.2). Every input is public. */
#include "bigmod_divide.h"
#include "bigmod_rsa.h"
#include "twice.h"

#ifdef BIGMOD_HALF_NAME

#define DIGEST_WORDS 8

/* The expected encoding (section 9.2) is compared whole, and nothing is parsed. */
static int encodes(const uint32_t *x, const uint8_t *digest) {
    /* Lowest word first: the DigestInfo of note 1, and the zero that ends the padding. */
    static const uint32_t prefix[] = {0x05000420, 0x03040201, 0x86480165, 0x0d060960, 0x00303130};
    uint32_t words[DIGEST_WORDS], wrong = x[BIGMOD_WORDS - 1] ^ 0x0001ffff;

    bigmod_read(words, digest, DIGEST_WORDS);
    wrong |= saber_difference((const uint8_t *)x, (const uint8_t *)words, sizeof words);
    wrong |= saber_difference((const uint8_t *)(x + DIGEST_WORDS), (const uint8_t *)prefix,
                              sizeof prefix);
    for (size_t i = DIGEST_WORDS + sizeof prefix / 4; i < BIGMOD_WORDS - 1; i++) {
        wrong |= ~x[i];
    }
    return wrong == 0;
}

int BIGMOD_NAME(rsa_verify_sha256)(const uint8_t *signature, size_t size, const uint8_t digest[32],
                                   const uint8_t *n, uint32_t e) {
    uint32_t modulus[BIGMOD_WORDS], x[BIGMOD_WORDS];

    if (SABER_CHECK_BUFFERS({signature, size, BUFFER_IN}, {digest, 32, BUFFER_IN},
                            {n, BIGMOD_BYTES, BUFFER_IN})) {
        return BIGMOD_ERR_INPUT;
    }
    if (size != BIGMOD_BYTES) {
        return BIGMOD_ERR_SIGNATURE;
    }
    if (read_public_key(modulus, n, e) != BIGMOD_OK) {
        return BIGMOD_ERR_KEY;
    }
    bigmod_read(x, signature, BIGMOD_WORDS);
    if (!bigmod_public_less(x, modulus, BIGMOD_WORDS)) {
        return BIGMOD_ERR_SIGNATURE;
    }
    BIGMOD_NAME(public_power)(x, e, modulus);
    return encodes(x, digest) ? BIGMOD_OK : BIGMOD_ERR_SIGNATURE;
}

#if !SABER_CORTEX_M
int BIGMOD_NAME(rsa_verify_sha256_twice)(const uint8_t *signature, size_t size,
                                         const uint8_t digest[32], const uint8_t *n, uint32_t e) {
    SABER_RETURN_TWICE(BIGMOD_NAME(rsa_verify_sha256)(signature, size, digest, n, e));
}
#endif

#endif
