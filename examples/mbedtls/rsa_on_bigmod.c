/* Mbed TLS's two raw RSA operations on bigmod, for keys of 2048 bits. Its paddings, certificates
 * and handshakes all come down to these. On a host, they take the place of those in the shared
 * libmbedcrypto. Tested with Mbed TLS 2.28 and 3.6. */
#include <bigmod.h>
#include <mbedtls/platform_util.h>
#include <mbedtls/rsa.h>

#define EXPORT(field, number) mbedtls_mpi_write_binary(&(number), key->field, sizeof key->field)

/* `key` gets its secret numbers only where `whole` is set. Returns 0 on success. */
static int export_key(bigmod2048_rsa_key *key, const mbedtls_rsa_context *rsa, int whole) {
    unsigned char e[4];
    if (mbedtls_rsa_get_len(rsa) != BIGMOD2048_BYTES ||
        mbedtls_rsa_export_raw(rsa, key->n, sizeof key->n, NULL, 0, NULL, 0, NULL, 0, e, 4) != 0) {
        return -1;
    }
    key->e = (uint32_t)e[0] << 24 | (uint32_t)e[1] << 16 | (uint32_t)e[2] << 8 | e[3];
    if (!whole) {
        return 0;
    }
    mbedtls_mpi dp, dq, qinv;
    mbedtls_mpi_init(&dp);
    mbedtls_mpi_init(&dq);
    mbedtls_mpi_init(&qinv);
    const int failed = mbedtls_rsa_export_raw(rsa, NULL, 0, key->p, sizeof key->p, key->q,
                                              sizeof key->q, NULL, 0, NULL, 0) ||
                       mbedtls_rsa_export_crt(rsa, &dp, &dq, &qinv) || EXPORT(dp, dp) ||
                       EXPORT(dq, dq) || EXPORT(qinv, qinv);
    mbedtls_mpi_free(&dp);
    mbedtls_mpi_free(&dq);
    mbedtls_mpi_free(&qinv);
    return failed;
}

int mbedtls_rsa_public(mbedtls_rsa_context *ctx, const unsigned char *input,
                       unsigned char *output) {
    bigmod2048_rsa_key key;
    const int failed =
        export_key(&key, ctx, 0) || bigmod2048_rsa_public(output, input, key.n, key.e) != BIGMOD_OK;
    return failed ? MBEDTLS_ERR_RSA_PUBLIC_FAILED : 0;
}

int mbedtls_rsa_private(mbedtls_rsa_context *ctx, int (*f_rng)(void *, unsigned char *, size_t),
                        void *p_rng, const unsigned char *input, unsigned char *output) {
    bigmod2048_rsa_key key;
    const int failed = export_key(&key, ctx, 1) ||
                       bigmod2048_rsa_private(output, input, &key, f_rng, p_rng) != BIGMOD_OK;
    mbedtls_platform_zeroize(&key, sizeof key);
    return failed ? MBEDTLS_ERR_RSA_PRIVATE_FAILED : 0;
}
