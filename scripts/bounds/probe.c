/* The steps of an inner product, through the interface that the KEM uses, as functions to walk.
 * The analysis owns all memory, and passes each function the same `state`. */
#ifdef SABER_SHAREMUL_STRATEGY
#include "sharemul.h"
typedef saber_share probe_input[SABER_SHARES];
typedef sharemul_secret probe_secret;
typedef sharemul_acc probe_acc;
typedef sharemul_work probe_work;
#else
#include "arith_api.h"
typedef saber_small probe_input[1];
typedef arith_secret probe_secret;
typedef arith_acc probe_acc;
typedef arith_work probe_work;
#endif

typedef struct {
    const uint8_t *stream; /* what stands in for the sponge */
    probe_secret secrets[SABER_RANK];
    probe_acc acc;
    probe_work work;
#ifdef ARITH_HAS_PUBLIC
    arith_public row[SABER_RANK];
#endif
} probe_state;

/* Term j of the sum: a packed polynomial at `packed`, and a secret. */
typedef struct {
    size_t j;
    unsigned bits;
    const uint8_t *packed;
    const probe_input *secret;
} probe_term;

void probe_mac(probe_state *state, const probe_term *term);
uint16_t *probe_finish(probe_state *state, size_t share);

/* The matrix is any bytes at all, so squeezing is copying. */
void saber_sponge_squeeze(saber_sponge *sponge, uint8_t *out, size_t size) {
    const uint8_t **stream = (const uint8_t **)sponge;
    for (size_t i = 0; i < size; i++) {
        out[i] = *(*stream)++;
    }
}

static saber_source open_source(probe_state *state, const probe_term *term) {
    saber_source source;
    source_open_packed(&source, term->packed, term->bits);
    if (term->bits == SABER_EQ) {
        state->stream = term->packed;
        source.sponge = (saber_sponge *)&state->stream;
    }
    return source;
}

#ifdef SABER_SHAREMUL_STRATEGY

void probe_mac(probe_state *state, const probe_term *term) {
    saber_source source = open_source(state, term);
#if SABER_SHAREMUL_STRATEGY == STRATEGY_A
    const sharemul_secret *secret = state->secrets;
    sharemul_prepare(state->secrets, *term->secret, &state->work);
#else
    const sharemul_secret *secret = (const sharemul_secret *)term->secret;
#endif
    sharemul_mac(&state->acc, term->j == 0, &source, secret, &state->work);
}

uint16_t *probe_finish(probe_state *state, size_t share) {
    return sharemul_finish(&state->acc, share, &state->work);
}

#else

const uint8_t *probe_finish_row(probe_state *state);

void probe_mac(probe_state *state, const probe_term *term) {
    saber_source source = open_source(state, term);
    const arith_secret *secret = arith_prepare(state->secrets, *term->secret, &state->work);
    arith_mac(&state->acc, term->j == 0, &source, secret, &state->work);
}

uint16_t *probe_finish(probe_state *state, size_t share) {
    (void)share;
    return arith_finish(&state->acc, &state->work);
}

const uint8_t *probe_finish_row(probe_state *state) {
    return arith_finish_row(&state->acc, &state->work);
}

#endif

#ifdef ARITH_HAS_PUBLIC

void probe_expand(probe_state *state, const probe_term *term);
void probe_dot(probe_state *state, unsigned bits);

void probe_expand(probe_state *state, const probe_term *term) {
    saber_source source = open_source(state, term);
    arith_public_from_source(&state->row[term->j], &source, &state->work);
    arith_secret_from_small(&state->secrets[term->j], *term->secret, &state->work);
}

void probe_dot(probe_state *state, unsigned bits) {
    arith_dot(&state->acc, state->row, bits, state->secrets, &state->work);
}

#endif
