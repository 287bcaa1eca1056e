#include "rig.h"

#include "target.h"

#if SABER_CORTEX_M
#include "semihosting.h"
#else
#include <stdio.h>
#include <stdlib.h>
#endif

void rig_print(const char *text) {
#if SABER_CORTEX_M
    semihosting_print(text);
#else
    (void)fputs(text, stdout);
#endif
}

void rig_exit(int failed) {
#if SABER_CORTEX_M
    semihosting_exit(failed);
#else
    exit(failed);
#endif
}

void rig_print_hex(const uint8_t *data, size_t size) {
    static const char DIGITS[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        const char pair[] = {DIGITS[data[i] >> 4], DIGITS[data[i] & 15], 0};
        rig_print(pair);
    }
    rig_print("\n");
}

void rig_require(int condition, const char *what) {
    if (!condition) {
        rig_print(what);
        rig_exit(1);
    }
}

int rig_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (a[i] != b[i]) {
            return 0;
        }
    }
    return 1;
}

int rig_rng(void *state, uint8_t *out, size_t size) {
    uint32_t x = *(uint32_t *)state;
    for (size_t i = 0; i < size; i++) {
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
        out[i] = (uint8_t)x;
    }
    *(uint32_t *)state = x;
    return 0;
}

void rig_start(rig_exchange *exchange, uint32_t *seed) {
    rig_require(!SABER_NAME(keypair)(exchange->pk, exchange->sk, rig_rng, seed), "keypair fails");
    rig_require(!SABER_NAME(encaps)(exchange->ct, exchange->sent, exchange->pk, rig_rng, seed),
                "encaps fails");
}

void rig_finish(rig_exchange *exchange) {
#ifdef SABER_MASKED
    SABER_NAME(masked_key) key;
    uint32_t masks = 1U + exchange->ct[0] + ((uint32_t)exchange->ct[1] << 8);
    rig_require(!SABER_NAME(masked_import)(&key, exchange->sk, rig_rng, &masks), "import fails");
    int status = SABER_NAME(masked_decaps)(exchange->received, exchange->ct, &key, rig_rng, &masks);
#else
    int status = SABER_NAME(decaps)(exchange->received, exchange->ct, exchange->sk);
#endif
    rig_require(status == SABER_OK, "decaps fails");
}
