#include "bigmod_limbs.h"

void bigmod_to_limbs(bigmod_limb *limbs, size_t limb_count, unsigned bits, uint32_t bias,
                     const uint32_t *words, size_t word_count) {
    const uint32_t mask = (1U << bits) - 1;
    uint32_t held = 0, carry = 0;
    unsigned held_bits = 0;
    size_t next = 0;

    for (size_t i = 0; i < limb_count; i++) {
        uint32_t field = held;
        if (held_bits < bits) {
            const uint32_t word = next < word_count ? words[next++] : 0;
            field |= word << held_bits;
            held = word >> (bits - held_bits);
            held_bits += 32;
        } else {
            held >>= bits;
        }
        held_bits -= bits;
        const uint32_t raised = (field & mask) + carry + bias;
        limbs[i] = (bigmod_limb)((int32_t)(raised & mask) - (int32_t)bias);
        carry = raised >> bits;
    }
}

uint32_t bigmod_from_limbs(uint32_t *words, size_t word_count, const bigmod_limb *limbs,
                           unsigned bits) {
    const uint32_t mask = (1U << bits) - 1;
    uint32_t held = 0, borrow = 0;
    unsigned held_bits = 0;

    while (word_count != 0 || held_bits == 0) {
        const uint32_t difference = (uint32_t)*limbs++ - borrow, field = difference & mask;
        borrow = difference >> 31;
        held |= field << held_bits;
        held_bits += bits;
        if (held_bits >= 32) {
            *words++ = held;
            word_count--;
            held_bits -= 32;
            held = field >> (bits - held_bits);
        }
    }
    return held & 1;
}
