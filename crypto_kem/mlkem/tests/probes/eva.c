/* Runs the portable kernels and the noise on unknown bytes, each on buffers of just its size. */
#include "mlkem_fractions.h"
#include "mlkem_sampler.h"

static volatile uint8_t any_byte;
static mlkem_poly sum, vector[4];
static mlkem_sampler sampler;

static void fill(uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = any_byte;
    }
}

/* The sponge and the wipe have analyses of their own. */
void saber_sponge_read_lanes(const saber_sponge *sponge, uint8_t *out, size_t first, size_t count) {
    (void)sponge;
    (void)first;
    fill(out, 8 * count);
}

saber_mark saber_below_frame(void *local) {
    (void)local;
    return UINTPTR_MAX;
}

#define WITH_BYTES(size, statement)                                                                \
    {                                                                                              \
        uint8_t bytes[size];                                                                       \
        fill(bytes, sizeof bytes);                                                                 \
        statement;                                                                                 \
    }

int main(void) {
    fill((uint8_t *)vector, sizeof vector);
    mlkem_transform_coins2(&vector[0], &sampler);
    mlkem_transform_coins3(&vector[1], &sampler);
    WITH_BYTES(320 - MISSING_BYTES, mlkem_decompress10(vector[2].values, bytes))
    WITH_BYTES(352, mlkem_decompress11(vector[3].values, bytes))
    mlkem_ntt(vector[2].values);
    mlkem_unscale(vector[3].values);
    WITH_BYTES(384, (void)mlkem_keep_below_q(sum.values, bytes, sizeof bytes))
    WITH_BYTES(384, (void)mlkem_beyond_q(bytes, sizeof bytes))
    mlkem_multiply(sum.values, vector[3].values, vector[0].values, MLKEM_N, 0);
    WITH_BYTES(2 * 384, mlkem_dot2(sum.values, bytes, vector))
    WITH_BYTES(3 * 384, mlkem_dot3(sum.values, bytes, vector))
    WITH_BYTES(4 * 384, mlkem_dot4(sum.values, bytes, vector))
    mlkem_inverse(sum.values);
    (void)mlkem_exceeds(sum.values, 8);
    WITH_BYTES(384, mlkem_add_packed(vector[0].values, bytes, MLKEM_FRACTION(1), 8))
    WITH_BYTES(4 * 384, add_up_packed(vector[0].values, bytes, 4, MLKEM_FRACTION(1), 1))
    WITH_BYTES(32, mlkem_decompress_add1(sum.values, bytes))
    WITH_BYTES(128, mlkem_decompress_subtract4(sum.values, bytes))
    WITH_BYTES(160, mlkem_decompress_subtract5(sum.values, bytes))
    WITH_BYTES(384, mlkem_encode12(bytes, sum.values))
    WITH_BYTES(32, mlkem_compress1(bytes, sum.values))
    WITH_BYTES(128, mlkem_compress_noisy(bytes, &sum, &sampler, mlkem_compress4))
    WITH_BYTES(160, mlkem_compress_noisy(bytes, &sum, &sampler, mlkem_compress5))
    WITH_BYTES(320, mlkem_compress_noisy(bytes, &sum, &sampler, mlkem_compress10))
    WITH_BYTES(352, mlkem_compress_noisy(bytes, &sum, &sampler, mlkem_compress11))
    return 0;
}
