/* The NIST and pqm4 interface, on top of the caller's own randombytes.
 *
 * Define SABER_RANK as 2 (LightSaber), 3 (Saber, the default) or 4 (FireSaber).
 *
 * randombytes comes from NIST's rng.h if that is included first, else from a randombytes.h on the
 * include path. Otherwise it is declared here, unless SABER_RANDOMBYTES_DECLARED is defined. */
#ifndef SABER_API_H
#define SABER_API_H

#include "saber.h"

#if !defined(SABER_RANK) || SABER_RANK == 3
#define CRYPTO_ALGNAME "Saber"
#define SABER_API_CALL(name) saber_##name
#define SABER_API_SIZE(name) SABER_##name
#elif SABER_RANK == 2
#define CRYPTO_ALGNAME "LightSaber"
#define SABER_API_CALL(name) lightsaber_##name
#define SABER_API_SIZE(name) LIGHTSABER_##name
#elif SABER_RANK == 4
#define CRYPTO_ALGNAME "FireSaber"
#define SABER_API_CALL(name) firesaber_##name
#define SABER_API_SIZE(name) FIRESABER_##name
#else
#error "SABER_RANK must be 2 (LightSaber), 3 (Saber) or 4 (FireSaber)"
#endif

#define CRYPTO_PUBLICKEYBYTES SABER_API_SIZE(PUBLICKEYBYTES)
#define CRYPTO_SECRETKEYBYTES SABER_API_SIZE(SECRETKEYBYTES)
#define CRYPTO_CIPHERTEXTBYTES SABER_API_SIZE(CIPHERTEXTBYTES)
#define CRYPTO_BYTES SABER_API_SIZE(BYTES)

#if defined(RNG_SUCCESS)
#define SABER_RANDOMBYTES_DECLARED
#elif !defined(SABER_RANDOMBYTES_DECLARED) && defined(__has_include)
#if __has_include("randombytes.h")
#include "randombytes.h"
#define SABER_RANDOMBYTES_DECLARED
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifndef SABER_RANDOMBYTES_DECLARED
int randombytes(uint8_t *out, size_t size);
#endif

static inline int saber_api_rng(void *context, uint8_t *out, size_t size) {
    (void)context;
#if defined(__GNUC__) && !defined(__cplusplus)
    /* SUPERCOP's randombytes returns nothing; NIST's and pqm4's return 0 on success. */
    return __builtin_choose_expr(
        __builtin_types_compatible_p(__typeof__(randombytes(out, size)), void),
        (randombytes(out, size), 0), randombytes(out, size));
#else
    return randombytes(out, size);
#endif
}

static inline int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    return SABER_API_CALL(keypair)(pk, sk, saber_api_rng, NULL);
}

static inline int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    return SABER_API_CALL(encaps)(ct, ss, pk, saber_api_rng, NULL);
}

static inline int crypto_kem_dec(unsigned char *ss, const unsigned char *ct,
                                 const unsigned char *sk) {
    return SABER_API_CALL(decaps)(ss, ct, sk);
}

#ifdef __cplusplus
}
#endif

#endif
