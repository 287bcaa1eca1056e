/* The polynomials inside an expanded key, in the form that the variant multiplies fastest. */
#ifndef SABER_EXPANDED_H
#define SABER_EXPANDED_H

#include "saber_arith_api.h"
#include "saber_indcpa.h"

struct indcpa_public {
#ifdef ARITH_HAS_PUBLIC
    arith_public rows[SABER_RANK + 1][SABER_RANK]; /* those of A, then b */
#else
    uint8_t matrix[SABER_RANK * SABER_RANK * SABER_POLY_Q_BYTES];
    uint8_t b[SABER_RANK * SABER_POLY_P_BYTES];
#endif
};

struct indcpa_secret {
#ifdef ARITH_EXPANDS_SECRETS
    arith_secret s[SABER_RANK];
#else
    saber_small s[SABER_RANK];
#endif
};

SABER_STATIC_ASSERT(public_fits, sizeof(indcpa_public) <= INDCPA_PUBLIC_BYTES);
SABER_STATIC_ASSERT(secret_fits, sizeof(indcpa_secret) <= INDCPA_SECRET_BYTES);

#endif
