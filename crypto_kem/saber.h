/* Saber KEM (round 3): LightSaber, Saber and FireSaber.
 *
 * Every call keeps the conventions of docs/use/conventions.md:
 * - Status 0 means a right result that leaks nothing. After an error, every output is all zero,
 *   unless it lies over an input.
 * - Byte buffers may lie at any address. A null pointer, or an output that overlaps another buffer
 *   where the call does not allow it, gives SABER_ERR_INPUT.
 * - It runs in constant time, uses no heap and no static memory, and is reentrant.
 * - It wipes its registers and its stack, with what an interrupt saved there. */
#ifndef SABER_H
#define SABER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SABER_VERSION "2.0.0"
#define SABER_VERSION_NUMBER 20000 /* 10000 * major + 100 * minor + patch */

#define SABER_OK 0
#define SABER_ERR_RNG (-1)       /* the generator is null, failed or is stuck */
#define SABER_ERR_KEY (-2)       /* the key is damaged, blank, in use, or of another build */
#define SABER_ERR_SELF_TEST (-3) /* the code does not give its known answer */
#define SABER_ERR_INPUT (-5)     /* a pointer is null, or buffers overlap */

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

/* A masked key holds no pointers, and its bytes are a storage format (docs/security/masking.md). */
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

/* Makes a key pair, from three draws of 32 bytes. `sk` is scratch space until the call returns.
 * Fails with SABER_ERR_RNG. */
SABER_MUST_CHECK int lightsaber_keypair(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context);
SABER_MUST_CHECK int saber_keypair(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context);
SABER_MUST_CHECK int firesaber_keypair(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context);

/* Makes a shared secret `ss`, and the ciphertext that carries it to the owner of `pk`, from one
 * draw of 32 bytes. Fails with SABER_ERR_RNG, or with SABER_ERR_KEY if check_public_key would. */
SABER_MUST_CHECK int lightsaber_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng,
                                       void *context);
SABER_MUST_CHECK int saber_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng,
                                  void *context);
SABER_MUST_CHECK int firesaber_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng,
                                      void *context);

/* Recovers the shared secret, which may replace the ciphertext. A bad ciphertext is no error: it
 * gives a secret that nobody else can compute. Fails with SABER_ERR_KEY for a key that is out of
 * range, blank or cut; other damage makes every ciphertext a bad one. On a Cortex-M, nothing else
 * may write to the ciphertext meanwhile. */
SABER_MUST_CHECK int lightsaber_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
SABER_MUST_CHECK int saber_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
SABER_MUST_CHECK int firesaber_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The specification's key generation, from any coins. They are as secret as the key, and may be
 * stored in its place. Fails with SABER_ERR_RNG if `coins` is null. */
SABER_MUST_CHECK int lightsaber_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[96]);
SABER_MUST_CHECK int saber_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[96]);
SABER_MUST_CHECK int firesaber_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[96]);

/* The specification's encapsulation, for tests alone: it takes any coins and any key, even a blank
 * one. Fails with SABER_ERR_RNG if `coins` is null. */
SABER_MUST_CHECK int lightsaber_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                              const uint8_t coins[32]);
SABER_MUST_CHECK int saber_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                         const uint8_t coins[32]);
SABER_MUST_CHECK int firesaber_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                             const uint8_t coins[32]);

/* Fails with SABER_ERR_KEY if the key has a stretch of wiped, erased or painted memory. */
SABER_MUST_CHECK int lightsaber_check_public_key(const uint8_t *pk);
SABER_MUST_CHECK int saber_check_public_key(const uint8_t *pk);
SABER_MUST_CHECK int firesaber_check_public_key(const uint8_t *pk);

/* For a key from storage. Fails with SABER_ERR_KEY unless its secret, its public key and the hash
 * belong together, and the public key passes its own check. */
SABER_MUST_CHECK int lightsaber_check_secret_key(const uint8_t *sk);
SABER_MUST_CHECK int saber_check_secret_key(const uint8_t *sk);
SABER_MUST_CHECK int firesaber_check_secret_key(const uint8_t *sk);

