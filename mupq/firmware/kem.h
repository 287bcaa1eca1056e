/* The parameter set that SABER_RANK selects, under names that every image shares. */
#ifndef HARNESS_KEM_H
#define HARNESS_KEM_H

#include "saber.h"

#if SABER_RANK == 2
#define KEM(name) lightsaber_##name
#define KEM_SIZE(name) LIGHTSABER_##name
#elif SABER_RANK == 3
#define KEM(name) saber_##name
#define KEM_SIZE(name) SABER_##name
#elif SABER_RANK == 4
#define KEM(name) firesaber_##name
#define KEM_SIZE(name) FIRESABER_##name
#else
#error "SABER_RANK must be 2, 3 or 4"
#endif

#define PK_BYTES KEM_SIZE(PUBLICKEYBYTES)
#define SK_BYTES KEM_SIZE(SECRETKEYBYTES)
#define CT_BYTES KEM_SIZE(CIPHERTEXTBYTES)
#define SS_BYTES KEM_SIZE(BYTES)

#endif
