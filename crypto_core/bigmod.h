/* Modular arithmetic on big integers, and RSA. docs/use/bigmod.md is the manual.
 *
 * A number is a big-endian string of exactly the set's size: 256 bytes for bigmod2048_. The modulus
 * of a context, a base and a private exponent are all secret. Every call keeps the conventions of
 * docs/use/conventions.md:
 * - Status 0 means a right result that leaks nothing. After an error, the result is all zero.
 * - Numbers may lie at any address. A result may replace an operand. A null pointer, or a result
 *   over a context, a private key or part of a value, gives BIGMOD_ERR_INPUT; that leaves every
 *   input as it was.
 * - It uses no heap and no static memory, and is reentrant.
 * - Unless all its inputs are public, it runs in constant time, and wipes its registers and its
 *   stack, with what an interrupt saved there. */
#ifndef BIGMOD_H
#define BIGMOD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BIGMOD_VERSION "2.0.0"

#define BIGMOD_OK 0
#define BIGMOD_ERR_RNG (-1)       /* the generator is null, failed or is stuck */
#define BIGMOD_ERR_KEY (-2)       /* a modulus, key, context or value is unfit or damaged */
#define BIGMOD_ERR_SELF_TEST (-3) /* the code does not give its known answer */
#define BIGMOD_ERR_SIGNATURE (-4) /* the signature is not valid */
#define BIGMOD_ERR_INPUT (-5)     /* a number is too large, a pointer null, or buffers overlap */

#define BIGMOD1024_BYTES 128
#define BIGMOD1536_BYTES 192
#define BIGMOD2048_BYTES 256
#define BIGMOD3072_BYTES 384
#define BIGMOD4096_BYTES 512

#if defined(__GNUC__)
#define BIGMOD_MUST_CHECK __attribute__((warn_unused_result))
#define BIGMOD_OBJECT __attribute__((aligned(8), may_alias))
#else
#define BIGMOD_MUST_CHECK
#define BIGMOD_OBJECT
#endif

/* Fills out[0..size) from a cryptographic generator. Returns 0 on success. */
typedef int bigmod_rng(void *context, uint8_t *out, size_t size);

/* ---- Contexts and values ----
 *
 * Both are opaque and secret, hold no pointers, live in RAM, and are no storage format. They may be
 * copied whole. A call gives BIGMOD_ERR_KEY for one that is wiped, cut, half copied over another or
 * of another build, and for a value that was made under another modulus. */

/* clang-format off */
/* A modulus with its precomputation. */
typedef struct BIGMOD_OBJECT { uint64_t opaque[440]; } bigmod1024_context;
typedef struct BIGMOD_OBJECT { uint64_t opaque[656]; } bigmod1536_context;
typedef struct BIGMOD_OBJECT { uint64_t opaque[872]; } bigmod2048_context;
typedef struct BIGMOD_OBJECT { uint64_t opaque[1304]; } bigmod3072_context;
typedef struct BIGMOD_OBJECT { uint64_t opaque[1736]; } bigmod4096_context;

/* A number in Montgomery form. */
typedef struct BIGMOD_OBJECT { uint64_t opaque[44]; } bigmod1024_value;
typedef struct BIGMOD_OBJECT { uint64_t opaque[64]; } bigmod1536_value;
typedef struct BIGMOD_OBJECT { uint64_t opaque[84]; } bigmod2048_value;
typedef struct BIGMOD_OBJECT { uint64_t opaque[124]; } bigmod3072_value;
typedef struct BIGMOD_OBJECT { uint64_t opaque[164]; } bigmod4096_value;
/* clang-format on */

/* Makes the context of any odd modulus, with leading zeros or without. BIGMOD_ERR_KEY for an even
 * one. */
BIGMOD_MUST_CHECK int bigmod1024_init(bigmod1024_context *ctx, const uint8_t *modulus);
BIGMOD_MUST_CHECK int bigmod1536_init(bigmod1536_context *ctx, const uint8_t *modulus);
BIGMOD_MUST_CHECK int bigmod2048_init(bigmod2048_context *ctx, const uint8_t *modulus);
BIGMOD_MUST_CHECK int bigmod3072_init(bigmod3072_context *ctx, const uint8_t *modulus);
BIGMOD_MUST_CHECK int bigmod4096_init(bigmod4096_context *ctx, const uint8_t *modulus);

