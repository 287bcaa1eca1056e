/* An inner product as encryption asks for it: with all its secrets at hand. */
#define ARITH_WHOLE_ROWS
#include "saber_arith_api.h"

void probe_whole_row(uint8_t *out, const uint8_t *packed, unsigned bits, const saber_small *smalls);

/* `out` gets 256 16-bit coefficients. */
void probe_whole_row(uint8_t *out, const uint8_t *packed, unsigned bits,
                     const saber_small *smalls) {
    arith_secret secrets[SABER_RANK];
    arith_acc acc;
    arith_work work;
    saber_source source;

    for (size_t j = 0; j < SABER_RANK; j++) {
        arith_secret_from_small(&secrets[j], &smalls[j], &work);
    }
    source_open_packed(&source, packed, bits);
    arith_inner_product(&acc, &source, secrets, &work);
    saber_copy(out, (const uint8_t *)arith_finish(&acc, &work), sizeof(uint16_t[SABER_N]));
}
