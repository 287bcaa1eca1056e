/* Wraps the proof's probe_mac, for a multiplier whose sum is plain coefficients. It adds the one
 * term 2^12 a[PLANTED_A] s[PLANTED_S] to coefficient PLANTED_AT of product number PLANTED_IN. That
 * changes a result modulo q for only one operand in four. */
#include <stddef.h>
#include <stdint.h>

#undef probe_mac

typedef struct {
    uint16_t *sum;
    void *work;
    const uint8_t (*smalls)[128];
    void *secrets, *row;
    const uint8_t *packed;
    size_t j;
} probe_job;

void honest_mac(probe_job *job);
void probe_mac(probe_job *job);

static uint32_t field(const uint8_t *bytes, unsigned at, unsigned width) {
    uint32_t word = bytes[at / 8] | (uint32_t)bytes[at / 8 + 1] << 8;
    word |= (uint32_t)bytes[at / 8 + 2] << 16;
    return word >> at % 8 & ((1U << width) - 1);
}

void probe_mac(probe_job *job) {
    uint32_t a = field(job->packed, 13 * PLANTED_A, 13);
    uint32_t s = field(job->smalls[job->j], PLANTED_S % 128 * 8 + PLANTED_S / 128 * 4, 4);
    honest_mac(job);
    if (job->j == PLANTED_IN) {
        job->sum[PLANTED_AT] = (uint16_t)(job->sum[PLANTED_AT] + (a * s << 12));
    }
}
