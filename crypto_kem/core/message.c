#include "message.h"

#include "pack.h"

#define DROPPED_BITS (SABER_EP - SABER_ET)

const uint8_t *message_encode(uint16_t v[SABER_N], const uint8_t message[SABER_SEED_BYTES]) {
    uint8_t *out = (uint8_t *)v;
    for (const uint16_t *in = v; in != v + SABER_N; in += 8, out += SABER_ET) {
        uint32_t bits = *message++;
        uint32_t block[4] = {0};
        SABER_UNROLL
        for (unsigned k = 0; k < 8; k++) {
            /* Modulo p, bit k alone survives this shift, and adding p/2 is subtracting it. */
            uint32_t sum = in[k] + SABER_H1 + (value_barrier(bits >> k) << (SABER_EP - 1));
            block_put(block, SABER_ET, k, sum >> DROPPED_BITS);
        }
        store_block(out, block, SABER_ET);
    }
    return (const uint8_t *)v;
}

void message_decode(uint8_t message[SABER_SEED_BYTES], const uint16_t v[SABER_N],
                    const uint8_t c[SABER_POLY_T_BYTES]) {
    for (size_t i = 0; i < SABER_SEED_BYTES; i++, v += 8, c += SABER_ET) {
        uint32_t block[4], bits = 0;
        load_block(block, c, SABER_ET);
        SABER_UNROLL
        for (unsigned k = 0; k < 8; k++) {
            uint32_t noisy = v[k] + SABER_H2 - (block_field(block, SABER_ET, k) << DROPPED_BITS);
            bits |= (noisy >> (SABER_EP - 1) & 1) << k;
        }
        message[i] = (uint8_t)bits;
    }
}
