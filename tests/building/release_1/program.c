/* A program written against release 1.0.0. It uses every function, type and macro that the release
 * offered. It is frozen: if it fails, mend the library. */
#include <api.h>
#include <saber.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return __LINE__;                                                                       \
        }                                                                                          \
    } while (0)

int released_program(void);

int randombytes(uint8_t *out, size_t size) {
    static uint32_t state;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525U + 1013904223U;
        out[i] = (uint8_t)(state >> 24);
    }
    return 0;
}

static int generator(void *context, uint8_t *out, size_t size) {
    (void)context;
    return randombytes(out, size);
}

static int same(const uint8_t *a, const uint8_t *b) {
    uint8_t difference = 0;
    for (size_t i = 0; i < SABER_BYTES; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

static uint8_t pk[FIRESABER_PUBLICKEYBYTES], sk[FIRESABER_SECRETKEYBYTES];
static uint8_t ct[FIRESABER_CIPHERTEXTBYTES], sent[SABER_BYTES], got[2 * SABER_BYTES];
static const uint8_t coins[SABER_KEYPAIRCOINBYTES] = {1, 2, 3};

#define PLAIN_CALLS(set)                                                                           \
    set##_rng *rng = generator;                                                                    \
    REQUIRE(set##_keypair(pk, sk, NULL, NULL) == SABER_ERR_RNG);                                   \
    REQUIRE(set##_keypair_derand(pk, sk, coins) == SABER_OK);                                      \
    REQUIRE(set##_encaps_derand(ct, sent, pk, coins) == SABER_OK);                                 \
    REQUIRE(set##_decaps(got, ct, sk) == SABER_OK && same(sent, got));                             \
    REQUIRE(set##_keypair(pk, sk, rng, NULL) == SABER_OK);                                         \
    REQUIRE(set##_check_secret_key(sk) == SABER_OK);                                               \
    REQUIRE(set##_encaps(ct, sent, pk, rng, NULL) == SABER_OK);                                    \
    REQUIRE(set##_decaps(got, ct, sk) == SABER_OK && same(sent, got))

#define EXPANDED_CALLS(set)                                                                        \
    set##_expanded_public public_key;                                                              \
    set##_expanded_secret secret_key;                                                              \
    REQUIRE(set##_expand_public(&public_key, pk) == SABER_OK);                                     \
    REQUIRE(set##_expand_secret(&secret_key, sk) == SABER_OK);                                     \
    REQUIRE(set##_encaps_expanded(ct, sent, &public_key, rng, NULL) == SABER_OK);                  \
    REQUIRE(set##_decaps_expanded(got, ct, &secret_key) == SABER_OK && same(sent, got));           \
    set##_wipe_expanded_secret(&secret_key);                                                       \
    REQUIRE(set##_decaps_expanded(got, ct, &secret_key) == SABER_ERR_KEY)

#if WITH_MASKED_CALLS
#define MASKED_CALLS(set)                                                                          \
    set##_masked_key masked;                                                                       \
    REQUIRE(set##_masked_import(&masked, sk, rng, NULL) == SABER_OK);                              \
    REQUIRE(set##_masked_decaps(got, ct, &masked, rng, NULL) == SABER_OK && same(sent, got));      \
    REQUIRE(set##_masked_decaps_shares(got, ct, &masked, rng, NULL) == SABER_OK);                  \
    for (size_t i = 0; i < SABER_BYTES; i++) {                                                     \
        got[i] ^= got[SABER_BYTES + i];                                                            \
    }                                                                                              \
    REQUIRE(same(sent, got));                                                                      \
    set##_wipe_masked_key(&masked);                                                                \
    REQUIRE(set##_masked_decaps(got, ct, &masked, rng, NULL) == SABER_ERR_KEY)
#else
#define MASKED_CALLS(set) (void)0
#endif

/* Objects that were compiled with the released header have these sizes built in. */
#define SIZES(set, SET, pk_bytes, sk_bytes, ct_bytes, public_bytes, secret_bytes, masked_bytes)    \
    REQUIRE(SET##_PUBLICKEYBYTES == (pk_bytes) && SET##_SECRETKEYBYTES == (sk_bytes));             \
    REQUIRE(SET##_CIPHERTEXTBYTES == (ct_bytes) && SET##_BYTES == 32);                             \
    REQUIRE(sizeof(set##_expanded_public) == (public_bytes));                                      \
    REQUIRE(sizeof(set##_expanded_secret) == (secret_bytes));                                      \
    REQUIRE(sizeof(set##_masked_key) == (masked_bytes))

#define DEFINE_USE(set, ...)                                                                       \
    __attribute__((noinline)) static int use_##set(void) {                                         \
        SIZES(set, __VA_ARGS__);                                                                   \
        PLAIN_CALLS(set);                                                                          \
        EXPANDED_CALLS(set);                                                                       \
        MASKED_CALLS(set);                                                                         \
        return 0;                                                                                  \
    }

DEFINE_USE(lightsaber, LIGHTSABER, 672, 1568, 736, 6184, 8272, 2440)
DEFINE_USE(saber, SABER, 992, 2304, 1088, 12328, 15440, 3592)
DEFINE_USE(firesaber, FIRESABER, 1312, 3040, 1472, 20520, 24656, 4744)

/* 0, or the line that failed. */
int released_program(void) {
    REQUIRE(SABER_OK == 0 && SABER_ERR_RNG == -1 && SABER_ERR_KEY == -2);
    REQUIRE(SABER_KEYPAIRCOINBYTES == 96 && SABER_ENCAPSCOINBYTES == 32);
    REQUIRE(SABER_VERSION[0] >= '1' && CRYPTO_ALGNAME[0] == 'S' && CRYPTO_BYTES == 32);
    REQUIRE(CRYPTO_PUBLICKEYBYTES + CRYPTO_SECRETKEYBYTES + CRYPTO_CIPHERTEXTBYTES == 4384);
    REQUIRE(crypto_kem_keypair(pk, sk) == 0 && crypto_kem_enc(ct, sent, pk) == 0);
    REQUIRE(crypto_kem_dec(got, ct, sk) == 0 && same(sent, got));
    int line = use_lightsaber();
    line = line ? line : use_saber();
    return line ? line : use_firesaber();
}
