/* The constants of FIPS 204, tables 1 and 2. A file that is compiled once for each parameter set
 * gets MLDSA_LEVEL; one that serves all sets does not. */
#ifndef MLDSA_PARAMS_H
#define MLDSA_PARAMS_H

#define MLDSA_N 256
#define MLDSA_Q 8380417
#define MLDSA_D 13 /* the bits that t1 leaves to t0 */
#define MLDSA_T1_BITS 10
#define MLDSA_RHO_BYTES 32  /* also the size of K */
#define MLDSA_HASH_BYTES 64 /* tr, mu, and the seeds of secrets and masks */

/* A product of the challenge and a secret is within beta, below 2^8. So two secrets can share one
 * polynomial as digits of nine bits, and one transform multiplies both. */
#define MLDSA_DIGIT_BITS 9

/* Unless the variant says, a host's system has the stack to go by rows, and firmware has not. */
#ifndef MLDSA_BY_ROWS
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define MLDSA_BY_ROWS 1
#else
#define MLDSA_BY_ROWS 0
#endif
#endif

#define MLDSA_POLY_BYTES(bits) (MLDSA_N / 8 * (bits))
#define MLDSA_T0_BYTES MLDSA_POLY_BYTES(MLDSA_D)
#define MLDSA_T1_BYTES MLDSA_POLY_BYTES(MLDSA_T1_BITS)

#ifdef MLDSA_LEVEL

#if MLDSA_LEVEL == 44
#define MLDSA_NAME(name) mldsa44_##name
#define MLDSA_K 4
#define MLDSA_L 4
#define MLDSA_ETA 2
#define MLDSA_TAU 39
#define MLDSA_OMEGA 80
#define MLDSA_COMMITMENT_BYTES 32
#elif MLDSA_LEVEL == 65
#define MLDSA_NAME(name) mldsa65_##name
#define MLDSA_K 6
#define MLDSA_L 5
#define MLDSA_ETA 4
#define MLDSA_TAU 49
#define MLDSA_OMEGA 55
#define MLDSA_COMMITMENT_BYTES 48
#elif MLDSA_LEVEL == 87
#define MLDSA_NAME(name) mldsa87_##name
#define MLDSA_K 8
#define MLDSA_L 7
#define MLDSA_ETA 2
#define MLDSA_TAU 60
#define MLDSA_OMEGA 75
#define MLDSA_COMMITMENT_BYTES 64
#else
#error "MLDSA_LEVEL must be 44, 65 or 87"
#endif

#if MLDSA_LEVEL == 44
#define MLDSA_Z_BITS 18
#define MLDSA_W1_BITS 6
#define MLDSA_W1_VALUES 44
#else
#define MLDSA_Z_BITS 20
#define MLDSA_W1_BITS 4
#define MLDSA_W1_VALUES 16
#endif

#define MLDSA_GAMMA1 (1 << (MLDSA_Z_BITS - 1))
#define MLDSA_GAMMA2 ((MLDSA_Q - 1) / (2 * MLDSA_W1_VALUES))
#define MLDSA_BETA (MLDSA_TAU * MLDSA_ETA)
#define MLDSA_S_BITS (2 + MLDSA_ETA / 2)

#define MLDSA_S_BYTES MLDSA_POLY_BYTES(MLDSA_S_BITS)
#define MLDSA_Z_BYTES MLDSA_POLY_BYTES(MLDSA_Z_BITS)
#define MLDSA_W1_BYTES MLDSA_POLY_BYTES(MLDSA_W1_BITS)

/* pk = rho || t1 */
#define MLDSA_PK_T1 MLDSA_RHO_BYTES
#define MLDSA_PK_BYTES (MLDSA_PK_T1 + MLDSA_K * MLDSA_T1_BYTES)

/* sk = rho || K || tr || s1 || s2 || t0 */
#define MLDSA_SK_KEY MLDSA_RHO_BYTES
#define MLDSA_SK_TR (MLDSA_SK_KEY + MLDSA_RHO_BYTES)
#define MLDSA_SK_S1 (MLDSA_SK_TR + MLDSA_HASH_BYTES)
#define MLDSA_SK_S2 (MLDSA_SK_S1 + MLDSA_L * MLDSA_S_BYTES)
#define MLDSA_SK_T0 (MLDSA_SK_S2 + MLDSA_K * MLDSA_S_BYTES)
#define MLDSA_SK_BYTES (MLDSA_SK_T0 + MLDSA_K * MLDSA_T0_BYTES)

/* sig = commitment hash || z || hint */
#define MLDSA_SIG_Z MLDSA_COMMITMENT_BYTES
#define MLDSA_SIG_HINT (MLDSA_SIG_Z + MLDSA_L * MLDSA_Z_BYTES)
#define MLDSA_HINT_BYTES (MLDSA_OMEGA + MLDSA_K)
#define MLDSA_SIG_BYTES (MLDSA_SIG_HINT + MLDSA_HINT_BYTES)

#endif

#endif
