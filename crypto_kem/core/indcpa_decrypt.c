/* message = decode(b' . s, c), with one secret polynomial at a time. */
#include "expanded.h"
#include "message.h"

typedef struct {
    saber_small small;
    arith_secret current;
    arith_acc acc;
    arith_work work;
} workspace;

SABER_INLINE const arith_secret *secret_at(workspace *w, uint32_t *corrupt, size_t j,
                                           const uint8_t *sk, const indcpa_secret *expanded) {
    if (expanded) {
#ifdef ARITH_HAS_PUBLIC
        return &expanded->s[j];
#else
        return arith_prepare(&w->current, &expanded->s[j], &w->work);
#endif
    }
    saber_small *small = arith_small_for(&w->current, &w->small);
    *corrupt |= small_from_key(small, sk + j * SABER_POLY_Q_BYTES);
    return arith_prepare(&w->current, small, &w->work);
}

SABER_NOINLINE saber_mark indcpa_decrypt(uint8_t message[SABER_SEED_BYTES], uint32_t *corrupt,
                                         const uint8_t ct[SABER_CT_BYTES], const uint8_t *sk,
                                         const indcpa_secret *expanded) {
    workspace w;
    saber_source source;

    *corrupt = 0;
    source_open_packed(&source, ct, SABER_EP);
    for (size_t j = 0; j < SABER_RANK; j++) {
        arith_mac(&w.acc, j == 0, &source, secret_at(&w, corrupt, j, sk, expanded), &w.work);
    }
    message_decode(message, arith_finish(&w.acc, &w.work), ct + SABER_CT_C);
    return ARITH_MARK(&w);
}
