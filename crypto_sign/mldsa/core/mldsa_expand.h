/* The samplers that stretch a seed into whole vectors (FIPS 204, section 7.3). Each call covers
 * many independent streams, so a variant may replace mldsa_expand.c and run them side by side. */
#ifndef MLDSA_EXPAND_H
#define MLDSA_EXPAND_H

#include "mldsa_arith.h"
#include "sponge.h"
#include "wipe.h"

/* A block of SHAKE128 holds this many candidates for the matrix. */
#define MLDSA_CANDIDATES (SPONGE_RATE(SPONGE_SHAKE128) / 3)

/* Room for one stream. It lies in the caller's workspace, so that the frames below stay small. */
typedef struct {
    saber_sponge sponge;
    union {
        int32_t words[MLDSA_CANDIDATES];
        uint8_t bytes[4 * MLDSA_CANDIDATES];
    } buffer;
} mldsa_scratch;

/* The most stack below a workspace, besides the sponge's. A variant with larger frames sets it. */
#ifndef MLDSA_SAMPLER_STACK_BYTES
#define MLDSA_SAMPLER_STACK_BYTES (MLDSA_BY_ROWS ? 160 : 80)
#endif
/* The same where neither mldsa_expand_rows nor mldsa_expand_secrets is called. */
#ifndef MLDSA_LEAN_STACK_BYTES
#define MLDSA_LEAN_STACK_BYTES (MLDSA_BY_ROWS ? 80 : MLDSA_SAMPLER_STACK_BYTES)
#endif
/* Each passes the end of `local`, or GCC would take an unwritten workspace to be read. */
#define MLDSA_MARK(local)                                                                          \
    saber_mark_below((local) + 1, SABER_SPONGE_STACK_BYTES + MLDSA_SAMPLER_STACK_BYTES)
#define MLDSA_LEAN_MARK(local)                                                                     \
    saber_mark_below((local) + 1, SABER_SPONGE_STACK_BYTES + MLDSA_LEAN_STACK_BYTES)

/* A long part of the function that holds a workspace. Unoptimised, each inlined function keeps
 * locals of its own, and they would add up in that frame. */
#ifdef __OPTIMIZE__
#define MLDSA_PHASE SABER_INLINE
#else
#define MLDSA_PHASE static inline
#endif

#ifdef MLDSA_LEVEL

#define mldsa_expand_rows MLDSA_NAME(expand_rows)
#define mldsa_expand_secrets MLDSA_NAME(expand_secrets)
#define mldsa_expand_mask MLDSA_NAME(expand_mask)
#define mldsa_sample_challenge MLDSA_NAME(sample_challenge)

/* ExpandA for `rows` rows from `first` on. Entry (first + i, j) goes to out[i * stride + j]. */
void mldsa_expand_rows(mldsa_poly *out, size_t stride, const uint8_t rho[MLDSA_RHO_BYTES],
                       size_t first, size_t rows, mldsa_scratch *scratch);

/* ExpandS: s1 and s2, packed as in a secret key. */
void mldsa_expand_secrets(uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES], mldsa_poly spare,
                          mldsa_scratch *scratch);

/* ExpandMask: so many polynomials of y from number kappa on, packed as z is in a signature. */
#define MLDSA_MASKS_AT_ONCE (MLDSA_BY_ROWS ? MLDSA_L : 1)
void mldsa_expand_mask(uint8_t *out, const uint8_t seed[MLDSA_HASH_BYTES], size_t kappa,
                       mldsa_scratch *scratch);

/* SampleInBall, in mldsa_challenge.c. */
void mldsa_sample_challenge(mldsa_poly out, const uint8_t commitment[MLDSA_COMMITMENT_BYTES],
                            mldsa_scratch *scratch);

#endif

#endif
