/* The passes of mldsa_round.h against the definitions of FIPS 204, section 7.4, for every value
 * that each can meet. Random inputs would hit a boundary once in thousands of signatures. */
#include <stdio.h>
#include <stdlib.h>

#include "mldsa_round.h"

#define MOST (3 * MLDSA_Q / 4 - 1) /* of the inverse transform */
#define REQUIRE(condition, value) require(condition, #condition, value)

static void require(int holds, const char *what, int32_t value) {
    if (!holds) {
        printf("%s fails for %d\n", what, (int)value);
        exit(1);
    }
}

static int32_t field(const uint8_t *bytes, int32_t bits, int32_t index) {
    uint32_t window = 0;
    for (int32_t at = (bits * index + bits - 1) / 8; at >= bits * index / 8; at--) {
        window = window << 8 | bytes[at];
    }
    return (int32_t)(window >> bits * index % 8) % (1 << bits);
}

static void put_field(uint8_t *bytes, int32_t bits, int32_t index, int32_t value) {
    const uint32_t change = (uint32_t)(field(bytes, bits, index) ^ value) << bits * index % 8;
    for (int32_t at = bits * index / 8, n = 0; at <= (bits * index + bits - 1) / 8; at++, n++) {
        bytes[at] ^= (uint8_t)(change >> 8 * n);
    }
}

static int32_t centred_modulo(int32_t r, int32_t modulus) {
    return r % modulus > modulus / 2 ? r % modulus - modulus : r % modulus;
}

/* Algorithm 36. */
static int32_t decompose(int32_t *r0, int32_t r) {
    r = (r + MLDSA_Q) % MLDSA_Q;
    *r0 = centred_modulo(r, 2 * MLDSA_GAMMA2);
    if (r - *r0 == MLDSA_Q - 1) {
        *r0 -= 1;
        return 0;
    }
    return (r - *r0) / (2 * MLDSA_GAMMA2);
}

static int32_t clamped(int32_t value, int32_t most) {
    return value < most ? value : most;
}

static void check_splitting(int32_t first) {
    uint8_t t1[MLDSA_T1_BYTES], t0[MLDSA_T0_BYTES], s2[MLDSA_S_BYTES] = {0}, w1[MLDSA_W1_BYTES];
    mldsa_poly w;
    mldsa_low low;
    for (int32_t n = 0; n < MLDSA_N; n++) {
        w[n] = clamped(first + n, MOST);
        put_field(s2, MLDSA_S_BITS, n, abs(first) % (2 * MLDSA_ETA + 1));
    }
    mldsa_power2round(t1, t0, w, s2);
    mldsa_decompose(w1, &low, w);
    for (int32_t n = 0; n < MLDSA_N; n++) {
        const int32_t t = (w[n] + MLDSA_ETA - field(s2, MLDSA_S_BITS, n) + MLDSA_Q) % MLDSA_Q;
        REQUIRE(4096 - field(t0, MLDSA_D, n) == centred_modulo(t, 8192), t);
        REQUIRE(field(t1, MLDSA_T1_BITS, n) == (t - centred_modulo(t, 8192)) / 8192, t);
        int32_t r0;
        const int32_t r1 = decompose(&r0, w[n]);
        REQUIRE(field(w1, MLDSA_W1_BITS, n) == r1, w[n]);
        REQUIRE(MLDSA_GAMMA1 - field(low.packed, MLDSA_Z_BITS, n) == r0, w[n]);
        REQUIRE(field(low.bits, 1, n) == (r1 != 0), w[n]);
    }
}

/* Algorithm 40, with a hint at every other place. */
static void check_use_hint(int32_t first, int32_t parity) {
    uint8_t w1[MLDSA_W1_BYTES], positions[MLDSA_N / 2];
    mldsa_poly w;
    for (int32_t n = 0; n < MLDSA_N; n++) {
        w[n] = clamped(first + n, MOST);
        positions[n / 2] = (uint8_t)(n / 2 * 2 + parity);
    }
    mldsa_use_hint(w1, w, positions, sizeof positions);
    for (int32_t n = 0; n < MLDSA_N; n++) {
        int32_t r0, r1 = decompose(&r0, clamped(first + n, MOST));
        r1 += n % 2 != parity ? 0 : r0 > 0 ? 1 : MLDSA_W1_VALUES - 1;
        REQUIRE(field(w1, MLDSA_W1_BITS, n) == r1 % MLDSA_W1_VALUES, first + n);
    }
}

