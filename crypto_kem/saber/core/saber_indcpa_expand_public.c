/* Does once, for a public key, what encryption would do on every call. */
#include "saber_steps.h"

SABER_NOINLINE saber_mark step_expand_public(step_public *out, const uint8_t pk[SABER_PK_BYTES]) {
    saber_sponge sponge;
    saber_source source;

    source_open_matrix(&source, &sponge, pk + SABER_PK_SEED);
#ifdef ARITH_HAS_PUBLIC
    arith_work work;
    for (size_t row = 0; row <= SABER_RANK; row++) {
        if (row == SABER_RANK) {
            source_open_packed(&source, pk, SABER_EP);
        }
        for (size_t j = 0; j < SABER_RANK; j++) {
            arith_public_from_source(&out->rows[row][j], &source, &work);
        }
    }
#else
    (void)source_take(&source, out->matrix, SABER_RANK * SABER_RANK * SABER_N);
    saber_copy(out->b, pk, sizeof out->b);
#endif
    return ARITH_MARK(&sponge);
}
