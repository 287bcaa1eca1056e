/* Flips a bit in every STRIDE-th byte of one ciphertext, and prints each secret that results. */
#include "exchange.h"

/* The lowest bit of a coefficient, where one starts in this byte. Decryption then still gives the
 * message, so that only the comparison of this very byte can reject. */
static unsigned lightest_bit(size_t at) {
    size_t bits = at < SABER_CT_C ? SABER_EP : SABER_ET;
    size_t start = 8 * (at < SABER_CT_C ? at : at - SABER_CT_C);
    size_t ahead = (bits - start % bits) % bits;
    return ahead < 8 ? (unsigned)ahead : 0;
}

int main(void) {
    static rig_exchange exchange;
    uint32_t seed = SABER_RANK;

    rig_start(&exchange, &seed);
    for (size_t at = SABER_CT_BYTES - 1; at < SABER_CT_BYTES; at -= STRIDE) {
        uint8_t flip = (uint8_t)(1U << lightest_bit(at));
        exchange.ct[at] ^= flip;
        rig_finish(&exchange);
        exchange.ct[at] ^= flip;
        rig_print_hex(&flip, 1);
        rig_print_hex(exchange.received, SABER_SEED_BYTES);
    }
    return 0;
}
