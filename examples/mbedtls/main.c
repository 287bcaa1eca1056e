/* rsa_tool KEY.pem ACTION: runs one of Mbed TLS's paddings, with SHA-256, from stdin to stdout.
 *
 *   sign      a digest -> its PSS signature
 *   verify    a digest, and then a PSS signature -> the exit status
 *   encrypt   a message -> its OAEP ciphertext
 *   decrypt   the reverse */
#include <mbedtls/pk.h>
#include <mbedtls/version.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

enum { DIGEST_BYTES = 32, KEY_BYTES = 256 };

/* For the arguments that Mbed TLS 3 added. */
#if MBEDTLS_VERSION_MAJOR >= 3
#define SINCE_3(...) , __VA_ARGS__
#else
#define SINCE_3(...)
#endif

static int draw(void *context, unsigned char *out, size_t size) {
    (void)context;
    return getrandom(out, size, 0) != (ssize_t)size;
}

static int act(mbedtls_pk_context *key, const char *action) {
    unsigned char in[DIGEST_BYTES + KEY_BYTES] = {0}, out[KEY_BYTES];
    const size_t size = fread(in, 1, sizeof in, stdin);
    size_t made = 0;
    int status = -1;

    mbedtls_rsa_set_padding(mbedtls_pk_rsa(*key), MBEDTLS_RSA_PKCS_V21, MBEDTLS_MD_SHA256);
    if (strcmp(action, "sign") == 0 && size == DIGEST_BYTES) {
        status = mbedtls_pk_sign(key, MBEDTLS_MD_SHA256, in, size, out SINCE_3(sizeof out), &made,
                                 draw, NULL);
    } else if (strcmp(action, "verify") == 0 && size == sizeof in) {
        status = mbedtls_pk_verify(key, MBEDTLS_MD_SHA256, in, DIGEST_BYTES, in + DIGEST_BYTES,
                                   KEY_BYTES);
    } else if (strcmp(action, "encrypt") == 0) {
        status = mbedtls_pk_encrypt(key, in, size, out, &made, sizeof out, draw, NULL);
    } else if (strcmp(action, "decrypt") == 0) {
        status = mbedtls_pk_decrypt(key, in, size, out, &made, sizeof out, draw, NULL);
    }
    return status != 0 || fwrite(out, 1, made, stdout) != made;
}

int main(int count, char **words) {
    mbedtls_pk_context key;
    mbedtls_pk_init(&key);
    const int usable =
        count == 3 && mbedtls_pk_parse_keyfile(&key, words[1], NULL SINCE_3(draw, NULL)) == 0 &&
        mbedtls_pk_get_type(&key) == MBEDTLS_PK_RSA && mbedtls_pk_get_len(&key) == KEY_BYTES;
    const int failed = !usable || act(&key, words[2]);
    mbedtls_pk_free(&key);
    if (failed) {
        (void)fputs(usable ? "the operation failed\n" : "usage: rsa_tool RSA-2048.pem ACTION\n",
                    stderr);
    }
    return failed;
}
