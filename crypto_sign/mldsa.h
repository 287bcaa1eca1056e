/* ML-DSA (FIPS 204): signatures at three levels. docs/mldsa.md is the manual.
 *
 * Each function exists with the prefixes mldsa44_, mldsa65_ and mldsa87_. All are reentrant, use
 * no heap and no static memory, and wipe the stack and registers that they used. Byte buffers may
 * lie at any address and must not overlap. After an error, every output is all zero. */
#ifndef MLDSA_H
#define MLDSA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MLDSA_VERSION "1.0.0"

#define MLDSA_OK 0
#define MLDSA_ERR_RNG (-1)       /* the generator is null or failed */
#define MLDSA_ERR_KEY (-2)       /* the key is corrupt, wiped, erased or half written */
#define MLDSA_ERR_SELF_TEST (-3) /* a known answer came out wrong */
#define MLDSA_ERR_SIGNATURE (-4) /* the signature is malformed, or not of this message and key */
#define MLDSA_ERR_INPUT (-5)     /* too long a context, a blank mu, or a state not started */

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

#define MLDSA_DECLARE_SET(set)                                                                     \
    /* Draws 32 bytes once. */                                                                     \
    MLDSA_MUST_CHECK int set##_keypair(uint8_t *pk, uint8_t *sk, mldsa_rng *rng, void *context);   \
    /* The seed is as secret as the key, and may be stored in its place. */                        \
    MLDSA_MUST_CHECK int set##_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t seed[32]);   \
                                                                                                   \
    /* Hedged: draws 32 bytes once. Until the call returns, `sig` holds secrets. */                \
    MLDSA_MUST_CHECK int set##_sign(uint8_t *sig, const uint8_t *m, size_t mlen,                   \
                                    const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,          \
                                    mldsa_rng *rng, void *context);                                \
    /* The same with those bytes given. 32 zeros make the standard's deterministic signature. */   \
    MLDSA_MUST_CHECK int set##_sign_derand(uint8_t *sig, const uint8_t *m, size_t mlen,            \
                                           const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,   \
                                           const uint8_t rnd[32]);                                 \
    /* Only MLDSA_OK means that the signature is good. */                                          \
    MLDSA_MUST_CHECK int set##_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,         \
                                      size_t mlen, const uint8_t *ctx, size_t ctxlen,              \
                                      const uint8_t *pk);                                          \
                                                                                                   \
    /* mu is the hash of a public key, a context and a message, which may come in pieces. */       \
    MLDSA_MUST_CHECK int set##_mu_start(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,  \
                                        const uint8_t *pk);                                        \
    /* The same for a signer who holds no public key. Nothing of the secret enters the state. */   \
    MLDSA_MUST_CHECK int set##_mu_start_from_secret_key(mldsa_mu_state *state, const uint8_t *ctx, \
                                                        size_t ctxlen, const uint8_t *sk);         \
    MLDSA_MUST_CHECK int set##_mu_update(mldsa_mu_state *state, const uint8_t *piece,              \
                                         size_t size);                                             \
    /* Zeroes the state; it is refused until it is started again. */                               \
    MLDSA_MUST_CHECK int set##_mu_finish(uint8_t mu[64], mldsa_mu_state *state);                   \
                                                                                                   \
    /* Signing and verifying with mu given. The signatures are those of the calls above. */        \
    MLDSA_MUST_CHECK int set##_sign_mu(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,      \
                                       mldsa_rng *rng, void *context);                             \
    MLDSA_MUST_CHECK int set##_sign_mu_derand(uint8_t *sig, const uint8_t mu[64],                  \
                                              const uint8_t *sk, const uint8_t rnd[32]);           \
    MLDSA_MUST_CHECK int set##_verify_mu(const uint8_t *sig, size_t siglen, const uint8_t mu[64],  \
                                         const uint8_t *pk);                                       \
                                                                                                   \
    /* Refuses a key with any blank stretch. Call it wherever a key is installed. */               \
    MLDSA_MUST_CHECK int set##_check_public_key(const uint8_t *pk);                                \
    /* Derives the public key again, and checks t0 and the stored hash against it. */              \
    MLDSA_MUST_CHECK int set##_check_secret_key(const uint8_t *sk);                                \
    /* Generates, signs and verifies a known answer, for a check at boot. */                       \
    MLDSA_MUST_CHECK int set##_self_test(void);

MLDSA_DECLARE_SET(mldsa44)
MLDSA_DECLARE_SET(mldsa65)
MLDSA_DECLARE_SET(mldsa87)
#undef MLDSA_DECLARE_SET

#ifdef __cplusplus
}
#endif

#endif
