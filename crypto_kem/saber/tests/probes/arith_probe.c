/* An inner product through the arithmetic interface, under the strategy that the build names. */
#include "saber_arith_api.h"

void probe_inner_product(uint8_t *out, const uint8_t *packed, unsigned bits,
                         const saber_small *smalls, int rounded);

/* `out` gets 256 16-bit coefficients or, if `rounded`, one packed row. */
void probe_inner_product(uint8_t *out, const uint8_t *packed, unsigned bits,
                         const saber_small *smalls, int rounded) {
    arith_secret room;
    arith_acc acc;
    arith_work work;
    saber_source source;

    source_open_packed(&source, packed, bits);
    for (size_t j = 0; j < SABER_RANK; j++) {
        arith_mac(&acc, j == 0, &source, arith_prepare(&room, &smalls[j], &work), &work);
    }
    if (rounded) {
        saber_copy(out, arith_finish_row(&acc, &work), SABER_POLY_P_BYTES);
    } else {
        saber_copy(out, (const uint8_t *)arith_finish(&acc, &work), sizeof(uint16_t[SABER_N]));
    }
}
