/* A known answer for a check at boot: one power by each of the two exponentiations. */
#include "bigmod.h"
#include "bigmod_known_answers.h"
#include "bigmod_params.h"
#include "call.h"

int BIGMOD_NAME(self_test)(void) {
    static const uint8_t exponent[] = {0xa7};
    static const uint32_t known = BIGMOD_SELF_TEST_CHECKSUM;
    BIGMOD_NAME(context) ctx;
    uint8_t number[BIGMOD_BYTES];
    uint32_t state = 1, checksum = 0;
    int failed = 0;

    for (size_t i = 0; i < sizeof number; i++) {
        state = state * 69069U + 1;
        number[i] = (uint8_t)(state >> 24 | 0x81);
    }
    failed |= BIGMOD_NAME(init)(&ctx, number);
    number[0] = 0;
    failed |= BIGMOD_NAME(expmod_public)(number, number, 5, &ctx);
    failed |= BIGMOD_NAME(expmod_sized)(number, number, exponent, sizeof exponent, &ctx);
    for (size_t i = 0; i < sizeof number; i += 4) {
        checksum = checksum * 69069U + load32(number + i);
    }
    return saber_self_test_verdict(failed, (const uint8_t *)&checksum, (const uint8_t *)&known,
                                   sizeof known);
}
