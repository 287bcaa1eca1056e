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
            for (unsigned bits = lows[row].bits[at]; bits != 0; bits &= bits - 1) {
                const unsigned lowest = bits & (0U - bits);
                out[count++] = (uint8_t)(8 * at + (lowest > 15 ? 4U : 0) +
                                         (lowest & 0xcc ? 2U : 0) + (lowest & 0xaa ? 1U : 0));
            }
        }
        out[MLDSA_OMEGA + row] = (uint8_t)count;
    }
}

SABER_NOINLINE size_t mldsa_read_hint(uint8_t positions[MLDSA_OMEGA],
                                      const uint8_t hint[MLDSA_HINT_BYTES], size_t row,
                                      size_t start) {
    const volatile uint8_t *const once = hint;
    const size_t end = once[MLDSA_OMEGA + row];

    if (end < start || end > MLDSA_OMEGA) {
        return MLDSA_BAD_HINT;
    }
    for (size_t n = 0; n < end - start; n++) {
        positions[n] = once[start + n];
        if (n != 0 && positions[n] <= positions[n - 1]) {
            return MLDSA_BAD_HINT;
        }
    }
    for (size_t at = end; row == MLDSA_K - 1 && at < MLDSA_OMEGA; at++) {
        if (once[at] != 0) {
            return MLDSA_BAD_HINT;
        }
    }
    return end;
}
