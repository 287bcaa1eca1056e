#include "rig.h"

#include "target.h"

#if SABER_CORTEX_M
#include "semihosting.h"
#else
#include <stdio.h>
#include <stdlib.h>
#endif

static const char DIGITS[] = "0123456789abcdef";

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

uint32_t rig_fold(uint32_t digest, const void *data, size_t size) {
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ bytes[i]) * 0x01000193U;
    }
    return digest;
}

void rig_report(const rig_call_site *site, const uint32_t *figures, size_t count) {
    rig_print(site->family);
    rig_print(" ");
    rig_print(site->name);
    rig_print(site->kind == RIG_PUBLIC   ? " public"
              : site->kind == RIG_STEADY ? " steady"
                                         : " secret");
    for (size_t i = 0; i < count; i++) {
        char number[10];
        number[0] = ' ';
        for (unsigned digit = 0; digit < 8; digit++) {
            number[8 - digit] = DIGITS[figures[i] >> 4 * digit & 15];
        }
        number[9] = 0;
        rig_print(number);
    }
    rig_print("\n");
}
