/* The steps of an inner product, through the interface that the KEM uses, as functions for the
 * proof to walk. The proof owns all memory. A step that the multiplier lacks is not defined. */
#ifdef PROBE_MASKED
#include "saber_sharemul.h"
typedef saber_share probe_small;
typedef sharemul_secret arith_secret;
typedef sharemul_acc arith_acc;
typedef sharemul_work arith_work;
#define PROBE_KEEPS_SECRETS_PACKED (SABER_SHAREMUL_STRATEGY != STRATEGY_A)
#else
#include "saber_arith_api.h"
typedef saber_small probe_small;
#define PROBE_KEEPS_SECRETS_PACKED ARITH_SECRET_COMPACT
#endif

/* proof.py fills this in, in the same order. */
typedef struct {
    arith_acc *acc;
    arith_work *work;
    const probe_small *smalls; /* l secrets, or l times all shares */
    arith_secret *secrets;     /* room for their transforms */
    void *row;                 /* and for those of l public polynomials */
    const uint8_t *packed;     /* the public polynomials from term j on */
    size_t j;
    size_t bits;
    size_t squeezed; /* whether they pass through the sponge */
} probe_job;

size_t probe_sum_bytes(void);
void probe_secret(const probe_job *job);
void probe_mac(probe_job *job);
void probe_whole_row(probe_job *job);
void probe_cache(probe_job *job);
void probe_dot(const probe_job *job);
void probe_mac_cached(const probe_job *job);
uint16_t *probe_finish(const probe_job *job, size_t share);
const uint8_t *probe_finish_row(const probe_job *job);

/* The matrix is any bytes at all, so squeezing is copying. The sponge is the job's `packed`. */
__attribute__((section(".library"), noinline)) void
saber_sponge_squeeze(saber_sponge *sponge, uint8_t *out, size_t size) {
    const uint8_t **stream = (const uint8_t **)sponge;
    const uint8_t *in = *stream;
    for (size_t i = 0; i < size; i++) {
        out[i] = in[i];
    }
    *stream = in + size;
}

static saber_source open_source(probe_job *job) {
    saber_source source;
    source_open_packed(&source, job->packed, job->bits);
    if (job->squeezed) {
        source.sponge = (saber_sponge *)&job->packed;
    }
    return source;
}

static const arith_secret *secrets_of(const probe_job *job) {
    return PROBE_KEEPS_SECRETS_PACKED ? (const arith_secret *)job->smalls : job->secrets;
}

size_t probe_sum_bytes(void) {
    return sizeof(arith_acc);
}

#ifdef PROBE_MASKED

void probe_secret(const probe_job *job) {
#if PROBE_KEEPS_SECRETS_PACKED
    (void)job;
#else
    sharemul_prepare(&job->secrets[job->j], &job->smalls[job->j * SABER_SHARES], job->work);
#endif
}

void probe_mac(probe_job *job) {
    saber_source source = open_source(job);
    sharemul_mac(job->acc, job->j == 0, &source, &secrets_of(job)[job->j], job->work);
}

void probe_cache(probe_job *job) {
    saber_source source = open_source(job);
    sharemul_public_from_source((sharemul_public *)job->row + job->j, &source);
}

void probe_mac_cached(const probe_job *job) {
    const sharemul_public *a = (const sharemul_public *)job->row + job->j;
    sharemul_mac_public(job->acc, job->j == 0, a, &secrets_of(job)[job->j], job->work);
}

uint16_t *probe_finish(const probe_job *job, size_t share) {
    return sharemul_finish(job->acc, share, job->work);
}

#else

void probe_secret(const probe_job *job) {
    (void)arith_prepare(&job->secrets[job->j], &job->smalls[job->j], job->work);
}

#ifdef ARITH_HAS_INNER_PRODUCT
void probe_whole_row(probe_job *job) {
    saber_source source = open_source(job);
    arith_inner_product(job->acc, &source, secrets_of(job), job->work);
}
#else
void probe_mac(probe_job *job) {
    saber_source source = open_source(job);
    arith_mac(job->acc, job->j == 0, &source, &secrets_of(job)[job->j], job->work);
}
#endif

#if defined(ARITH_HAS_PUBLIC) && defined(ARITH_WHOLE_ROWS)
void probe_dot(const probe_job *job) {
    arith_dot(job->acc, job->row, job->bits, secrets_of(job), job->work);
}
#elif defined(ARITH_HAS_PUBLIC)
void probe_cache(probe_job *job) {
    saber_source source = open_source(job);
    arith_public_from_source((arith_public *)job->row + job->j, &source, job->work);
}
#endif

uint16_t *probe_finish(const probe_job *job, size_t share) {
    (void)share;
    return arith_finish(job->acc, job->work);
}

const uint8_t *probe_finish_row(const probe_job *job) {
    return arith_finish_row(job->acc, job->work);
}

#endif