/* Algorithm 39, as algorithm 7 calls it, for all r0 that pass their test. */
static void check_make_hint(int32_t r1, int32_t ct0) {
    const int32_t most = MLDSA_GAMMA2 - MLDSA_BETA - 1;
    mldsa_poly shifts;
    mldsa_low low = {{0}, {0}};
    for (int32_t first = -most; first <= most; first += MLDSA_N) {
        uint32_t weight = 0;
        for (int32_t n = 0; n < MLDSA_N; n++) {
            shifts[n] = ct0;
            put_field(low.packed, MLDSA_Z_BITS, n, MLDSA_GAMMA1 - clamped(first + n, most));
            put_field(low.bits, 1, n, r1 != 0);
        }
        const uint32_t given = mldsa_make_hint(&low, shifts);
        if (abs(ct0) >= MLDSA_GAMMA2) {
            REQUIRE(given > MLDSA_OMEGA, ct0);
            continue;
        }
        for (int32_t n = 0; n < MLDSA_N; n++) {
            int32_t r0 = clamped(first + n, most);
            const int changes = decompose(&r0, r1 * 2 * MLDSA_GAMMA2 + r0 + ct0) != r1;
            REQUIRE(field(low.bits, 1, n) == changes, first + n);
            weight += (uint32_t)changes;
        }
        REQUIRE(given == weight, first);
    }
}

/* One coefficient ends at `sum`, beside the most hostile other digit. */
static void check_response(int32_t sum, int32_t cs, int32_t bound, int32_t place) {
    for (int32_t choice = 0; choice < 8; choice++) {
        const int32_t upper = choice & 1, adds = choice & 2, radix = 1 << MLDSA_DIGIT_BITS;
        const int32_t other = choice & 4 ? MLDSA_BETA : -MLDSA_BETA, term = adds ? cs : -cs;
        const uint32_t digit = upper ? MLDSA_DIGIT(1) : MLDSA_DIGIT(0);
        uint8_t packed[MLDSA_Z_BYTES] = {0};
        mldsa_poly pairs = {0}, z;
        for (int32_t n = 0; n < MLDSA_N; n++) {
            put_field(packed, MLDSA_Z_BITS, n, MLDSA_GAMMA1 - (n == place ? sum - cs : 0));
        }
        pairs[place] = upper ? term * radix + other : other * radix + term;
        const uint32_t outside =
            mldsa_respond(packed, pairs, adds ? 0U - digit : digit, (uint32_t)bound);
        REQUIRE(outside >> 31 == (abs(sum) >= bound), sum);
        put_field(packed, MLDSA_Z_BITS, place,
                  outside >> 31 ? MLDSA_GAMMA1 - sum : field(packed, MLDSA_Z_BITS, place));
        const uint32_t refused = mldsa_unpack_response(z, packed) >> 31;
        REQUIRE(refused == (abs(sum) >= MLDSA_GAMMA1 - MLDSA_BETA), sum);
        REQUIRE(z[place] == sum, sum);
    }
}

int main(void) {
    for (int32_t first = -MOST; first <= MOST; first += MLDSA_N) {
        check_splitting(first);
        check_use_hint(first, 0);
        check_use_hint(first, 1);
    }
    const int32_t most_ct0 = MLDSA_TAU << (MLDSA_D - 1), highs[] = {0, 1, MLDSA_W1_VALUES - 1};
    const int32_t sizes[] = {0, MLDSA_BETA + 1, clamped(most_ct0, MLDSA_GAMMA2 - 1),
                             clamped(most_ct0, MLDSA_GAMMA2)};
    for (size_t n = 0; n < 24; n++) {
        check_make_hint(highs[n / 8], n % 2 ? sizes[n / 2 % 4] : -sizes[n / 2 % 4]);
    }
    for (int32_t cs = 1 - MLDSA_BETA; cs <= MLDSA_BETA; cs++) {
        for (int32_t n = 0; n < 4; n++) {
            const int32_t bound = (n & 1 ? MLDSA_GAMMA1 : MLDSA_GAMMA2) - MLDSA_BETA;
            const int32_t place = (cs + MLDSA_BETA) % MLDSA_N;
            check_response(bound - n / 2, cs, bound, place);
            check_response(n / 2 - bound, -cs, bound, place);
        }
    }
    puts("ok");
    return 0;
}
