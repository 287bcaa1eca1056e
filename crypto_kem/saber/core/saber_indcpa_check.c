/* Whether s belongs to the public key: Saber.PKE.KeyGen again, as far as the first polynomial of b.
 * That is the product of all of s with a random column, so any change of s shows in it. */
#include "saber_steps.h"

typedef struct {
    saber_sponge sponge;
    step_key_reader reader;
    arith_acc acc;
    union {
        arith_work work;
        uint8_t skipped[SABER_POLY_Q_BYTES / 4];
    } scratch;
} workspace;

SABER_NOINLINE saber_mark step_check(step_sink *b, step_status *status, const step_key *sk,
                                     const uint8_t pk[SABER_PK_BYTES]) {
    workspace w;
    saber_source matrix;
    arith_work *work = &w.scratch.work;

    step_open_key(status);
    source_open_matrix(&matrix, &w.sponge, pk + SABER_PK_SEED);
    for (size_t j = 0; j < SABER_RANK; j++) {
        for (size_t column = 1; j > 0 && column < SABER_RANK; column++) { /* of the row before */
            for (size_t quarter = 0; quarter < 4; quarter++) {
                (void)source_take(&matrix, w.scratch.skipped, SABER_N / 4);
            }
        }
        const arith_secret *s = step_read_key(&w.reader, status, j, sk, NULL, work);
        arith_mac(&w.acc, j == 0, &matrix, s, work);
    }
    step_put_row(b, 0, &w.acc, work);
    return ARITH_MARK(&w);
}
