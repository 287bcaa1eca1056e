/* The quick checks of keys. A stretch is 16 bytes; it is blank if all are 0x00 or all are 0xff,
 * which no generated key's is, but with a chance below 2^-90. */
#ifndef MLDSA_KEY_CHECK_H
#define MLDSA_KEY_CHECK_H

#include "mldsa_params.h"
#include "wipe.h"

#define MLDSA_STRETCH_BYTES 16

#define mldsa_blank_stretches MLDSA_NAME(blank_stretches)
#define mldsa_public_key_is_damaged MLDSA_NAME(public_key_is_damaged)
#define mldsa_secret_key_is_damaged MLDSA_NAME(secret_key_is_damaged)

/* Counts them, in constant time. `size` is a number of whole stretches. */
uint32_t mldsa_blank_stretches(const uint8_t *bytes, size_t size);

/* Whether it has a blank stretch. The one exception is a seed beside a t1 that is zero throughout:
 * conformance suites build their boundary cases on that key, and demand that it verifies. */
int mldsa_public_key_is_damaged(const uint8_t *pk);

/* Whether it has a blank stretch, or s1 or s2 is out of range. Only this verdict becomes public. */
int mldsa_secret_key_is_damaged(const uint8_t *sk);

#endif
