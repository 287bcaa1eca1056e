/* Modular arithmetic on big integers, and RSA. docs/bigmod.md is the manual.
 *
 * Each function exists with the prefixes bigmod1024_, bigmod1536_, bigmod2048_, bigmod3072_ and
 * bigmod4096_; those of RSA with the last three. A number is a big-endian string of exactly that
 * many bits, at any address. The modulus, the base and a private exponent are all secret: time and
 * addresses depend on none of them. No call uses a heap or static memory, or leaves a secret on the
 * stack or in registers. A result may replace an operand. After an error, it is all zero. */
#ifndef BIGMOD_H
#define BIGMOD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BIGMOD_OK 0
#define BIGMOD_ERR_RNG (-1) /* the generator is null or failed */
#define BIGMOD_ERR_KEY (-2) /* an even modulus, or a context or key that is damaged or wiped */
#define BIGMOD_ERR_SELF_TEST (-3) /* the code does not give its known answer */
#define BIGMOD_ERR_SIGNATURE (-4) /* the signature is not valid */
#define BIGMOD_ERR_INPUT (-5)     /* the number is not below the modulus */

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

/* clang-format off */
#define BIGMOD_DECLARE_SET(set, bytes)                                                             \
    /* A modulus with its precomputation, and a number in Montgomery form. They are opaque, hold   \
     * no pointers, live in RAM and are no storage format. */                                      \
    typedef struct BIGMOD_OBJECT { uint64_t opaque[27 * (bytes) / 8 + 8]; } set##_context;         \
    typedef struct BIGMOD_OBJECT { uint64_t opaque[5 * (bytes) / 16 + 4]; } set##_value;           \
                                                                                                   \
    /* Takes any odd modulus, with leading zeros or without. */                                    \
    BIGMOD_MUST_CHECK int set##_init(set##_context *ctx, const uint8_t *modulus);                  \
    void set##_wipe_context(set##_context *ctx);                                                   \
    void set##_wipe_value(set##_value *a);                                                         \
                                                                                                   \
    /* Takes any number, and gives it back below the modulus. */                                   \
    BIGMOD_MUST_CHECK int set##_to_montgomery(set##_value *r, const uint8_t *number,               \
                                              const set##_context *ctx);                           \
    BIGMOD_MUST_CHECK int set##_from_montgomery(uint8_t *number, const set##_value *a,             \
                                                const set##_context *ctx);                         \
    BIGMOD_MUST_CHECK int set##_mulmod(set##_value *r, const set##_value *a, const set##_value *b, \
                                       const set##_context *ctx);                                  \
    BIGMOD_MUST_CHECK int set##_sqrmod(set##_value *r, const set##_value *a,                       \
                                       const set##_context *ctx);                                  \
                                                                                                   \
    /* All three refuse a base that is not below the modulus. Time shows `e`, or `size`. */        \
    BIGMOD_MUST_CHECK int set##_expmod_public(uint8_t *out, const uint8_t *base, uint32_t e,       \
                                              const set##_context *ctx);                           \
    BIGMOD_MUST_CHECK int set##_expmod_private(uint8_t *out, const uint8_t *base,                  \
                                               const uint8_t *exponent, const set##_context *ctx); \
    /* The same for a secret exponent of `size` bytes, at most those of the modulus.           */   \
    BIGMOD_MUST_CHECK int set##_expmod_sized(uint8_t *out, const uint8_t *base,                    \
                                             const uint8_t *exponent, size_t size,                 \
                                             const set##_context *ctx);                            \
                                                                                                   \
    /* A known answer of this size, for a check at boot. */                                        \
    BIGMOD_MUST_CHECK int set##_self_test(void);

#define BIGMOD_DECLARE_RSA(set, bytes)                                                             \
    /* The numbers of RFC 8017, section 3.2. p and q have at most half the bits each. */           \
    typedef struct {                                                                               \
        uint8_t n[bytes];                                                                          \
        uint8_t p[(bytes) / 2], q[(bytes) / 2];                                                    \
        uint8_t dp[(bytes) / 2], dq[(bytes) / 2], qinv[(bytes) / 2];                               \
        uint32_t e;                                                                                \
    } set##_rsa_key;                                                                               \
                                                                                                   \
    /* RSAEP and RSAVP1, without padding. */                                                       \
    BIGMOD_MUST_CHECK int set##_rsa_public(uint8_t *out, const uint8_t *in, const uint8_t *n,      \
                                           uint32_t e);                                            \
    /* RSADP and RSASP1, without padding: by CRT, blinded, and checked before the result leaves. */\
    BIGMOD_MUST_CHECK int set##_rsa_private(uint8_t *out, const uint8_t *in,                       \
                                            const set##_rsa_key *key, bigmod_rng *rng,             \
                                            void *context);                                        \
    /* RSASSA-PKCS1-v1_5 over a SHA-256 digest. Only BIGMOD_OK means a valid signature. */         \
    BIGMOD_MUST_CHECK int set##_rsa_verify_sha256(const uint8_t *signature, size_t size,           \
                                                  const uint8_t digest[32], const uint8_t *n,      \
                                                  uint32_t e);
/* clang-format on */

BIGMOD_DECLARE_SET(bigmod1024, BIGMOD1024_BYTES)
BIGMOD_DECLARE_SET(bigmod1536, BIGMOD1536_BYTES)
BIGMOD_DECLARE_SET(bigmod2048, BIGMOD2048_BYTES)
BIGMOD_DECLARE_SET(bigmod3072, BIGMOD3072_BYTES)
BIGMOD_DECLARE_SET(bigmod4096, BIGMOD4096_BYTES)
BIGMOD_DECLARE_RSA(bigmod2048, BIGMOD2048_BYTES)
BIGMOD_DECLARE_RSA(bigmod3072, BIGMOD3072_BYTES)
BIGMOD_DECLARE_RSA(bigmod4096, BIGMOD4096_BYTES)
#undef BIGMOD_DECLARE_SET
#undef BIGMOD_DECLARE_RSA

#ifdef __cplusplus
}
#endif

#endif
