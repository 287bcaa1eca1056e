/* Saber KEM (round 3): LightSaber, Saber and FireSaber. docs/api.md is the manual.
 *
 * Each function exists with the prefixes lightsaber_, saber_ and firesaber_. None uses the heap or
 * static memory, and all are reentrant, but a masked key serves one call at a time. Each wipes the
 * stack and registers that it used; what an interrupt or a task switch saves in mid-call is wiped
 * only with RTOS=1, and as far as docs/wiping.md says. Byte buffers may lie at any address and
 * must not overlap, except that decapsulation may write its secret over the ciphertext. After an
 * error, every output is all zero. */
#ifndef SABER_H
#define SABER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SABER_VERSION "1.1.0"
#define SABER_VERSION_NUMBER 10100 /* 10000 * major + 100 * minor + patch */

#define SABER_OK 0
#define SABER_ERR_RNG (-1)       /* the generator is null or failed */
#define SABER_ERR_KEY (-2)       /* the key is damaged, wiped, in use, or of another build */
#define SABER_ERR_SELF_TEST (-3) /* the code does not give its known answer */

#define LIGHTSABER_PUBLICKEYBYTES 672
#define LIGHTSABER_SECRETKEYBYTES 1568
#define LIGHTSABER_CIPHERTEXTBYTES 736
#define LIGHTSABER_BYTES 32

#define SABER_PUBLICKEYBYTES 992
#define SABER_SECRETKEYBYTES 2304
#define SABER_CIPHERTEXTBYTES 1088
#define SABER_BYTES 32

#define FIRESABER_PUBLICKEYBYTES 1312
#define FIRESABER_SECRETKEYBYTES 3040
#define FIRESABER_CIPHERTEXTBYTES 1472
#define FIRESABER_BYTES 32

/* The coins of the _derand calls, in every set. */
#define SABER_KEYPAIRCOINBYTES 96
#define SABER_ENCAPSCOINBYTES 32

#if defined(__GNUC__)
#define SABER_MUST_CHECK __attribute__((warn_unused_result))
#define SABER_KEY_OBJECT __attribute__((aligned(8), may_alias))
#else
#define SABER_MUST_CHECK
#define SABER_KEY_OBJECT
#endif

/* Fills out[0..size) from a cryptographic generator. Returns 0 on success. */
typedef int saber_rng(void *context, uint8_t *out, size_t size);
typedef saber_rng lightsaber_rng;
typedef saber_rng firesaber_rng;

/* Expanded keys are opaque and hold no pointers. They live in RAM and are no storage format. */
/* clang-format off */
typedef struct SABER_KEY_OBJECT { uint64_t opaque[773]; } lightsaber_expanded_public;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[1034]; } lightsaber_expanded_secret;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[1541]; } saber_expanded_public;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[1930]; } saber_expanded_secret;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[2565]; } firesaber_expanded_public;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[3082]; } firesaber_expanded_secret;
/* clang-format on */

/* A masked key holds no pointers, and its bytes are a storage format (docs/masking.md). */
/* clang-format off */
typedef struct SABER_KEY_OBJECT { uint64_t opaque[305]; } lightsaber_masked_key;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[449]; } saber_masked_key;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[593]; } firesaber_masked_key;
/* clang-format on */

/* The transformed matrix of a masked key. It holds no secret, and is no storage format. */
/* clang-format off */
typedef struct SABER_KEY_OBJECT { uint64_t opaque[1157]; } lightsaber_masked_cache;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[2309]; } saber_masked_cache;
typedef struct SABER_KEY_OBJECT { uint64_t opaque[3845]; } firesaber_masked_cache;
/* clang-format on */

