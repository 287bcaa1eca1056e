/* Feeds chosen blocks to the sampler of the matrix, as no seed would. */
#include "keccak_backend.h"
#include "mlkem_sampler.h"

int probe_multiply(int16_t *sum, const int16_t *s, const uint8_t *blocks);

/* Says how many blocks it took. */
int probe_multiply(int16_t *sum, const int16_t *s, const uint8_t *blocks) {
    const size_t rate = SPONGE_RATE(SPONGE_SHAKE128);
    mlkem_product product = {.multiply = mlkem_multiply, .s = s};
    mlkem_sampler sampler = {.mark = 0};
    int taken = 0;

    for (product.sum = sum; product.done != MLKEM_N; blocks += rate, taken++) {
        saber_keccak_clear(&sampler.sponge.state);
        saber_keccak_xor_lanes(&sampler.sponge.state, blocks, 0, rate / 8);
        mlkem_multiply_block(&product, &sampler);
    }
    return taken;
}