/* The pairwise consistency test of FIPS 140-3: encapsulates to `pk`, and decapsulates with `sk`. It
 * holds a ciphertext on the stack. Fails with SABER_ERR_RNG or SABER_ERR_KEY. */
SABER_MUST_CHECK int lightsaber_check_key_pair(const uint8_t *pk, const uint8_t *sk, saber_rng *rng,
                                               void *context);
SABER_MUST_CHECK int saber_check_key_pair(const uint8_t *pk, const uint8_t *sk, saber_rng *rng,
                                          void *context);
SABER_MUST_CHECK int firesaber_check_key_pair(const uint8_t *pk, const uint8_t *sk, saber_rng *rng,
                                              void *context);

/* Runs a known answer, for a check at boot. It holds a secret key and a ciphertext on the stack.
 * Fails with SABER_ERR_SELF_TEST. */
SABER_MUST_CHECK int lightsaber_self_test(void);
SABER_MUST_CHECK int saber_self_test(void);
SABER_MUST_CHECK int firesaber_self_test(void);

/* ---- Expanded keys ---- */

/* Computes the matrix and the hash once, for a key that is used many times. Fails with
 * SABER_ERR_KEY if check_public_key would. */
SABER_MUST_CHECK int lightsaber_expand_public(lightsaber_expanded_public *out, const uint8_t *pk);
SABER_MUST_CHECK int saber_expand_public(saber_expanded_public *out, const uint8_t *pk);
SABER_MUST_CHECK int firesaber_expand_public(firesaber_expanded_public *out, const uint8_t *pk);

/* As encaps. Fails with SABER_ERR_KEY for an object that is wiped, cut or foreign. */
SABER_MUST_CHECK int lightsaber_encaps_expanded(uint8_t *ct, uint8_t *ss,
                                                const lightsaber_expanded_public *key,
                                                saber_rng *rng, void *context);
SABER_MUST_CHECK int saber_encaps_expanded(uint8_t *ct, uint8_t *ss,
                                           const saber_expanded_public *key, saber_rng *rng,
                                           void *context);
SABER_MUST_CHECK int firesaber_encaps_expanded(uint8_t *ct, uint8_t *ss,
                                               const firesaber_expanded_public *key, saber_rng *rng,
                                               void *context);

/* The same for a secret key. Fails with SABER_ERR_KEY if decaps would. */
SABER_MUST_CHECK int lightsaber_expand_secret(lightsaber_expanded_secret *out, const uint8_t *sk);
SABER_MUST_CHECK int saber_expand_secret(saber_expanded_secret *out, const uint8_t *sk);
SABER_MUST_CHECK int firesaber_expand_secret(firesaber_expanded_secret *out, const uint8_t *sk);

/* As decaps. Fails with SABER_ERR_KEY for an object that is wiped, cut or foreign. */
SABER_MUST_CHECK int lightsaber_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                const lightsaber_expanded_secret *key);
SABER_MUST_CHECK int saber_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                           const saber_expanded_secret *key);
SABER_MUST_CHECK int firesaber_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                               const firesaber_expanded_secret *key);

/* Zeroes the key, unless it is null. Every call refuses it from then on. */
void lightsaber_wipe_expanded_secret(lightsaber_expanded_secret *key);
void saber_wipe_expanded_secret(saber_expanded_secret *key);
void firesaber_wipe_expanded_secret(firesaber_expanded_secret *key);

/* ---- Masked decapsulation, in the masked variants only ---- */

/* Splits a secret key into shares. This call is not masked. Fails with SABER_ERR_RNG, or with
 * SABER_ERR_KEY if decaps would. */
SABER_MUST_CHECK int lightsaber_masked_import(lightsaber_masked_key *out, const uint8_t *sk,
                                              saber_rng *rng, void *context);
SABER_MUST_CHECK int saber_masked_import(saber_masked_key *out, const uint8_t *sk, saber_rng *rng,
                                         void *context);
SABER_MUST_CHECK int firesaber_masked_import(firesaber_masked_key *out, const uint8_t *sk,
                                             saber_rng *rng, void *context);

/* Refreshes the key's shares, and decapsulates. Fails with SABER_ERR_RNG, after which the key still
 * works, or with SABER_ERR_KEY for one that is damaged or in use. */
