#include "mldsa_hint.h"

#include "mldsa_declassify.h"
#include "wipe.h"

SABER_NOINLINE void mldsa_encode_hint(uint8_t out[MLDSA_HINT_BYTES],
                                      const mldsa_low lows[MLDSA_K]) {
    size_t count = 0;
    saber_wipe(out, MLDSA_OMEGA);
    for (size_t row = 0; row < MLDSA_K; row++) {
        declassify_accepted_hint(lows[row].bits, sizeof lows[row].bits);
        for (size_t at = 0; at < sizeof lows[row].bits; at++) {
            size_t position = 8 * at;
            for (unsigned bits = lows[row].bits[at]; bits != 0; bits >>= 1, position++) {
                if (bits & 1) {
                    out[count++] = (uint8_t)position;
                }
            }
        }
        out[MLDSA_OMEGA + row] = (uint8_t)count;
    }
}

SABER_NOINLINE int mldsa_hint_is_malformed(const uint8_t hint[MLDSA_HINT_BYTES]) {
    size_t start = 0;
    for (size_t row = 0; row < MLDSA_K; row++) {
        const size_t end = hint[MLDSA_OMEGA + row];
        if (end < start || end > MLDSA_OMEGA) {
            return 1;
        }
        for (size_t at = start + 1; at < end; at++) {
            if (hint[at] <= hint[at - 1]) {
                return 1;
            }
        }
        start = end;
    }
    for (size_t at = start; at < MLDSA_OMEGA; at++) {
        if (hint[at] != 0) {
            return 1;
        }
    }
    return 0;
}
