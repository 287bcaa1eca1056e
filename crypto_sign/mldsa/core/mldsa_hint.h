/* The hint of a signature (FIPS 204, algorithms 20 and 21): omega positions, then where each of
 * the k rows ends among them. Hints are public here. */
#ifndef MLDSA_HINT_H
#define MLDSA_HINT_H

#include "mldsa_round.h"

#define mldsa_encode_hint MLDSA_NAME(encode_hint)
#define mldsa_read_hint MLDSA_NAME(read_hint)

/* The weight of all rows together is at most omega. */
void mldsa_encode_hint(uint8_t out[MLDSA_HINT_BYTES], const mldsa_low lows[MLDSA_K]);

/* Copies the positions of a row that starts at `start`, and gives its end, where the next starts.
 * Row after row, it reads each byte once, and accepts only the one encoding that each hint has. */
#define MLDSA_BAD_HINT (MLDSA_OMEGA + 1)
size_t mldsa_read_hint(uint8_t positions[MLDSA_OMEGA], const uint8_t hint[MLDSA_HINT_BYTES],
                       size_t row, size_t start);

#endif
