/* The Neon kernels beyond mldsa_arith.h. Their sources have the contracts. */
#ifndef MLDSA_NEON_H
#define MLDSA_NEON_H

#include "mldsa_arith.h"

/* The form of a kernel that serves this parameter set. */
#define NEON_JOIN(name, number) mldsa_neon_##name##number
#define NEON_FORM(name, number) NEON_JOIN(name, number)
#define BY_ETA(name) NEON_FORM(name, MLDSA_ETA)
#define BY_Z_BITS(name) NEON_FORM(name, MLDSA_Z_BITS)

void BY_ETA(unpack_secret)(mldsa_poly out, const uint8_t *in);
void BY_ETA(unpack_pair)(mldsa_poly out, const uint8_t *low, const uint8_t *high);
void BY_Z_BITS(unpack_mask)(mldsa_poly out, const uint8_t *in);
uint32_t BY_Z_BITS(unpack_response)(mldsa_poly out, const uint8_t *in);
void mldsa_neon_unpack_t0(mldsa_poly out, const uint8_t *in);
void mldsa_neon_unpack_minus_t1(mldsa_poly out, const uint8_t *in);

void BY_ETA(power2round)(uint8_t *t1, uint8_t *t0, const mldsa_poly product, const uint8_t *s2);
void BY_Z_BITS(decompose)(uint8_t *w1, uint8_t *low, uint8_t *nonzero, const mldsa_poly w);
void BY_Z_BITS(use_hint)(uint8_t *w1, const mldsa_poly w, const uint8_t *hint);
uint32_t BY_Z_BITS(respond)(uint8_t *packed, const mldsa_poly pairs, uint32_t digit);
uint32_t BY_Z_BITS(make_hint)(uint8_t *flags, const uint8_t *r0, const mldsa_poly ct0);

/* The nibbles of a block of SHAKE256, and of the nine whole vectors that cover it. */
enum { NEON_NIBBLES = 272, NEON_JUDGED = 288 };

void mldsa_neon_judge_nibbles(uint8_t nibbles[NEON_JUDGED], uint8_t verdicts[NEON_JUDGED / 8],
                              const uint8_t *block, uint32_t limit);
size_t mldsa_neon_sift_nibbles(uint8_t *out, const uint8_t *nibbles, const uint8_t *verdicts);
void BY_ETA(pack_nibbles)(uint8_t *out, const uint8_t *kept);

#endif
