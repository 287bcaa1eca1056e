/* ML-KEM (FIPS 203): ML-KEM-512, ML-KEM-768 and ML-KEM-1024.
 *
 * Every call keeps the conventions of docs/use/conventions.md:
 * - Status 0 means a right result that leaks nothing. After an error, every output is all zero,
 *   unless it lies over an input.
 * - Byte buffers may lie at any address. A null pointer, or an output that overlaps another buffer
 *   where the call does not allow it, gives MLKEM_ERR_INPUT.
 * - Its time depends on the public key alone. It uses no heap and no static memory, and is
 *   reentrant.
 * - It wipes its registers and its stack, with what an interrupt saved there. */
#ifndef MLKEM_H
#define MLKEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MLKEM_VERSION "2.0.0"

#define MLKEM_OK 0
#define MLKEM_ERR_RNG (-1)       /* the generator is null, failed or is stuck */
#define MLKEM_ERR_KEY (-2)       /* the key is damaged or blank, or changed during the call */
#define MLKEM_ERR_SELF_TEST (-3) /* a known answer came out wrong */
#define MLKEM_ERR_INPUT (-5)     /* a pointer is null, or buffers overlap */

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
#define MLKEM_KEY_OBJECT __attribute__((aligned(8), may_alias))
#else
#define MLKEM_MUST_CHECK
#define MLKEM_KEY_OBJECT
#endif

/* Fills out[0..size) from a cryptographic generator. Returns 0 on success. */
typedef int mlkem_rng(void *context, uint8_t *out, size_t size);

/* Expanded keys are opaque and hold no pointers. They live in RAM and are no storage format. */
/* clang-format off */
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[298]; } mlkem512_expanded_public;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[398]; } mlkem512_expanded_secret;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[586]; } mlkem768_expanded_public;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[734]; } mlkem768_expanded_secret;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[970]; } mlkem1024_expanded_public;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[1166]; } mlkem1024_expanded_secret;
/* clang-format on */

/* A masked key holds no pointers, and its bytes are a storage format (docs/security/masking.md). */
/* clang-format off */
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[305]; } mlkem512_masked_key;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[449]; } mlkem768_masked_key;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[593]; } mlkem1024_masked_key;
/* clang-format on */

/* The matrix of a masked key. It holds no secret, and is no storage format. */
/* clang-format off */
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[197]; } mlkem512_masked_cache;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[437]; } mlkem768_masked_cache;
typedef struct MLKEM_KEY_OBJECT { uint64_t opaque[773]; } mlkem1024_masked_cache;
/* clang-format on */

/* Makes a key pair, from one draw of 64 bytes. Fails with MLKEM_ERR_RNG. */
MLKEM_MUST_CHECK int mlkem512_keypair(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem768_keypair(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem1024_keypair(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context);

/* Makes a shared secret `ss`, and the ciphertext that carries it to the owner of `pk`, from one
 * draw of 32 bytes. Fails with MLKEM_ERR_RNG, or with MLKEM_ERR_KEY if check_public_key would. */
MLKEM_MUST_CHECK int mlkem512_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng,
                                     void *context);
MLKEM_MUST_CHECK int mlkem768_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng,
                                     void *context);
MLKEM_MUST_CHECK int mlkem1024_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng,
                                      void *context);

/* Recovers the shared secret, which may replace the ciphertext. A bad ciphertext is no error: it
 * gives a secret that nobody else can compute. Fails with MLKEM_ERR_KEY if the key fails the hash
 * check of section 7.3, or its s is not small: so for damage anywhere but in z, the last 32 bytes.
 * On Cortex-M the ciphertext is read more than once, and nothing may write to it meanwhile. */
MLKEM_MUST_CHECK int mlkem512_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
MLKEM_MUST_CHECK int mlkem768_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
MLKEM_MUST_CHECK int mlkem1024_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* ML-KEM.KeyGen_internal, from any coins d || z. They are as secret as the key, and may be stored
 * in its place. Fails with MLKEM_ERR_RNG if `coins` is null. */
MLKEM_MUST_CHECK int mlkem512_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]);
MLKEM_MUST_CHECK int mlkem768_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]);
MLKEM_MUST_CHECK int mlkem1024_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]);

/* ML-KEM.Encaps_internal, for tests alone: it takes any coins, and even a blank key. Fails with
 * MLKEM_ERR_RNG if `coins` is null, or with MLKEM_ERR_KEY by the modulus check. */
MLKEM_MUST_CHECK int mlkem512_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                            const uint8_t coins[32]);
MLKEM_MUST_CHECK int mlkem768_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                            const uint8_t coins[32]);
MLKEM_MUST_CHECK int mlkem1024_encaps_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                             const uint8_t coins[32]);

/* Fails with MLKEM_ERR_KEY if the key fails the modulus check of section 7.2, or has a stretch of
 * wiped, erased or painted memory. */
