/* Does once, for a secret key, what decryption would do on every call. */
#include "saber.h"
#include "saber_expanded.h"

#ifdef SABER_MASKED
#define BUILD_NAME SABER_VERSION ARITH_NAME "-masked"
#else
#define BUILD_NAME SABER_VERSION ARITH_NAME
#endif

/* FNV-1a, which has only to tell a few dozen builds apart. */
uint32_t indcpa_format(void) {
    uint32_t digest = SABER_RANK << 24 | SABER_KEYGEN_STRATEGY << 16 | SABER_ENCRYPT_STRATEGY << 8;
    for (const char *letter = BUILD_NAME; *letter; letter++) {
        digest = (digest ^ (uint8_t)*letter) * 0x01000193U;
    }
    return digest;
}

SABER_NOINLINE saber_mark indcpa_expand_secret(indcpa_secret *out, uint32_t *corrupt,
                                               const uint8_t *sk) {
    saber_small spare;

    *corrupt = 0;
    for (size_t j = 0; j < SABER_RANK; j++, sk += SABER_POLY_Q_BYTES) {
#ifdef ARITH_EXPANDS_SECRETS
        arith_work work;
        saber_small *small = arith_small_for(&out->s[j], &spare);
        *corrupt |= small_from_key(small, sk);
        (void)arith_prepare(&out->s[j], small, &work);
#else
        *corrupt |= small_from_key(&spare, sk);
        saber_copy(out->s[j].bytes, spare.bytes, sizeof spare.bytes);
#endif
    }
    return ARITH_MARK(&spare);
}
