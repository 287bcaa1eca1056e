/* The half of RSA's private operation that runs modulo the primes, in the set of half the size. */
#ifndef BIGMOD_CRT_H
#define BIGMOD_CRT_H

#include "wipe.h"

/* Big-endian strings of the primes' size. Of dp and dq, only the last `exponent_bytes` count. */
typedef struct {
    const uint8_t *p, *q, *dp, *dq, *qinv;
    size_t exponent_bytes;
} bigmod_primes;

/* x = x^(d - 1) modulo p * q, in twice the set's words (RFC 8017, section 5.1.2, step 2b). Damaged
 * primes give garbage, in the same time. */
typedef saber_mark bigmod_crt(uint32_t *x, const bigmod_primes *primes);
bigmod_crt bigmod1024_crt, bigmod1536_crt, bigmod2048_crt;

#endif
