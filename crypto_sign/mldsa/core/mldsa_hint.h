/* The hint of a signature (FIPS 204, algorithms 20 and 21): omega positions, then where each of
 * the k rows ends among them. Hints are public here. */
#ifndef MLDSA_HINT_H
#define MLDSA_HINT_H

#include "mldsa_round.h"

#define mldsa_encode_hint MLDSA_NAME(encode_hint)
#define mldsa_hint_is_malformed MLDSA_NAME(hint_is_malformed)

/* The weight of all rows together is at most omega. */
void mldsa_encode_hint(uint8_t out[MLDSA_HINT_BYTES], const mldsa_low lows[MLDSA_K]);

/* Accepts only the one encoding that each hint has. */
int mldsa_hint_is_malformed(const uint8_t hint[MLDSA_HINT_BYTES]);

#endif
