/* Runs the portable kernels and passes on unknown bytes, each on buffers of just its size. */
#include "mldsa.h"
#include "mldsa_arith.h"
#include "mldsa_hint.h"
#include "mldsa_key_check.h"
#include "mldsa_sums.h"

/*@ assigns \result \from least, most; ensures least <= \result <= most; */
int Frama_C_interval(int least, int most);

static mldsa_poly poly, c;
static mldsa_low low;

static void fill(uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)Frama_C_interval(0, 255);
    }
}

#define WITH_BYTES(size, statement)                                                                \
    {                                                                                              \
        static uint8_t bytes[size];                                                                \
        fill(bytes, sizeof bytes);                                                                 \
        statement;                                                                                 \
    }

/* The sums come from the largest transform, and go on to the inverse. */
static void multiply(void) {
    static uint8_t sums[MLDSA_SUM_BYTES];
    static mldsa_poly entry;
    WITH_BYTES(MLDSA_T1_BYTES, mldsa_unpack_minus_t1(poly, bytes))
    mldsa_ntt(poly);
    WITH_BYTES(24, (void)mldsa_parse_uniform(entry, bytes, 8))
    for (size_t n = 0; n < MLDSA_N; n++) {
        entry[n] = Frama_C_interval(0, MLDSA_Q - 1);
    }
    mldsa_reduce(c, poly);
    mldsa_multiply(c, poly, poly);
    mldsa_pack_sums(sums, c);
    mldsa_multiply_add24(sums, entry, poly, MLDSA_N);
    mldsa_unpack_sums(poly, sums);
    mldsa_inverse_ntt(c);
}

int main(void) {
    WITH_BYTES(MLDSA_Z_BYTES - MISSING_BYTES, (void)mldsa_unpack_response(poly, bytes))
    WITH_BYTES(MLDSA_Z_BYTES, mldsa_unpack_mask(poly, bytes))
    WITH_BYTES(MLDSA_S_BYTES, mldsa_unpack_secret(poly, bytes);
               mldsa_unpack_pair(poly, bytes, bytes))
    WITH_BYTES(MLDSA_T0_BYTES, mldsa_unpack_t0(poly, bytes))
    multiply();

    uint8_t t1[MLDSA_T1_BYTES], t0[MLDSA_T0_BYTES], w1[MLDSA_W1_BYTES];
    WITH_BYTES(MLDSA_S_BYTES, mldsa_power2round(t1, t0, c, bytes))
    mldsa_decompose(w1, &low, c);
    (void)mldsa_respond(low.packed, c, MLDSA_DIGIT(1), MLDSA_GAMMA2 - MLDSA_BETA);
    (void)mldsa_make_hint(&low, c);
    WITH_BYTES(MLDSA_OMEGA, mldsa_use_hint(w1, c, bytes, sizeof bytes))

    static uint8_t positions[MLDSA_OMEGA];
    const int row = Frama_C_interval(0, MLDSA_K - 1);
    for (size_t start = 0; start <= MLDSA_OMEGA; start++) {
        WITH_BYTES(MLDSA_HINT_BYTES, (void)mldsa_read_hint(positions, bytes, (size_t)row, start))
    }
    WITH_BYTES(MLDSA_PK_BYTES, (void)!MLDSA_NAME(check_public_key)(bytes))
    WITH_BYTES(MLDSA_SK_BYTES, (void)mldsa_secret_key_is_malformed(bytes))
    return 0;
}
