/* message = decode(b' . s, c), with one secret polynomial at a time unless the variant is quicker
 * with all of them. */
#define ARITH_WHOLE_ROWS
#include "expanded.h"
#include "message.h"

#ifdef ARITH_HAS_INNER_PRODUCT
#define HELD SABER_RANK
#else
#define HELD 1
#endif

typedef struct {
    saber_small small;
    arith_secret held[HELD];
    arith_acc acc;
    arith_work work;
} workspace;

SABER_INLINE const arith_secret *secret_at(workspace *w, uint32_t *corrupt, size_t j,
                                           const uint8_t *sk, const indcpa_secret *expanded) {
    arith_secret *room = &w->held[j % HELD];
    if (expanded) {
#ifdef ARITH_HAS_PUBLIC
        return &expanded->s[j];
#else
        return arith_prepare(room, &expanded->s[j], &w->work);
#endif
    }
    saber_small *small = arith_small_for(room, &w->small);
    *corrupt |= small_from_key(small, sk + j * SABER_POLY_Q_BYTES);
    return arith_prepare(room, small, &w->work);
}

SABER_NOINLINE saber_mark indcpa_decrypt(uint8_t message[SABER_SEED_BYTES], uint32_t *corrupt,
                                         const uint8_t ct[SABER_CT_BYTES], const uint8_t *sk,
                                         const indcpa_secret *expanded) {
    workspace w;
    saber_source source;

    *corrupt = 0;
    source_open_packed(&source, ct, SABER_EP);
    for (size_t j = 0; j < SABER_RANK; j++) {
        const arith_secret *secret = secret_at(&w, corrupt, j, sk, expanded);
#ifdef ARITH_HAS_INNER_PRODUCT
        if (j == SABER_RANK - 1) {
            arith_inner_product(&w.acc, &source, secret - j, &w.work);
        }
#else
        arith_mac(&w.acc, j == 0, &source, secret, &w.work);
#endif
    }
    message_decode(message, arith_finish(&w.acc, &w.work), ct + SABER_CT_C);
    return ARITH_MARK(&w);
}
