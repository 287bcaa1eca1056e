/* Saber.PKE.Dec: message = decode(b' . s, c), with one secret polynomial at a time unless the
 * variant is quicker with all of them. */
#define ARITH_WHOLE_ROWS
#include "saber_steps.h"

typedef struct {
    step_key_reader reader;
    arith_acc acc;
    arith_work work;
} workspace;

SABER_NOINLINE saber_mark step_decrypt(step_message *message, step_status *status,
                                       const uint8_t ct[SABER_CT_BYTES], const step_key *sk,
                                       const indcpa_secret *expanded) {
    workspace w;
    saber_source source;

    step_open_key(status);
    source_open_packed(&source, ct, SABER_EP);
    for (size_t j = 0; j < SABER_RANK; j++) {
        const arith_secret *s = step_read_key(&w.reader, status, j, sk, expanded, &w.work);
#ifdef ARITH_HAS_INNER_PRODUCT
        if (j == SABER_RANK - 1) {
            arith_inner_product(&w.acc, &source, s - j, &w.work);
        }
#else
        arith_mac(&w.acc, j == 0, &source, s, &w.work);
#endif
    }
    step_decode(message, status, ct + SABER_CT_C, &w.acc, &w.work);
    return ARITH_MARK(&w);
}
