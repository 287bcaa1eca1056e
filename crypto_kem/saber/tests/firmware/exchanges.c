/* COUNT seeded exchanges, every third with a damaged ciphertext, folded into one digest. */
#include "exchange.h"
#include "sponge.h"

int main(void) {
    static rig_exchange exchange;
    static uint8_t chain[4][SABER_SEED_BYTES]; /* the digest, both secrets, and sk folded */
    uint32_t seed = SABER_RANK;

    for (unsigned i = 0; i < COUNT; i++) {
        rig_start(&exchange, &seed);
        if (i % 3 == 2) {
            uint8_t damage[3];
            (void)rig_rng(&seed, damage, sizeof damage);
            exchange.ct[(damage[0] | damage[1] << 8) % SABER_CT_BYTES] ^= damage[2] | !damage[2];
        }
        rig_finish(&exchange);
        /* The secret that was sent depends on every bit of pk and of ct. */
        for (size_t at = 0; at < SABER_SEED_BYTES; at++) {
            chain[1][at] = exchange.sent[at];
            chain[2][at] = exchange.received[at];
        }
        for (size_t at = 0; at < SABER_SK_BYTES; at++) {
            chain[3][at % SABER_SEED_BYTES] ^= exchange.sk[at];
        }
        saber_sponge_sha3_256(chain[0], (const uint8_t *)chain, sizeof chain);
    }
    rig_print_hex(chain[0], SABER_SEED_BYTES);
    return 0;
}