#define SABER_DECLARE_SET(set)                                                                     \
    /* Draws 32 bytes three times. */                                                              \
    SABER_MUST_CHECK int set##_keypair(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context);   \
    /* Draws 32 bytes once. Accepts every public key. */                                           \
    SABER_MUST_CHECK int set##_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng, \
                                      void *context);                                              \
    /* A bad ciphertext is no error: it gives a secret that the sender cannot know. */             \
    SABER_MUST_CHECK int set##_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);          \
                                                                                                   \
    /* The same with the random bytes given. Never use coins twice. */                             \
    SABER_MUST_CHECK int set##_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[96]);  \
    SABER_MUST_CHECK int set##_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,          \
                                             const uint8_t coins[32]);                             \
                                                                                                   \
    /* For a key from storage: its secret, public key and hash must belong together. */            \
    SABER_MUST_CHECK int set##_check_secret_key(const uint8_t *sk);                                \
                                                                                                   \
    /* A known answer of this set, for a check at boot. It holds a key pair on the stack. */       \
    SABER_MUST_CHECK int set##_self_test(void);                                                    \
                                                                                                   \
    /* For a key that is used many times: the matrix and H(pk) are computed once. */               \
    SABER_MUST_CHECK int set##_expand_public(set##_expanded_public *out, const uint8_t *pk);       \
    SABER_MUST_CHECK int set##_encaps_expanded(uint8_t *ct, uint8_t *ss,                           \
                                               const set##_expanded_public *key, saber_rng *rng,   \
                                               void *context);                                     \
    SABER_MUST_CHECK int set##_expand_secret(set##_expanded_secret *out, const uint8_t *sk);       \
    SABER_MUST_CHECK int set##_decaps_expanded(uint8_t *ss, const uint8_t *ct,                     \
                                               const set##_expanded_secret *key);                  \
    /* Zeroes the key; decaps_expanded refuses it from then on. */                                 \
    void set##_wipe_expanded_secret(set##_expanded_secret *key);                                   \
                                                                                                   \
    /* In the masked variants only. Splits a secret key into shares; this call is not masked. */   \
    SABER_MUST_CHECK int set##_masked_import(set##_masked_key *out, const uint8_t *sk,             \
                                             saber_rng *rng, void *context);                       \
    /* Refreshes the key's shares, and decapsulates. After an error the key still works. */        \
    SABER_MUST_CHECK int set##_masked_decaps(                                                      \
        uint8_t *ss, const uint8_t *ct, set##_masked_key *key, saber_rng *rng, void *context);     \
    /* The same, but the secret stays masked: its byte i is shares[i] ^ shares[32 + i]. */         \
    SABER_MUST_CHECK int set##_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,         \
                                                    set##_masked_key *key, saber_rng *rng,         \
                                                    void *context);                                \
    /* For a key that is used many times: the same two calls, with the matrix computed once. */    \
    SABER_MUST_CHECK int set##_masked_expand(set##_masked_cache *out,                              \
                                             const set##_masked_key *key);                         \
    SABER_MUST_CHECK int set##_masked_decaps_expanded(                                             \
        uint8_t *ss, const uint8_t *ct, set##_masked_key *key, const set##_masked_cache *cache,    \
        saber_rng *rng, void *context);                                                            \
    SABER_MUST_CHECK int set##_masked_decaps_shares_expanded(                                      \
        uint8_t shares[64], const uint8_t *ct, set##_masked_key *key,                              \
        const set##_masked_cache *cache, saber_rng *rng, void *context);                           \
    /* For a key from storage: refreshes it, and checks it in shares as check_secret_key does. */  \
    SABER_MUST_CHECK int set##_check_masked_key(set##_masked_key *key, saber_rng *rng,             \
                                                void *context);                                    \
    /* Zeroes the key; every call refuses it from then on. */                                      \
    void set##_wipe_masked_key(set##_masked_key *key);

SABER_DECLARE_SET(lightsaber)
SABER_DECLARE_SET(saber)
SABER_DECLARE_SET(firesaber)
#undef SABER_DECLARE_SET

#ifdef __cplusplus
}
#endif

#endif
