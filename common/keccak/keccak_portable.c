/* Keccak-f[1600] (FIPS 202, section 3) in portable C. The state is 25 native 64-bit lanes. */
#include "bytes.h"
#include "keccak_backend.h"
#include "keccak_constants.h"
#include "keccak_identity.h"

enum { LANES = 25, ROUNDS = 24 };

#define ROTATE(lane, bits) ((lane) << (bits) | (lane) >> ((64 - (bits)) % 64))

/* x86-64 has no AND NOT without BMI. With these six lanes held inverted during the permutation, the
 * compiler turns most of chi's NOTs into ORs. All the flips below are constants. */
#if defined(__x86_64__) && !defined(__BMI__)
#define INVERTED (1U << 1 | 1U << 2 | 1U << 8 | 1U << 12 | 1U << 17 | 1U << 20)
#else
#define INVERTED 0U
#endif
#define FLIP(lane) (0U - (uint64_t)(INVERTED >> (lane)&1U))
#define COLUMN_FLIP(x) (FLIP(x) ^ FLIP((x) + 5) ^ FLIP((x) + 10) ^ FLIP((x) + 15) ^ FLIP((x) + 20))
#define THETA_FLIP(x, y)                                                                           \
    (FLIP((x) + 5 * (y)) ^ COLUMN_FLIP(((x) + 4) % 5) ^ COLUMN_FLIP(((x) + 1) % 5))

#define PARITY(x) (in[x] ^ in[(x) + 5] ^ in[(x) + 10] ^ in[(x) + 15] ^ in[(x) + 20])

/* Lane (x, y) after theta and rho. */
#define TURNED(x, y)                                                                               \
    (ROTATE(in[(x) + 5 * (y)] ^ effect[x], KECCAK_RHO_##x##_##y) ^ THETA_FLIP(x, y))
#define CHI(lane, a, b, c) (out[lane] = (a) ^ (~(b) & (c)) ^ FLIP(lane))

/* Row y of the output. Pi brings it lane (x0, 0), lane (x1, 1) and so on. */
#define ROW(y, x0, x1, x2, x3, x4)                                                                 \
    do {                                                                                           \
        const uint64_t b0 = TURNED(x0, 0);                                                         \
        const uint64_t b1 = TURNED(x1, 1);                                                         \
        const uint64_t b2 = TURNED(x2, 2);                                                         \
        CHI(5 * (y) + 0, b0, b1, b2);                                                              \
        const uint64_t b3 = TURNED(x3, 3);                                                         \
        CHI(5 * (y) + 1, b1, b2, b3);                                                              \
        const uint64_t b4 = TURNED(x4, 4);                                                         \
        CHI(5 * (y) + 2, b2, b3, b4);                                                              \
        CHI(5 * (y) + 3, b3, b4, b0);                                                              \
        CHI(5 * (y) + 4, b4, b0, b1);                                                              \
    } while (0)

SABER_INLINE void one_round(uint64_t out[LANES], const uint64_t in[LANES],
                            uint64_t round_constant) {
    const uint64_t c0 = PARITY(0);
    const uint64_t c1 = PARITY(1);
    const uint64_t c2 = PARITY(2);
    const uint64_t c3 = PARITY(3);
    const uint64_t c4 = PARITY(4);
    const uint64_t effect[5] = {c4 ^ ROTATE(c1, 1), c0 ^ ROTATE(c2, 1), c1 ^ ROTATE(c3, 1),
                                c2 ^ ROTATE(c4, 1), c3 ^ ROTATE(c0, 1)};

    ROW(0, 0, 1, 2, 3, 4);
    ROW(1, 3, 4, 0, 1, 2);
    ROW(2, 1, 2, 3, 4, 0);
    ROW(3, 4, 0, 1, 2, 3);
    ROW(4, 2, 3, 4, 0, 1);
    out[0] ^= round_constant;
}

SABER_INLINE void invert_lanes(uint64_t lanes[LANES]) {
#if INVERTED
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] ^= FLIP(i);
    }
#else
    (void)lanes;
#endif
}

SABER_HOT(saber_keccak_round_constants)
static const uint64_t round_constants[ROUNDS] = KECCAK_ROUND_CONSTANTS;

/* Out of line, or link-time optimisation would take it out of its section. */
SABER_HOT(saber_keccak_permute) SABER_NOINLINE void saber_keccak_permute(void *state) {
    uint64_t other[LANES];

    invert_lanes(state);
#if UINTPTR_MAX > UINT32_MAX /* twice the code, for lanes that stay in registers between rounds */
    for (size_t round = 0; round < ROUNDS; round += 2) {
        one_round(other, state, round_constants[round]);
        one_round(state, other, round_constants[round + 1]);
    }
#else
    uint64_t *from = state;
    uint64_t *to = other;
    for (size_t round = 0; round < ROUNDS; round++) {
        one_round(to, from, round_constants[round]);
        uint64_t *const written = to;
        to = from;
        from = written;
    }
#endif
    invert_lanes(state);
}

void saber_keccak_clear(void *state) {
    /* Volatile, or the compiler may call memset, which the library must not need. */
    volatile uint64_t *lanes = state;
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] = 0;
    }
}

void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count) {
    uint64_t *lanes = (uint64_t *)state + first;
    for (size_t i = 0; i < count; i++, in += 8) {
        lanes[i] ^= load32(in) | (uint64_t)load32(in + 4) << 32;
    }
}

void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count) {
    const uint64_t *lanes = (const uint64_t *)state + first;
    for (size_t i = 0; i < count; i++, out += 8) {
        const uint64_t lane = lanes[i];
        store32(out, (uint32_t)lane);
        store32(out + 4, (uint32_t)(lane >> 32));
    }
}

#ifndef __FRAMAC__
void SABER_KECCAK_IS_LINKED(void) {}
void saber_archives_differ_in_KECCAK_or_CORE(void) {}
#endif