MLKEM_MUST_CHECK int mlkem512_check_public_key(const uint8_t *pk);
MLKEM_MUST_CHECK int mlkem768_check_public_key(const uint8_t *pk);
MLKEM_MUST_CHECK int mlkem1024_check_public_key(const uint8_t *pk);

/* For a key from storage or from elsewhere, at about the cost of making one. Fails with
 * MLKEM_ERR_KEY if decaps would, if its public key fails its own check, or if s or t - A s has a
 * coefficient beyond eta. */
MLKEM_MUST_CHECK int mlkem512_check_secret_key(const uint8_t *sk);
MLKEM_MUST_CHECK int mlkem768_check_secret_key(const uint8_t *sk);
MLKEM_MUST_CHECK int mlkem1024_check_secret_key(const uint8_t *sk);

/* The pairwise consistency test of FIPS 140-3: encapsulates to `pk`, and decapsulates with `sk`. It
 * holds a ciphertext on the stack. Fails with MLKEM_ERR_RNG or MLKEM_ERR_KEY. */
MLKEM_MUST_CHECK int mlkem512_check_key_pair(const uint8_t *pk, const uint8_t *sk, mlkem_rng *rng,
                                             void *context);
MLKEM_MUST_CHECK int mlkem768_check_key_pair(const uint8_t *pk, const uint8_t *sk, mlkem_rng *rng,
                                             void *context);
MLKEM_MUST_CHECK int mlkem1024_check_key_pair(const uint8_t *pk, const uint8_t *sk, mlkem_rng *rng,
                                              void *context);

/* Runs all three operations against a known answer, for a check at boot. It holds both keys and a
 * ciphertext on the stack. Fails with MLKEM_ERR_SELF_TEST. */
MLKEM_MUST_CHECK int mlkem512_self_test(void);
MLKEM_MUST_CHECK int mlkem768_self_test(void);
MLKEM_MUST_CHECK int mlkem1024_self_test(void);

/* ---- Expanded keys ---- */

/* Computes the matrix and the hash once, for a key that is used many times. Fails with
 * MLKEM_ERR_KEY if check_public_key would. */
MLKEM_MUST_CHECK int mlkem512_expand_public(mlkem512_expanded_public *out, const uint8_t *pk);
MLKEM_MUST_CHECK int mlkem768_expand_public(mlkem768_expanded_public *out, const uint8_t *pk);
MLKEM_MUST_CHECK int mlkem1024_expand_public(mlkem1024_expanded_public *out, const uint8_t *pk);

/* As encaps. Fails with MLKEM_ERR_KEY for an object that is wiped, cut or foreign. */
MLKEM_MUST_CHECK int mlkem512_encaps_expanded(uint8_t *ct, uint8_t *ss,
                                              const mlkem512_expanded_public *key, mlkem_rng *rng,
                                              void *context);
MLKEM_MUST_CHECK int mlkem768_encaps_expanded(uint8_t *ct, uint8_t *ss,
                                              const mlkem768_expanded_public *key, mlkem_rng *rng,
                                              void *context);
MLKEM_MUST_CHECK int mlkem1024_encaps_expanded(uint8_t *ct, uint8_t *ss,
                                               const mlkem1024_expanded_public *key, mlkem_rng *rng,
                                               void *context);

/* The same for a secret key. Fails with MLKEM_ERR_KEY if check_secret_key would. */
MLKEM_MUST_CHECK int mlkem512_expand_secret(mlkem512_expanded_secret *out, const uint8_t *sk);
MLKEM_MUST_CHECK int mlkem768_expand_secret(mlkem768_expanded_secret *out, const uint8_t *sk);
MLKEM_MUST_CHECK int mlkem1024_expand_secret(mlkem1024_expanded_secret *out, const uint8_t *sk);

/* As decaps. Fails with MLKEM_ERR_KEY for an object that is wiped, cut or foreign. */
MLKEM_MUST_CHECK int mlkem512_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                              const mlkem512_expanded_secret *key);
MLKEM_MUST_CHECK int mlkem768_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                              const mlkem768_expanded_secret *key);
MLKEM_MUST_CHECK int mlkem1024_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                               const mlkem1024_expanded_secret *key);

/* Zeroes the key, unless it is null. Every call refuses it from then on. */
void mlkem512_wipe_expanded_secret(mlkem512_expanded_secret *key);
void mlkem768_wipe_expanded_secret(mlkem768_expanded_secret *key);
void mlkem1024_wipe_expanded_secret(mlkem1024_expanded_secret *key);

/* ---- Masked decapsulation, in the masked variant only ---- */

/* Splits a secret key into shares. This call is not masked. Fails with MLKEM_ERR_RNG, or with
 * MLKEM_ERR_KEY if decaps would. */
