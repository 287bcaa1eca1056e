/* ML-DSA (FIPS 204): signatures at three levels. docs/use/mldsa.md is the manual.
 *
 * Every call keeps the conventions of docs/use/conventions.md:
 * - Status 0 means a right result that leaks nothing. After an error, every output is all zero,
 *   unless it lies over an input.
 * - Byte buffers may lie at any address, and an empty one may be null. Any other null pointer, or
 *   an output that overlaps another buffer, gives MLDSA_ERR_INPUT.
 * - Its time shows no secret. It uses no heap and no static memory, and is reentrant.
 * - It wipes its registers and its stack, with what an interrupt saved there. */
#ifndef MLDSA_H
#define MLDSA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MLDSA_VERSION "2.0.0"

#define MLDSA_OK 0
#define MLDSA_ERR_RNG (-1)       /* the generator is null, failed or is stuck */
#define MLDSA_ERR_KEY (-2)       /* the key is damaged, blank or half written */
#define MLDSA_ERR_SELF_TEST (-3) /* the code does not give its known answer */
#define MLDSA_ERR_SIGNATURE (-4) /* the signature is malformed, or not of this message and key */
#define MLDSA_ERR_INPUT (-5)     /* a bad pointer, length, hash, mu or state; or buffers overlap */

/* BYTES is the size of a signature. */
#define MLDSA44_PUBLICKEYBYTES 1312
#define MLDSA44_SECRETKEYBYTES 2560
#define MLDSA44_BYTES 2420

#define MLDSA65_PUBLICKEYBYTES 1952
#define MLDSA65_SECRETKEYBYTES 4032
#define MLDSA65_BYTES 3309

#define MLDSA87_PUBLICKEYBYTES 2592
#define MLDSA87_SECRETKEYBYTES 4896
#define MLDSA87_BYTES 4627

/* In every set. */
#define MLDSA_SEEDBYTES 32
#define MLDSA_RNDBYTES 32
#define MLDSA_MUBYTES 64
#define MLDSA_MAX_CONTEXTBYTES 255

/* The hashes of HashML-DSA, with the bytes of their digests. Each value is the last number of the
 * hash's object identifier, 2.16.840.1.101.3.4.2.n. */
#define MLDSA_HASH_SHA256 1     /* 32 */
#define MLDSA_HASH_SHA384 2     /* 48 */
#define MLDSA_HASH_SHA512 3     /* 64 */
#define MLDSA_HASH_SHA224 4     /* 28 */
#define MLDSA_HASH_SHA512_224 5 /* 28 */
#define MLDSA_HASH_SHA512_256 6 /* 32 */
#define MLDSA_HASH_SHA3_224 7   /* 28 */
#define MLDSA_HASH_SHA3_256 8   /* 32 */
#define MLDSA_HASH_SHA3_384 9   /* 48 */
#define MLDSA_HASH_SHA3_512 10  /* 64 */
#define MLDSA_HASH_SHAKE128 11  /* 32 */
#define MLDSA_HASH_SHAKE256 12  /* 64 */

#if defined(__GNUC__)
#define MLDSA_MUST_CHECK __attribute__((warn_unused_result))
#define MLDSA_OPAQUE __attribute__((aligned(8), may_alias))
#else
#define MLDSA_MUST_CHECK
#define MLDSA_OPAQUE
#endif

/* Fills out[0..size) from a cryptographic generator. Returns 0 on success. */
typedef int mldsa_rng(void *context, uint8_t *out, size_t size);
typedef mldsa_rng mldsa44_rng;
typedef mldsa_rng mldsa65_rng;
typedef mldsa_rng mldsa87_rng;

/* A message part of the way in. It holds no pointer and may be copied; it is no storage format. */
typedef struct MLDSA_OPAQUE {
    uint64_t opaque[27];
} mldsa_mu_state;

/* Expanded keys are opaque and hold no pointers. They live in RAM and are no storage format. */
/* clang-format off */
typedef struct MLDSA_OPAQUE { uint64_t opaque[2569]; } mldsa44_expanded_public;
typedef struct MLDSA_OPAQUE { uint64_t opaque[3085]; } mldsa44_expanded_secret;
typedef struct MLDSA_OPAQUE { uint64_t opaque[4617]; } mldsa65_expanded_public;
typedef struct MLDSA_OPAQUE { uint64_t opaque[5389]; } mldsa65_expanded_secret;
typedef struct MLDSA_OPAQUE { uint64_t opaque[8201]; } mldsa87_expanded_public;
typedef struct MLDSA_OPAQUE { uint64_t opaque[9229]; } mldsa87_expanded_secret;
/* clang-format on */

