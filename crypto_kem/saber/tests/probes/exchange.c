/* Reads records of 128 coins and a 2-byte bit index. For each, writes pk, sk, ct, ss, and what
 * decapsulation gives once that bit of ct is flipped. Every buffer is odd-aligned and ends where
 * its allocation does, so that a sanitizer sees any stray byte. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "saber.h"
#include "saber_params.h"

static uint8_t *buffer(size_t size) {
    uint8_t *block = malloc(size + 1);
    if (!block) {
        abort();
    }
    return block + 1;
}

static void require(int condition) {
    if (!condition) {
        abort();
    }
}

static void emit(const uint8_t *data, size_t size) {
    require(fwrite(data, 1, size, stdout) == size);
}

static int given(void *context, uint8_t *out, size_t size) {
    memcpy(out, context, size);
    return 0;
}

int main(void) {
    static SABER_NAME(expanded_public) public_key;
    static SABER_NAME(expanded_secret) secret_key;
    uint8_t *pk = buffer(SABER_PK_BYTES), *sk = buffer(SABER_SK_BYTES);
    uint8_t *ct = buffer(SABER_CT_BYTES), *ct_again = buffer(SABER_CT_BYTES);
    uint8_t *ss = buffer(32), *ss_again = buffer(32), *record = buffer(130);

    while (fread(record, 1, 130, stdin) == 130) {
        require(SABER_NAME(keypair_derand)(pk, sk, record) == SABER_OK);
        require(SABER_NAME(check_secret_key)(sk) == SABER_OK);
        require(SABER_NAME(encaps_derand)(ct, ss, pk, record + 96) == SABER_OK);
        require(SABER_NAME(decaps)(ss_again, ct, sk) == SABER_OK && !memcmp(ss, ss_again, 32));
        emit(pk, SABER_PK_BYTES);
        emit(sk, SABER_SK_BYTES);
        emit(ct, SABER_CT_BYTES);
        emit(ss, 32);

        require(SABER_NAME(expand_public)(&public_key, pk) == SABER_OK);
        require(SABER_NAME(encaps_expanded)(ct_again, ss_again, &public_key, given, record + 96) ==
                SABER_OK);
        require(!memcmp(ct, ct_again, SABER_CT_BYTES) && !memcmp(ss, ss_again, 32));

        unsigned bit = record[128] | (unsigned)record[129] << 8;
        ct[bit / 8] ^= (uint8_t)(1U << bit % 8);
        require(SABER_NAME(decaps)(ss, ct, sk) == SABER_OK);
        require(SABER_NAME(expand_secret)(&secret_key, sk) == SABER_OK);
        require(SABER_NAME(decaps_expanded)(ss_again, ct, &secret_key) == SABER_OK);
        require(!memcmp(ss, ss_again, 32));
        emit(ss, 32);
    }
    uint8_t *buffers[] = {pk, sk, ct, ct_again, ss, ss_again, record};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) {
        free(buffers[i] - 1);
    }
    return 0;
}
