/* The constants of Saber, round 3. A file that is compiled once for each parameter set gets
 * SABER_RANK, the specification's l; one that serves all sets does not. Assembly may include it. */
#ifndef SABER_PARAMS_H
#define SABER_PARAMS_H

#define SABER_N 256
#define SABER_EQ 13 /* q = 2^EQ */
#define SABER_EP 10 /* p = 2^EP */
#define SABER_H1 4
#define SABER_SEED_BYTES 32 /* also the size of a message, a hash and a shared secret */
#define SABER_POLY_Q_BYTES 416
#define SABER_POLY_P_BYTES 320

#ifdef SABER_RANK

#if SABER_RANK == 2
#define SABER_MU 10
#define SABER_ET 3
#define SABER_NAME(name) lightsaber_##name
#elif SABER_RANK == 3
#define SABER_MU 8
#define SABER_ET 4
#define SABER_NAME(name) saber_##name
#elif SABER_RANK == 4
#define SABER_MU 6
#define SABER_ET 6
#define SABER_NAME(name) firesaber_##name
#else
#error "SABER_RANK must be 2, 3 or 4"
#endif

#define SABER_H2 ((1 << (SABER_EP - 2)) - (1 << (SABER_EP - SABER_ET - 1)) + SABER_H1)
#define SABER_COIN_BYTES (32 * SABER_MU) /* of one secret polynomial */
#define SABER_POLY_T_BYTES (32 * SABER_ET)

/* pk = b || seed of A */
#define SABER_PK_SEED (SABER_RANK * SABER_POLY_P_BYTES)
#define SABER_PK_BYTES (SABER_PK_SEED + SABER_SEED_BYTES)

/* sk = s || pk || H(pk) || z */
#define SABER_SK_PK (SABER_RANK * SABER_POLY_Q_BYTES)
#define SABER_SK_HASH (SABER_SK_PK + SABER_PK_BYTES)
#define SABER_SK_Z (SABER_SK_HASH + SABER_SEED_BYTES)
#define SABER_SK_BYTES (SABER_SK_Z + SABER_SEED_BYTES)

/* ct = b' || c */
#define SABER_CT_C (SABER_RANK * SABER_POLY_P_BYTES)
#define SABER_CT_BYTES (SABER_CT_C + SABER_POLY_T_BYTES)

#endif

#endif
