/* The product of A and a vector, which key generation, signing and verifying all take:
 *
 *     matrix_start(m, rho)            once
 *     matrix_from_zero(m)             or matrix_from_challenge(m, commitment, t1), for -c t1 2^d
 *     for each j:  fill matrix_operand(m, j), then matrix_take(m, j)
 *     for each i:  matrix_row(m, i)   leaves the row's coefficients in m->poly
 *
 * MATRIX_SCRATCH(m) is the caller's outside the operands' loop. A signer fills MATRIX_LOWS(m)[i]
 * after row i, and after the last row may use MATRIX_SPARE(m), but then not the scratch.
 *
 * The file that includes this sets MATRIX_FOR_SIGNING or MATRIX_FOR_VERIFYING, if either holds. */
#ifndef MLDSA_MATRIX_H
#define MLDSA_MATRIX_H

#include "mldsa_expand.h"
#include "mldsa_round.h"

#ifndef MATRIX_FOR_SIGNING
#define MATRIX_FOR_SIGNING 0
#endif
#ifndef MATRIX_FOR_VERIFYING
#define MATRIX_FOR_VERIFYING 0
#endif

#if MLDSA_BY_ROWS
#include "mldsa_by_rows.h"
#else
#include "mldsa_by_columns.h"
#endif

#endif
