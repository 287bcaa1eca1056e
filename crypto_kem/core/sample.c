/* The centred binomial sampler, on four coefficients a word. */
#include "bytes.h"
#include "small.h"

#define EACH_BYTE(value) (0x01010101U * (value))

/* Each version of `four_biased` reads four fields of mu bits, and returns in byte i the number
 * 8 + (weight of the low half of field i) - (weight of its high half), which lies in [3, 13]. */
#if SABER_MU == 6

SABER_INLINE uint32_t four_biased(const uint8_t *in) {
    uint32_t bits = in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16;
    uint32_t weights = bits - (bits >> 1 & 0x6db6db) - (bits >> 2 & 0x249249); /* of 3 bits each */
    uint32_t fields = (weights & 0x1c71c7) + 0x208208 - (weights >> 3 & 0x1c71c7);
    fields = (fields & 0xfff) | fields >> 12 << 16;
    return (fields & 0x000f000f) | (fields << 2 & 0x0f000f00);
}

#elif SABER_MU == 8

SABER_INLINE uint32_t four_biased(const uint8_t *in) {
    uint32_t bits = load32(in) ^ EACH_BYTE(0xf0); /* the high half now weighs 4 - its weight */
    uint32_t pairs = bits - (bits >> 1 & EACH_BYTE(0x55));
    uint32_t nibbles = (pairs & EACH_BYTE(0x33)) + (pairs >> 2 & EACH_BYTE(0x33));
    return ((nibbles + (nibbles >> 4)) & EACH_BYTE(0x0f)) + EACH_BYTE(4);
}

#else

SABER_INLINE uint32_t four_biased(const uint8_t *in) {
    /* Field i starts 2i bits into byte i. Two fields go into the halves of each word, with their
     * high five bits inverted: the weight of all ten is then the coefficient plus 5. */
    uint32_t head = load32(in);
    uint32_t tail = head >> 20 | (uint32_t)in[4] << 12;
    uint32_t even = ((head & 0x3ff) | tail << 22 >> 6) ^ 0x03e003e0;
    uint32_t odd = ((head >> 10 & 0x3ff) | tail >> 10 << 16) ^ 0x03e003e0;
    even -= even >> 1 & EACH_BYTE(0x55);
    odd -= odd >> 1 & EACH_BYTE(0x55);
    uint32_t pairs = (even & 0x00ff00ff) | (odd << 8 & 0xff00ff00); /* of each field's low byte */
    uint32_t rest = (even >> 8 & 0x00ff00ff) | (odd & 0xff00ff00);  /* of its top two bits */
    uint32_t nibbles = (pairs & EACH_BYTE(0x33)) + (pairs >> 2 & EACH_BYTE(0x33));
    return ((nibbles + (nibbles >> 4)) & EACH_BYTE(0x0f)) + rest + EACH_BYTE(3);
}

#endif

void small_from_coins(saber_small *out, const uint8_t coins[SABER_COIN_BYTES]) {
    for (size_t i = 0; i < SABER_N / 2; i += 4, coins += SABER_MU / 2) {
        uint32_t biased = four_biased(coins) | four_biased(coins + SABER_COIN_BYTES / 2) << 4;
        store32(out->bytes + i, biased ^ EACH_BYTE(0x88));
    }
}
