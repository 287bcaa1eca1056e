/* The constants of FIPS 203, section 8. A file that is compiled once for each parameter set gets
 * MLKEM_RANK, the standard's k; one that serves all sets does not. */
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#include <stddef.h>

#define MLKEM_N 256
#define MLKEM_Q 3329
#define MLKEM_ETA2 2
#define MLKEM_SEED_BYTES ((size_t)32)  /* also the size of a message, a hash and a shared secret */
#define MLKEM_POLY_BYTES ((size_t)384) /* at 12 bits a coefficient */

/* A name that ends in one of the numbers below, if that has been expanded. */
#define MLKEM_JOINED(name, number) name##number

#ifdef MLKEM_RANK

#if MLKEM_RANK == 2
#define MLKEM_ETA1 3
#define MLKEM_DU 10
#define MLKEM_DV 4
#define MLKEM_NAME(name) mlkem512_##name
#elif MLKEM_RANK == 3
#define MLKEM_ETA1 2
#define MLKEM_DU 10
#define MLKEM_DV 4
#define MLKEM_NAME(name) mlkem768_##name
#elif MLKEM_RANK == 4
#define MLKEM_ETA1 2
#define MLKEM_DU 11
#define MLKEM_DV 5
#define MLKEM_NAME(name) mlkem1024_##name
#else
#error "MLKEM_RANK must be 2, 3 or 4"
#endif

#define MLKEM_VECTOR_BYTES (MLKEM_RANK * MLKEM_POLY_BYTES)

/* pk, the standard's ek = t || rho */
#define MLKEM_PK_SEED MLKEM_VECTOR_BYTES
#define MLKEM_PK_BYTES (MLKEM_PK_SEED + MLKEM_SEED_BYTES)

/* sk, the standard's dk = s || pk || H(pk) || z */
#define MLKEM_SK_PK MLKEM_VECTOR_BYTES
#define MLKEM_SK_HASH (MLKEM_SK_PK + MLKEM_PK_BYTES)
#define MLKEM_SK_Z (MLKEM_SK_HASH + MLKEM_SEED_BYTES)
#define MLKEM_SK_BYTES (MLKEM_SK_Z + MLKEM_SEED_BYTES)

/* ct = u || v */
#define MLKEM_U_BYTES ((size_t)32 * MLKEM_DU) /* of one polynomial */
#define MLKEM_V_BYTES ((size_t)32 * MLKEM_DV)
#define MLKEM_CT_V (MLKEM_RANK * MLKEM_U_BYTES)
#define MLKEM_CT_BYTES (MLKEM_CT_V + MLKEM_V_BYTES)

#endif

#endif