/* ---- Keys, signing and verifying ---- */

/* Makes a key pair, from one draw of 32 bytes. Fails with MLDSA_ERR_RNG. */
MLDSA_MUST_CHECK int mldsa44_keypair(uint8_t *pk, uint8_t *sk, mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa65_keypair(uint8_t *pk, uint8_t *sk, mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa87_keypair(uint8_t *pk, uint8_t *sk, mldsa_rng *rng, void *context);

/* The same from any seed. It is as secret as the key, and may be stored in its place. Fails with
 * MLDSA_ERR_RNG if `seed` is null. */
MLDSA_MUST_CHECK int mldsa44_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t seed[32]);
MLDSA_MUST_CHECK int mldsa65_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t seed[32]);
MLDSA_MUST_CHECK int mldsa87_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t seed[32]);

/* Signs a message under a context of up to 255 bytes, hedged by one draw of 32 bytes. It checks the
 * whole key first, and writes `sig` only once the signature is complete. Fails with MLDSA_ERR_RNG;
 * with MLDSA_ERR_INPUT for a longer context; or with MLDSA_ERR_KEY if check_secret_key would. A key
 * that is overwritten in mid-call is refused too; a 64-bit host signs with its copy instead. */
MLDSA_MUST_CHECK int mldsa44_sign(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *sk, mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa65_sign(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *sk, mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa87_sign(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *sk, mldsa_rng *rng, void *context);

/* The same with any 32 bytes in place of the draw. Zeros give the standard's deterministic
 * signature, which is easier to attack with faults. Fails with MLDSA_ERR_RNG if `rnd` is null. */
MLDSA_MUST_CHECK int mldsa44_sign_derand(uint8_t *sig, const uint8_t *m, size_t mlen,
                                         const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                         const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa65_sign_derand(uint8_t *sig, const uint8_t *m, size_t mlen,
                                         const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                         const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa87_sign_derand(uint8_t *sig, const uint8_t *m, size_t mlen,
                                         const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                         const uint8_t rnd[32]);

/* Only MLDSA_OK means that the signature is good. That verdict rests on one reading of each byte,
 * so the inputs may lie where they can change, as in an external flash. Fails with
 * MLDSA_ERR_SIGNATURE; with MLDSA_ERR_INPUT for too long a context; or with MLDSA_ERR_KEY if
 * check_public_key would. */
MLDSA_MUST_CHECK int mldsa44_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                    size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                    const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                    size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                    const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                    size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                    const uint8_t *pk);

/* ---- Messages in pieces ---- */

/* Starts mu, the hash of a public key, a context and a message, which is what ML-DSA signs. Fails
 * with MLDSA_ERR_INPUT for too long a context, or with MLDSA_ERR_KEY if check_public_key would.
 * Once any step has failed, all later ones do, until the state is started again. */
MLDSA_MUST_CHECK int mldsa44_mu_start(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                      const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_mu_start(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                      const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_mu_start(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                      const uint8_t *pk);

/* The same for a signer who holds no public key. Nothing of the secret enters the state. Fails with
 * MLDSA_ERR_KEY if check_secret_key would, and takes as long. */
MLDSA_MUST_CHECK int mldsa44_mu_start_from_secret_key(mldsa_mu_state *state, const uint8_t *ctx,
                                                      size_t ctxlen, const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa65_mu_start_from_secret_key(mldsa_mu_state *state, const uint8_t *ctx,
                                                      size_t ctxlen, const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa87_mu_start_from_secret_key(mldsa_mu_state *state, const uint8_t *ctx,
                                                      size_t ctxlen, const uint8_t *sk);

/* Takes the next piece of the message. Multiples of 8 bytes, and hundreds at a time, are quickest.
 * Fails with MLDSA_ERR_INPUT for a state that is not started, is cut, or is another set's. */
MLDSA_MUST_CHECK int mldsa44_mu_update(mldsa_mu_state *state, const uint8_t *piece, size_t size);
MLDSA_MUST_CHECK int mldsa65_mu_update(mldsa_mu_state *state, const uint8_t *piece, size_t size);
MLDSA_MUST_CHECK int mldsa87_mu_update(mldsa_mu_state *state, const uint8_t *piece, size_t size);

/* Gives mu, and zeroes the state. Fails as mu_update does. */
MLDSA_MUST_CHECK int mldsa44_mu_finish(uint8_t mu[64], mldsa_mu_state *state);
MLDSA_MUST_CHECK int mldsa65_mu_finish(uint8_t mu[64], mldsa_mu_state *state);
MLDSA_MUST_CHECK int mldsa87_mu_finish(uint8_t mu[64], mldsa_mu_state *state);

/* As sign, with mu given; the signature is the same. Fails with MLDSA_ERR_INPUT for a mu that is
 * wiped or erased, as a failed step leaves it. */
MLDSA_MUST_CHECK int mldsa44_sign_mu(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                                     mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa65_sign_mu(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                                     mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa87_sign_mu(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                                     mldsa_rng *rng, void *context);

/* As sign_derand, with mu given. */
MLDSA_MUST_CHECK int mldsa44_sign_mu_derand(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                                            const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa65_sign_mu_derand(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                                            const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa87_sign_mu_derand(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                                            const uint8_t rnd[32]);

/* As verify, with mu given. Compute mu yourself: one that came with the signature says nothing
 * about the message. Fails with MLDSA_ERR_INPUT for a mu that is wiped or erased. */
MLDSA_MUST_CHECK int mldsa44_verify_mu(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                                       const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_mu(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                                       const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_mu(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                                       const uint8_t *pk);

/* ---- Verifying twice ---- */

/* As verify and verify_mu, for a device that an attacker may glitch: a signature must pass two
 * whole runs. On Cortex-M that withstands one skipped instruction, and takes 40 bytes more stack.
 * Your own hashing and your test of the status need the same care: see docs/security/glitches.md.
 */
MLDSA_MUST_CHECK int mldsa44_verify_twice(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                          size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                          const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_twice(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                          size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                          const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_twice(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                          size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                          const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa44_verify_mu_twice(const uint8_t *sig, size_t siglen,
                                             const uint8_t mu[64], const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_mu_twice(const uint8_t *sig, size_t siglen,
                                             const uint8_t mu[64], const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_mu_twice(const uint8_t *sig, size_t siglen,
                                             const uint8_t mu[64], const uint8_t *pk);

/* ---- HashML-DSA ---- */

/* As sign, for the digest of a message under one of the MLDSA_HASH_ functions (FIPS 204, section
 * 5.4). Only verify_digest accepts the signature. It is no stronger than the hash: the three sets
 * reach their levels with digests of 32, 48 and 64 bytes. Fails with MLDSA_ERR_INPUT for an unknown
 * hash, or a length that is not its digest's. */
MLDSA_MUST_CHECK int mldsa44_sign_digest(uint8_t *sig, int hash, const uint8_t *digest,
                                         size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                                         const uint8_t *sk, mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa65_sign_digest(uint8_t *sig, int hash, const uint8_t *digest,
                                         size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                                         const uint8_t *sk, mldsa_rng *rng, void *context);
MLDSA_MUST_CHECK int mldsa87_sign_digest(uint8_t *sig, int hash, const uint8_t *digest,
                                         size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                                         const uint8_t *sk, mldsa_rng *rng, void *context);

/* As sign_derand, for a digest. */
MLDSA_MUST_CHECK int mldsa44_sign_digest_derand(uint8_t *sig, int hash, const uint8_t *digest,
                                                size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                                                const uint8_t *sk, const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa65_sign_digest_derand(uint8_t *sig, int hash, const uint8_t *digest,
                                                size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                                                const uint8_t *sk, const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa87_sign_digest_derand(uint8_t *sig, int hash, const uint8_t *digest,
                                                size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                                                const uint8_t *sk, const uint8_t rnd[32]);

/* As verify, for a digest. Fails with MLDSA_ERR_INPUT as sign_digest does. */
MLDSA_MUST_CHECK int mldsa44_verify_digest(const uint8_t *sig, size_t siglen, int hash,
                                           const uint8_t *digest, size_t digestlen,
                                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_digest(const uint8_t *sig, size_t siglen, int hash,
                                           const uint8_t *digest, size_t digestlen,
                                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_digest(const uint8_t *sig, size_t siglen, int hash,
                                           const uint8_t *digest, size_t digestlen,
                                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

/* ---- Verifying in 3 KB of stack ---- */

/* As verify, in about twice the time. It reads its inputs more than once, and refuses the signature
 * unless all readings have the same SHAKE256 hash of 32 bytes. In `neon` it is verify itself. */
MLDSA_MUST_CHECK int mldsa44_verify_small(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                          size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                          const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_small(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                          size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                          const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_small(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                          size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                          const uint8_t *pk);

/* Likewise as verify_mu. */
MLDSA_MUST_CHECK int mldsa44_verify_mu_small(const uint8_t *sig, size_t siglen,
                                             const uint8_t mu[64], const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_mu_small(const uint8_t *sig, size_t siglen,
                                             const uint8_t mu[64], const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_mu_small(const uint8_t *sig, size_t siglen,
                                             const uint8_t mu[64], const uint8_t *pk);

/* Likewise as verify_digest. */
MLDSA_MUST_CHECK int mldsa44_verify_digest_small(const uint8_t *sig, size_t siglen, int hash,
                                                 const uint8_t *digest, size_t digestlen,
                                                 const uint8_t *ctx, size_t ctxlen,
                                                 const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_verify_digest_small(const uint8_t *sig, size_t siglen, int hash,
                                                 const uint8_t *digest, size_t digestlen,
                                                 const uint8_t *ctx, size_t ctxlen,
                                                 const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_verify_digest_small(const uint8_t *sig, size_t siglen, int hash,
                                                 const uint8_t *digest, size_t digestlen,
                                                 const uint8_t *ctx, size_t ctxlen,
                                                 const uint8_t *pk);

/* As verify_self_test, for these calls and in their stack. */
MLDSA_MUST_CHECK int mldsa44_verify_small_self_test(void);
MLDSA_MUST_CHECK int mldsa65_verify_small_self_test(void);
MLDSA_MUST_CHECK int mldsa87_verify_small_self_test(void);

/* ---- Expanded keys ---- */

/* Computes the matrix and the hash once, for a key that verifies many times. Fails with
 * MLDSA_ERR_KEY if check_public_key would. */
MLDSA_MUST_CHECK int mldsa44_expand_public(mldsa44_expanded_public *out, const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_expand_public(mldsa65_expanded_public *out, const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_expand_public(mldsa87_expanded_public *out, const uint8_t *pk);

/* As verify. Fails with MLDSA_ERR_KEY for an object that is wiped, cut or foreign. */
MLDSA_MUST_CHECK int mldsa44_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                             size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                             const mldsa44_expanded_public *key);
MLDSA_MUST_CHECK int mldsa65_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                             size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                             const mldsa65_expanded_public *key);
MLDSA_MUST_CHECK int mldsa87_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                             size_t mlen, const uint8_t *ctx, size_t ctxlen,
                                             const mldsa87_expanded_public *key);

/* The same for a secret key, which it reads once. Fails with MLDSA_ERR_KEY if check_secret_key
 * would, so signing need not check again. */
MLDSA_MUST_CHECK int mldsa44_expand_secret(mldsa44_expanded_secret *out, const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa65_expand_secret(mldsa65_expanded_secret *out, const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa87_expand_secret(mldsa87_expanded_secret *out, const uint8_t *sk);

/* As sign. Fails with MLDSA_ERR_KEY for an object that is wiped, cut or foreign, or that is wiped
 * or expanded anew from another key during the call. */
MLDSA_MUST_CHECK int mldsa44_sign_expanded(uint8_t *sig, const uint8_t *m, size_t mlen,
                                           const uint8_t *ctx, size_t ctxlen,
                                           const mldsa44_expanded_secret *key, mldsa_rng *rng,
                                           void *context);
MLDSA_MUST_CHECK int mldsa65_sign_expanded(uint8_t *sig, const uint8_t *m, size_t mlen,
                                           const uint8_t *ctx, size_t ctxlen,
                                           const mldsa65_expanded_secret *key, mldsa_rng *rng,
                                           void *context);
MLDSA_MUST_CHECK int mldsa87_sign_expanded(uint8_t *sig, const uint8_t *m, size_t mlen,
                                           const uint8_t *ctx, size_t ctxlen,
                                           const mldsa87_expanded_secret *key, mldsa_rng *rng,
                                           void *context);

/* As sign_derand, with an expanded key. */
MLDSA_MUST_CHECK int mldsa44_sign_expanded_derand(uint8_t *sig, const uint8_t *m, size_t mlen,
                                                  const uint8_t *ctx, size_t ctxlen,
                                                  const mldsa44_expanded_secret *key,
                                                  const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa65_sign_expanded_derand(uint8_t *sig, const uint8_t *m, size_t mlen,
                                                  const uint8_t *ctx, size_t ctxlen,
                                                  const mldsa65_expanded_secret *key,
                                                  const uint8_t rnd[32]);
MLDSA_MUST_CHECK int mldsa87_sign_expanded_derand(uint8_t *sig, const uint8_t *m, size_t mlen,
                                                  const uint8_t *ctx, size_t ctxlen,
                                                  const mldsa87_expanded_secret *key,
                                                  const uint8_t rnd[32]);

/* Zeroes the key, unless it is null. Every call refuses it from then on. */
void mldsa44_wipe_expanded_secret(mldsa44_expanded_secret *key);
void mldsa65_wipe_expanded_secret(mldsa65_expanded_secret *key);
void mldsa87_wipe_expanded_secret(mldsa87_expanded_secret *key);

/* ---- Checks ---- */

/* Fails with MLDSA_ERR_KEY if the key has a stretch of wiped, erased or painted memory. Any other
 * bytes make a well-formed key. */
MLDSA_MUST_CHECK int mldsa44_check_public_key(const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa65_check_public_key(const uint8_t *pk);
MLDSA_MUST_CHECK int mldsa87_check_public_key(const uint8_t *pk);

/* Fails with MLDSA_ERR_KEY if the key has a wiped or erased stretch, or is damaged anywhere but in
 * K, bytes 32 to 63, which only hedges the masks. It takes as long as key generation. */
MLDSA_MUST_CHECK int mldsa44_check_secret_key(const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa65_check_secret_key(const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa87_check_secret_key(const uint8_t *sk);

/* Gives the public key of a secret key. Fails with MLDSA_ERR_KEY if check_secret_key would. */
MLDSA_MUST_CHECK int mldsa44_public_from_secret(uint8_t *pk, const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa65_public_from_secret(uint8_t *pk, const uint8_t *sk);
MLDSA_MUST_CHECK int mldsa87_public_from_secret(uint8_t *pk, const uint8_t *sk);

/* The pairwise consistency test of FIPS 140-3: signs a fixed message, from one draw of 32 bytes,
 * and verifies it. Fails with MLDSA_ERR_RNG, or with MLDSA_ERR_KEY if either key is damaged or they
 * are no pair. It takes the stack of signing, and of one signature. */
MLDSA_MUST_CHECK int mldsa44_check_key_pair(const uint8_t *pk, const uint8_t *sk, mldsa_rng *rng,
                                            void *context);
MLDSA_MUST_CHECK int mldsa65_check_key_pair(const uint8_t *pk, const uint8_t *sk, mldsa_rng *rng,
                                            void *context);
MLDSA_MUST_CHECK int mldsa87_check_key_pair(const uint8_t *pk, const uint8_t *sk, mldsa_rng *rng,
                                            void *context);

/* Generates, signs and verifies a known answer, for a check at boot. Fails with
 * MLDSA_ERR_SELF_TEST. It takes the stack of signing, and of both keys and a signature. */
MLDSA_MUST_CHECK int mldsa44_self_test(void);
MLDSA_MUST_CHECK int mldsa65_self_test(void);
MLDSA_MUST_CHECK int mldsa87_self_test(void);

/* The same for a firmware that only verifies: a known signature must pass, and fail for another
 * message. It takes the stack of verify and links no signer, but holds a key and a signature in
 * flash. */
MLDSA_MUST_CHECK int mldsa44_verify_self_test(void);
MLDSA_MUST_CHECK int mldsa65_verify_self_test(void);
MLDSA_MUST_CHECK int mldsa87_verify_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
