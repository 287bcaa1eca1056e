/* Saber.PKE.Enc: b' = round(A * s') and c = encode(b . s', message). These are l + 1 inner products
 * with the same secrets, each into one running sum that goes to the sink as soon as it is whole. */
#define ARITH_WHOLE_ROWS
#include "saber_steps.h"

typedef struct {
#ifndef SABER_AHEAD
    saber_sponge sponge; /* of the secret, then of the matrix */
#endif
    arith_secret s[SABER_RANK];
    arith_work work;
    union {
        step_sampler sampler;
        arith_acc acc; /* afterwards */
    } phase;
} workspace;

#ifdef SABER_AHEAD
#define SPONGE(w) NULL
#else
#define SPONGE(w) (&(w)->sponge)
#endif

/* The product of s' with a row of A, or with b as row l. Rows must be asked for in order. */
SABER_INLINE void multiply_row(workspace *w, saber_source *source, size_t row, const uint8_t *pk,
                               const step_public *expanded, step_sink *ct) {
    unsigned bits = row < SABER_RANK ? SABER_EQ : SABER_EP;
    if (expanded) {
#ifdef ARITH_HAS_PUBLIC
        arith_dot(&w->phase.acc, expanded->rows[row], bits, w->s, &w->work);
        return;
#else
        const uint8_t *rows = (const uint8_t *)expanded; /* b follows the last row of A */
        source_open_packed(source, rows + row * SABER_RANK * SABER_POLY_Q_BYTES, bits);
#endif
    } else if (row == 0) {
#ifdef SABER_AHEAD
        source_open_ahead(source, ct->ahead);
        ahead_follow(ct->ahead, ct->out ? ct->out : ct->expected, SABER_CT_BYTES);
        ct->ahead->written += ct->out ? 0 : SABER_CT_BYTES;
#else
        (void)ct;
        source_open_matrix(source, &w->sponge, pk + SABER_PK_SEED);
#endif
    } else if (row == SABER_RANK) {
        source_open_packed(source, pk, bits);
    }
    arith_inner_product(&w->phase.acc, source, w->s, &w->work);
}

/* Hides where the workspace lies. A compiler that knows works out the address of each member before
 * a loop, and keeps them all on the stack. */
SABER_INLINE workspace *hidden(workspace *w) {
#if SABER_CORTEX_M && defined(__GNUC__)
    __asm__ volatile("" : "+r"(w));
#endif
    return w;
}

SABER_NOINLINE saber_mark step_encrypt(step_sink *ct, const step_plaintext *plain,
                                       const uint8_t *pk, const step_public *expanded) {
    workspace room;
    workspace *w = &room;
    saber_source source = {0};

    step_start_sampler(&w->phase.sampler, SPONGE(w), plain, ct);
    for (size_t j = 0; j < SABER_RANK && !step_failed(ct); j++) {
        w = hidden(w);
        step_sample(&w->s[j], &w->phase.sampler, SPONGE(w), &w->work, ct);
    }
    for (size_t row = 0; !step_failed(ct); row++) {
        w = hidden(w);
        multiply_row(w, &source, row, pk, expanded, ct);
        w = hidden(w);
        if (row == SABER_RANK) {
            step_put_message(ct, plain, &w->phase.acc, &w->work);
            break;
        }
        step_put_row(ct, row, &w->phase.acc, &w->work);
#ifdef SABER_AHEAD
        if (!expanded && ct->out) {
            ct->ahead->written += SABER_POLY_P_BYTES;
        }
#endif
    }
    return ARITH_MARK(&room);
}