SABER_MUST_CHECK int lightsaber_masked_decaps(uint8_t *ss, const uint8_t *ct,
                                              lightsaber_masked_key *key, saber_rng *rng,
                                              void *context);
SABER_MUST_CHECK int saber_masked_decaps(uint8_t *ss, const uint8_t *ct, saber_masked_key *key,
                                         saber_rng *rng, void *context);
SABER_MUST_CHECK int firesaber_masked_decaps(uint8_t *ss, const uint8_t *ct,
                                             firesaber_masked_key *key, saber_rng *rng,
                                             void *context);

/* The same, but the secret stays masked: its byte i is shares[i] ^ shares[32 + i]. */
SABER_MUST_CHECK int lightsaber_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,
                                                     lightsaber_masked_key *key, saber_rng *rng,
                                                     void *context);
SABER_MUST_CHECK int saber_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,
                                                saber_masked_key *key, saber_rng *rng,
                                                void *context);
SABER_MUST_CHECK int firesaber_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,
                                                    firesaber_masked_key *key, saber_rng *rng,
                                                    void *context);

/* Computes the key's matrix once. Fails with SABER_ERR_KEY for a key that is damaged or in use. */
SABER_MUST_CHECK int lightsaber_masked_expand(lightsaber_masked_cache *out,
                                              const lightsaber_masked_key *key);
SABER_MUST_CHECK int saber_masked_expand(saber_masked_cache *out, const saber_masked_key *key);
SABER_MUST_CHECK int firesaber_masked_expand(firesaber_masked_cache *out,
                                             const firesaber_masked_key *key);

/* As masked_decaps, with that matrix. Fails with SABER_ERR_KEY too for a cache that is wiped, cut
 * or of another key. */
SABER_MUST_CHECK int lightsaber_masked_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                       lightsaber_masked_key *key,
                                                       const lightsaber_masked_cache *cache,
                                                       saber_rng *rng, void *context);
SABER_MUST_CHECK int saber_masked_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                  saber_masked_key *key,
                                                  const saber_masked_cache *cache, saber_rng *rng,
                                                  void *context);
SABER_MUST_CHECK int firesaber_masked_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                      firesaber_masked_key *key,
                                                      const firesaber_masked_cache *cache,
                                                      saber_rng *rng, void *context);

/* The same, but the secret stays masked, as in masked_decaps_shares. */
SABER_MUST_CHECK int lightsaber_masked_decaps_shares_expanded(uint8_t shares[64], const uint8_t *ct,
                                                              lightsaber_masked_key *key,
                                                              const lightsaber_masked_cache *cache,
                                                              saber_rng *rng, void *context);
SABER_MUST_CHECK int saber_masked_decaps_shares_expanded(uint8_t shares[64], const uint8_t *ct,
                                                         saber_masked_key *key,
                                                         const saber_masked_cache *cache,
                                                         saber_rng *rng, void *context);
SABER_MUST_CHECK int firesaber_masked_decaps_shares_expanded(uint8_t shares[64], const uint8_t *ct,
                                                             firesaber_masked_key *key,
                                                             const firesaber_masked_cache *cache,
                                                             saber_rng *rng, void *context);

/* For a key from storage: refreshes it, and checks in shares that its parts belong together. Fails
 * with SABER_ERR_RNG or SABER_ERR_KEY. */
SABER_MUST_CHECK int lightsaber_check_masked_key(lightsaber_masked_key *key, saber_rng *rng,
                                                 void *context);
SABER_MUST_CHECK int saber_check_masked_key(saber_masked_key *key, saber_rng *rng, void *context);
SABER_MUST_CHECK int firesaber_check_masked_key(firesaber_masked_key *key, saber_rng *rng,
                                                void *context);

/* Zeroes the key, unless it is null. Every call refuses it from then on. */
void lightsaber_wipe_masked_key(lightsaber_masked_key *key);
void saber_wipe_masked_key(saber_masked_key *key);
void firesaber_wipe_masked_key(firesaber_masked_key *key);

#ifdef __cplusplus
}
#endif

#endif