MLKEM_MUST_CHECK int mlkem512_masked_import(mlkem512_masked_key *out, const uint8_t *sk,
                                            mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem768_masked_import(mlkem768_masked_key *out, const uint8_t *sk,
                                            mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem1024_masked_import(mlkem1024_masked_key *out, const uint8_t *sk,
                                             mlkem_rng *rng, void *context);

/* Refreshes the key's shares, and decapsulates. Fails with MLKEM_ERR_RNG, after which the key still
 * works, or with MLKEM_ERR_KEY for one that is damaged or in use. */
MLKEM_MUST_CHECK int mlkem512_masked_decaps(uint8_t *ss, const uint8_t *ct,
                                            mlkem512_masked_key *key, mlkem_rng *rng,
                                            void *context);
MLKEM_MUST_CHECK int mlkem768_masked_decaps(uint8_t *ss, const uint8_t *ct,
                                            mlkem768_masked_key *key, mlkem_rng *rng,
                                            void *context);
MLKEM_MUST_CHECK int mlkem1024_masked_decaps(uint8_t *ss, const uint8_t *ct,
                                             mlkem1024_masked_key *key, mlkem_rng *rng,
                                             void *context);

/* The same, but the secret stays masked: its byte i is shares[i] ^ shares[32 + i]. */
MLKEM_MUST_CHECK int mlkem512_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,
                                                   mlkem512_masked_key *key, mlkem_rng *rng,
                                                   void *context);
MLKEM_MUST_CHECK int mlkem768_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,
                                                   mlkem768_masked_key *key, mlkem_rng *rng,
                                                   void *context);
MLKEM_MUST_CHECK int mlkem1024_masked_decaps_shares(uint8_t shares[64], const uint8_t *ct,
                                                    mlkem1024_masked_key *key, mlkem_rng *rng,
                                                    void *context);

/* Computes the key's matrix once. Fails with MLKEM_ERR_KEY for a key that is damaged or in use. */
MLKEM_MUST_CHECK int mlkem512_masked_expand(mlkem512_masked_cache *out,
                                            const mlkem512_masked_key *key);
MLKEM_MUST_CHECK int mlkem768_masked_expand(mlkem768_masked_cache *out,
                                            const mlkem768_masked_key *key);
MLKEM_MUST_CHECK int mlkem1024_masked_expand(mlkem1024_masked_cache *out,
                                             const mlkem1024_masked_key *key);

/* As masked_decaps, with that matrix. Fails with MLKEM_ERR_KEY too for a cache that is wiped, cut
 * or of another key. */
MLKEM_MUST_CHECK int mlkem512_masked_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                     mlkem512_masked_key *key,
                                                     const mlkem512_masked_cache *cache,
                                                     mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem768_masked_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                     mlkem768_masked_key *key,
                                                     const mlkem768_masked_cache *cache,
                                                     mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem1024_masked_decaps_expanded(uint8_t *ss, const uint8_t *ct,
                                                      mlkem1024_masked_key *key,
                                                      const mlkem1024_masked_cache *cache,
                                                      mlkem_rng *rng, void *context);

/* The same, but the secret stays masked, as in masked_decaps_shares. */
MLKEM_MUST_CHECK int mlkem512_masked_decaps_shares_expanded(uint8_t shares[64], const uint8_t *ct,
                                                            mlkem512_masked_key *key,
                                                            const mlkem512_masked_cache *cache,
                                                            mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem768_masked_decaps_shares_expanded(uint8_t shares[64], const uint8_t *ct,
                                                            mlkem768_masked_key *key,
                                                            const mlkem768_masked_cache *cache,
                                                            mlkem_rng *rng, void *context);
MLKEM_MUST_CHECK int mlkem1024_masked_decaps_shares_expanded(uint8_t shares[64], const uint8_t *ct,
                                                             mlkem1024_masked_key *key,
                                                             const mlkem1024_masked_cache *cache,
                                                             mlkem_rng *rng, void *context);

/* For a key from storage: refreshes it, and checks in shares what check_secret_key does. Fails
 * with MLKEM_ERR_RNG or MLKEM_ERR_KEY. */
MLKEM_MUST_CHECK int mlkem512_check_masked_key(mlkem512_masked_key *key, mlkem_rng *rng,
                                               void *context);
MLKEM_MUST_CHECK int mlkem768_check_masked_key(mlkem768_masked_key *key, mlkem_rng *rng,
                                               void *context);
MLKEM_MUST_CHECK int mlkem1024_check_masked_key(mlkem1024_masked_key *key, mlkem_rng *rng,
                                                void *context);

/* Zeroes the key, unless it is null. Every call refuses it from then on. */
void mlkem512_wipe_masked_key(mlkem512_masked_key *key);
void mlkem768_wipe_masked_key(mlkem768_masked_key *key);
void mlkem1024_wipe_masked_key(mlkem1024_masked_key *key);

#ifdef __cplusplus
}
#endif

#endif
