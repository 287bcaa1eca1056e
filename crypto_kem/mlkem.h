/* ML-KEM (FIPS 203): ML-KEM-512, ML-KEM-768 and ML-KEM-1024. docs/mlkem.md is the manual.
 *
 * Each function exists with the prefixes mlkem512_, mlkem768_ and mlkem1024_. All are reentrant,
 * use no heap and no static memory, and wipe the stack and the registers that they used. Byte
 * buffers may lie at any address and must not overlap, but decaps may write ss over ct. After an
 * error, every output is all zero. */
#ifndef MLKEM_H
#define MLKEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MLKEM_OK 0
#define MLKEM_ERR_RNG (-1)       /* the generator is null or failed */
#define MLKEM_ERR_KEY (-2)       /* the key is malformed, wiped, erased or half written */
#define MLKEM_ERR_SELF_TEST (-3) /* a known answer came out wrong */

#define MLKEM512_PUBLICKEYBYTES 800
#define MLKEM512_SECRETKEYBYTES 1632
#define MLKEM512_CIPHERTEXTBYTES 768
#define MLKEM512_BYTES 32

#define MLKEM768_PUBLICKEYBYTES 1184
#define MLKEM768_SECRETKEYBYTES 2400
#define MLKEM768_CIPHERTEXTBYTES 1088
#define MLKEM768_BYTES 32

#define MLKEM1024_PUBLICKEYBYTES 1568
#define MLKEM1024_SECRETKEYBYTES 3168
#define MLKEM1024_CIPHERTEXTBYTES 1568
#define MLKEM1024_BYTES 32

/* The coins of the _derand calls, in every set: d || z, and m. */
#define MLKEM_KEYPAIRCOINBYTES 64
#define MLKEM_ENCAPSCOINBYTES 32

#if defined(__GNUC__)
#define MLKEM_MUST_CHECK __attribute__((warn_unused_result))
#else
#define MLKEM_MUST_CHECK
#endif

/* Fills out[0..size) from a cryptographic generator. Returns 0 on success. */
typedef int mlkem_rng(void *context, uint8_t *out, size_t size);

#define MLKEM_DECLARE_SET(set)                                                                     \
    /* Draws 64 bytes once. */                                                                     \
    MLKEM_MUST_CHECK int set##_keypair(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context);   \
    /* Draws 32 bytes once. Refuses what check_public_key refuses. */                              \
    MLKEM_MUST_CHECK int set##_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng, \
                                      void *context);                                              \
    /* A bad ciphertext is no error: it gives a secret that the sender cannot know. */             \
    MLKEM_MUST_CHECK int set##_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);          \
                                                                                                   \
    /* The same with the random bytes given. Never use coins twice. */                             \
    MLKEM_MUST_CHECK int set##_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]);  \
    MLKEM_MUST_CHECK int set##_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,          \
                                             const uint8_t coins[32]);                             \
                                                                                                   \
    /* The modulus check of section 7.2, and that the key is not blank. */                         \
    MLKEM_MUST_CHECK int set##_check_public_key(const uint8_t *pk);                                \
    /* The hash check of section 7.3, the range of all coefficients, and that it is not blank. */  \
    MLKEM_MUST_CHECK int set##_check_secret_key(const uint8_t *sk);                                \
                                                                                                   \
    /* Runs all three operations against a known answer, for a check at boot. */                   \
    MLKEM_MUST_CHECK int set##_self_test(void);

MLKEM_DECLARE_SET(mlkem512)
MLKEM_DECLARE_SET(mlkem768)
MLKEM_DECLARE_SET(mlkem1024)
#undef MLKEM_DECLARE_SET

#ifdef __cplusplus
}
#endif

#endif
