/* The product of A and a vector, which key generation, signing and verifying all take:
 *
 *     matrix_start(m, rho)            once; or matrix_hold(m, entries), for an A that is in memory
 *     matrix_from_zero(m)
 *     for each j:  fill matrix_operand(m, j), then matrix_take(m, j)
 *     for each i:  matrix_row(m, i)   gives the row's coefficients, which the caller may spoil
 *
 * MATRIX_SCRATCH(m) is the caller's whenever none of these runs. MATRIX_MARK(local) is a mark that
 * covers them.
 *
 * MATRIX_IDLE(m) has room for a row of t1, from when a row is given until the next is asked for.
 * By rows, that holds only without MATRIX_HELD.
 *
 * The file that includes this sets to 1 those of these that hold:
 *
 * MATRIX_HELD           It calls matrix_hold. By rows it then cannot call matrix_start.
 * MATRIX_FOR_VERIFYING  c times -t1 2^d is one more term of each row. Row i of w1 may go to
 *                       MATRIX_HIGHS(m) once that row is given.
 * MATRIX_FOR_SIGNING    MATRIX_LOWS(m)[i] is the caller's once row i is given, and after the last
 *                       row so is MATRIX_COMMITMENT(m). MATRIX_SPARE(m) is too, but it shares its
 *                       room with the scratch. */
#ifndef MLDSA_MATRIX_H
#define MLDSA_MATRIX_H

#include "mldsa_expand.h"
#include "mldsa_round.h"

#ifndef MATRIX_HELD
#define MATRIX_HELD 0
#endif
#ifndef MATRIX_FOR_SIGNING
#define MATRIX_FOR_SIGNING 0
#endif
#ifndef MATRIX_FOR_VERIFYING
#define MATRIX_FOR_VERIFYING 0
#endif

#define MATRIX_TERMS (MLDSA_L + MATRIX_FOR_VERIFYING)

#if MLDSA_BY_ROWS
#include "mldsa_by_rows.h"
#else
#include "mldsa_by_columns.h"
#endif

#endif
