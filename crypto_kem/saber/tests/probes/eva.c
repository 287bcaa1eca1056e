/* For Frama-C's Eva: the core's packing, sampling, comparison and sponge, on any content, with each
 * buffer exactly as large as its function's contract says. */
#include "saber_message.h"
#include "saber_pack.h"
#include "saber_small.h"
#include "sponge.h"

static volatile uint8_t any_byte;
static volatile uint16_t any_half;
static volatile uint32_t any_word;

static void anything(uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = any_byte;
    }
}

static void any_polynomial(uint16_t poly[SABER_N]) {
    for (size_t i = 0; i < SABER_N; i++) {
        poly[i] = any_half;
    }
}

#define ANY(name, size)                                                                            \
    uint8_t name[size];                                                                            \
    anything(name, size)

static void coding(void) {
    saber_small small;
    uint16_t poly[SABER_N];
    ANY(coins, SABER_COIN_BYTES - MISSING_BYTES);
    ANY(key, SABER_POLY_Q_BYTES);
    ANY(row, SABER_POLY_P_BYTES);
    ANY(other_row, SABER_POLY_P_BYTES);
    ANY(c, SABER_POLY_T_BYTES);
    ANY(message, SABER_SEED_BYTES);

    small_from_coins(&small, coins);
    (void)small_from_key(&small, key);
    saber_unpack(poly, key, SABER_EQ, SABER_N);
    saber_unpack(poly, row, SABER_EP, SABER_N);
    anything(small.bytes, sizeof small.bytes);
    small_to_key(key, &small);

    any_polynomial(poly);
    message_decode(message, poly, c);
    (void)saber_difference(c, message_encode(poly, message), sizeof c);
    any_polynomial(poly);
    saber_copy(other_row, saber_round_and_pack(poly), sizeof row);
    (void)saber_difference(row, other_row, sizeof row);
    saber_copy_if(message, row, sizeof message, any_word);
}

#define HASH(function, in_size, out_size)                                                          \
    do {                                                                                           \
        uint8_t out[out_size];                                                                     \
        ANY(in, in_size);                                                                          \
        function(out, in, in_size);                                                                \
    } while (0)

#define SQUEEZE(size)                                                                              \
    do {                                                                                           \
        uint8_t out[size];                                                                         \
        saber_sponge_squeeze(&sponge, out, size);                                                  \
    } while (0)

/* Every length that the library hashes, and those round the rate. */
static void hashing(void) {
    saber_sponge sponge;
    ANY(seed, SABER_SEED_BYTES);

    HASH(saber_sponge_sha3_256, 32, 32);
    HASH(saber_sponge_sha3_256, 64, 32);
    HASH(saber_sponge_sha3_256, 135, 32);
    HASH(saber_sponge_sha3_256, 136, 32);
    HASH(saber_sponge_sha3_256, 137, 32);
    HASH(saber_sponge_sha3_256, SABER_PK_BYTES, 32);
    HASH(saber_sponge_sha3_256, SABER_CT_BYTES, 32);
    HASH(saber_sponge_sha3_512, 64, 64);
    saber_sponge_start(&sponge, SPONGE_SHAKE128, seed, sizeof seed);
    SQUEEZE(32);
    saber_sponge_start(&sponge, SPONGE_SHAKE128, seed, sizeof seed);
    for (size_t j = 0; j < SABER_RANK; j++) {
        SQUEEZE(SABER_COIN_BYTES);
    }
    saber_sponge_start(&sponge, SPONGE_SHAKE128, seed, sizeof seed);
    for (size_t j = 0; j < SABER_RANK * SABER_RANK; j++) {
        SQUEEZE(SABER_POLY_Q_BYTES);
    }
    SQUEEZE(1);
    SQUEEZE(168);
}

int main(void) {
    coding();
    hashing();
    return 0;
}