/* Zeroes a context, which is the caller's to clear. Ignores a null pointer. */
void bigmod1024_wipe_context(bigmod1024_context *ctx);
void bigmod1536_wipe_context(bigmod1536_context *ctx);
void bigmod2048_wipe_context(bigmod2048_context *ctx);
void bigmod3072_wipe_context(bigmod3072_context *ctx);
void bigmod4096_wipe_context(bigmod4096_context *ctx);

/* The same for a value. */
void bigmod1024_wipe_value(bigmod1024_value *a);
void bigmod1536_wipe_value(bigmod1536_value *a);
void bigmod2048_wipe_value(bigmod2048_value *a);
void bigmod3072_wipe_value(bigmod3072_value *a);
void bigmod4096_wipe_value(bigmod4096_value *a);

/* ---- Products ---- */

/* Makes the value of any number, also of one that is not below the modulus. */
BIGMOD_MUST_CHECK int bigmod1024_to_montgomery(bigmod1024_value *r, const uint8_t *number,
                                               const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_to_montgomery(bigmod1536_value *r, const uint8_t *number,
                                               const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_to_montgomery(bigmod2048_value *r, const uint8_t *number,
                                               const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_to_montgomery(bigmod3072_value *r, const uint8_t *number,
                                               const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_to_montgomery(bigmod4096_value *r, const uint8_t *number,
                                               const bigmod4096_context *ctx);

/* Gives the number of a value, below the modulus. */
BIGMOD_MUST_CHECK int bigmod1024_from_montgomery(uint8_t *number, const bigmod1024_value *a,
                                                 const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_from_montgomery(uint8_t *number, const bigmod1536_value *a,
                                                 const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_from_montgomery(uint8_t *number, const bigmod2048_value *a,
                                                 const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_from_montgomery(uint8_t *number, const bigmod3072_value *a,
                                                 const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_from_montgomery(uint8_t *number, const bigmod4096_value *a,
                                                 const bigmod4096_context *ctx);

/* r = a * b. Any of the three may be the same value. */
BIGMOD_MUST_CHECK int bigmod1024_mulmod(bigmod1024_value *r, const bigmod1024_value *a,
                                        const bigmod1024_value *b, const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_mulmod(bigmod1536_value *r, const bigmod1536_value *a,
                                        const bigmod1536_value *b, const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_mulmod(bigmod2048_value *r, const bigmod2048_value *a,
                                        const bigmod2048_value *b, const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_mulmod(bigmod3072_value *r, const bigmod3072_value *a,
                                        const bigmod3072_value *b, const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_mulmod(bigmod4096_value *r, const bigmod4096_value *a,
                                        const bigmod4096_value *b, const bigmod4096_context *ctx);

/* r = a * a, which is faster than a product of two values. */
BIGMOD_MUST_CHECK int bigmod1024_sqrmod(bigmod1024_value *r, const bigmod1024_value *a,
                                        const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_sqrmod(bigmod1536_value *r, const bigmod1536_value *a,
                                        const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_sqrmod(bigmod2048_value *r, const bigmod2048_value *a,
                                        const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_sqrmod(bigmod3072_value *r, const bigmod3072_value *a,
                                        const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_sqrmod(bigmod4096_value *r, const bigmod4096_value *a,
                                        const bigmod4096_context *ctx);

/* ---- Powers ---- */

/* out = base^e for a public e, which the time shows. BIGMOD_ERR_INPUT unless the base is below the
 * modulus. */
BIGMOD_MUST_CHECK int bigmod1024_expmod_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                               const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_expmod_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                               const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_expmod_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                               const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_expmod_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                               const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_expmod_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                               const bigmod4096_context *ctx);

/* out = base^exponent for a secret exponent of the set's size. It neither blinds nor checks its
 * result: for RSA, use rsa_private. BIGMOD_ERR_INPUT unless the base is below the modulus. */
BIGMOD_MUST_CHECK int bigmod1024_expmod_private(uint8_t *out, const uint8_t *base,
                                                const uint8_t *exponent,
                                                const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_expmod_private(uint8_t *out, const uint8_t *base,
                                                const uint8_t *exponent,
                                                const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_expmod_private(uint8_t *out, const uint8_t *base,
                                                const uint8_t *exponent,
                                                const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_expmod_private(uint8_t *out, const uint8_t *base,
                                                const uint8_t *exponent,
                                                const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_expmod_private(uint8_t *out, const uint8_t *base,
                                                const uint8_t *exponent,
                                                const bigmod4096_context *ctx);

/* The same for a secret exponent of `size` bytes, which the time shows. BIGMOD_ERR_INPUT also if
 * that is more than the set's size. */
BIGMOD_MUST_CHECK int bigmod1024_expmod_sized(uint8_t *out, const uint8_t *base,
                                              const uint8_t *exponent, size_t size,
                                              const bigmod1024_context *ctx);
BIGMOD_MUST_CHECK int bigmod1536_expmod_sized(uint8_t *out, const uint8_t *base,
                                              const uint8_t *exponent, size_t size,
                                              const bigmod1536_context *ctx);
BIGMOD_MUST_CHECK int bigmod2048_expmod_sized(uint8_t *out, const uint8_t *base,
                                              const uint8_t *exponent, size_t size,
                                              const bigmod2048_context *ctx);
BIGMOD_MUST_CHECK int bigmod3072_expmod_sized(uint8_t *out, const uint8_t *base,
                                              const uint8_t *exponent, size_t size,
                                              const bigmod3072_context *ctx);
BIGMOD_MUST_CHECK int bigmod4096_expmod_sized(uint8_t *out, const uint8_t *base,
                                              const uint8_t *exponent, size_t size,
                                              const bigmod4096_context *ctx);

/* ---- RSA (RFC 8017) ----
 *
 * Each call gives BIGMOD_ERR_KEY unless e is odd and at least 3, and n is odd, has a first byte
 * that is not zero, and has no blank stretch: 16 aligned bytes that repeat one 32-bit word, as
 * wiped or erased memory does. It reads n, e and its input once, so they may lie in memory that
 * others can write. */

/* The numbers of section 3.2. p and q have at most half the bits each, in either order. */
typedef struct {
    uint8_t n[256], p[128], q[128], dp[128], dq[128], qinv[128];
    uint32_t e;
} bigmod2048_rsa_key;

typedef struct {
    uint8_t n[384], p[192], q[192], dp[192], dq[192], qinv[192];
    uint32_t e;
} bigmod3072_rsa_key;

typedef struct {
    uint8_t n[512], p[256], q[256], dp[256], dq[256], qinv[256];
    uint32_t e;
} bigmod4096_rsa_key;

/* RSAEP and RSAVP1, without padding: out = in^e modulo n. `in` may be secret. BIGMOD_ERR_INPUT
 * unless it is below n. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_public(uint8_t *out, const uint8_t *in, const uint8_t *n,
                                            uint32_t e);
BIGMOD_MUST_CHECK int bigmod3072_rsa_public(uint8_t *out, const uint8_t *in, const uint8_t *n,
                                            uint32_t e);
BIGMOD_MUST_CHECK int bigmod4096_rsa_public(uint8_t *out, const uint8_t *in, const uint8_t *n,
                                            uint32_t e);

/* RSADP and RSASP1, without padding, by the Chinese remainder theorem. One draw of the set's size
 * blinds the input. The result leaves only if the public operation maps it back to the input, so
 * a damaged key or a fault gives BIGMOD_ERR_KEY. BIGMOD_ERR_INPUT unless `in` is below n. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_private(uint8_t *out, const uint8_t *in,
                                             const bigmod2048_rsa_key *key, bigmod_rng *rng,
                                             void *context);
BIGMOD_MUST_CHECK int bigmod3072_rsa_private(uint8_t *out, const uint8_t *in,
                                             const bigmod3072_rsa_key *key, bigmod_rng *rng,
                                             void *context);
BIGMOD_MUST_CHECK int bigmod4096_rsa_private(uint8_t *out, const uint8_t *in,
                                             const bigmod4096_rsa_key *key, bigmod_rng *rng,
                                             void *context);

/* RSASSA-PKCS1-v1_5 over a SHA-256 digest. Only BIGMOD_OK means a valid signature; one of a wrong
 * size gives BIGMOD_ERR_SIGNATURE like any other. All its inputs are public. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_verify_sha256(const uint8_t *signature, size_t size,
                                                   const uint8_t digest[32], const uint8_t *n,
                                                   uint32_t e);
BIGMOD_MUST_CHECK int bigmod3072_rsa_verify_sha256(const uint8_t *signature, size_t size,
                                                   const uint8_t digest[32], const uint8_t *n,
                                                   uint32_t e);
BIGMOD_MUST_CHECK int bigmod4096_rsa_verify_sha256(const uint8_t *signature, size_t size,
                                                   const uint8_t digest[32], const uint8_t *n,
                                                   uint32_t e);

/* The same, for a device that an attacker may glitch: a signature must pass two whole runs. On
 * Cortex-M that withstands one skipped instruction, and takes 32 bytes more stack. Your own
 * hashing and your test of the status need the same care: see docs/security/glitches.md. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_verify_sha256_twice(const uint8_t *signature, size_t size,
                                                         const uint8_t digest[32], const uint8_t *n,
                                                         uint32_t e);
BIGMOD_MUST_CHECK int bigmod3072_rsa_verify_sha256_twice(const uint8_t *signature, size_t size,
                                                         const uint8_t digest[32], const uint8_t *n,
                                                         uint32_t e);
BIGMOD_MUST_CHECK int bigmod4096_rsa_verify_sha256_twice(const uint8_t *signature, size_t size,
                                                         const uint8_t digest[32], const uint8_t *n,
                                                         uint32_t e);

/* A pairwise consistency test, for a key that was just made or loaded: BIGMOD_ERR_KEY unless `key`
 * undoes the public operation of n and e. It takes the draw and the time of rsa_private, and its
 * stack plus a number and 128 bytes. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_check_key_pair(const uint8_t *n, uint32_t e,
                                                    const bigmod2048_rsa_key *key, bigmod_rng *rng,
                                                    void *context);
BIGMOD_MUST_CHECK int bigmod3072_rsa_check_key_pair(const uint8_t *n, uint32_t e,
                                                    const bigmod3072_rsa_key *key, bigmod_rng *rng,
                                                    void *context);
BIGMOD_MUST_CHECK int bigmod4096_rsa_check_key_pair(const uint8_t *n, uint32_t e,
                                                    const bigmod4096_rsa_key *key, bigmod_rng *rng,
                                                    void *context);

/* ---- Self-tests ---- */

/* A known answer of both kinds of power, for a check at boot. BIGMOD_ERR_SELF_TEST if it is wrong.
 * It takes the stack of expmod_private, plus a context, a number and 64 bytes. */
BIGMOD_MUST_CHECK int bigmod1024_self_test(void);
BIGMOD_MUST_CHECK int bigmod1536_self_test(void);
BIGMOD_MUST_CHECK int bigmod2048_self_test(void);
BIGMOD_MUST_CHECK int bigmod3072_self_test(void);
BIGMOD_MUST_CHECK int bigmod4096_self_test(void);

/* The same for rsa_verify_sha256 alone, which must accept one signature and refuse another. It
 * takes twice the time of that call, fits its stack bound, and links no other. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_verify_self_test(void);
BIGMOD_MUST_CHECK int bigmod3072_rsa_verify_self_test(void);
BIGMOD_MUST_CHECK int bigmod4096_rsa_verify_self_test(void);

/* The same for all three RSA operations. It takes the time of rsa_private, and its stack plus a
 * number and 128 bytes. */
BIGMOD_MUST_CHECK int bigmod2048_rsa_self_test(void);
BIGMOD_MUST_CHECK int bigmod3072_rsa_self_test(void);
BIGMOD_MUST_CHECK int bigmod4096_rsa_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
