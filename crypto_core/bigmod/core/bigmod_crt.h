/* The half of RSA's private operation that runs modulo the primes, in the set of half the size. */
#ifndef BIGMOD_CRT_H
#define BIGMOD_CRT_H

#include "wipe.h"

/* Big-endian strings of the primes' size. */
typedef struct {
    const uint8_t *p, *q, *dp, *dq, *qinv;
} bigmod_primes;

/* `x` has twice the set's words. Its power to d - 1 is low + q * high, and those two replace its
 * halves (RFC 8017, section 5.1.2, step 2b). Damaged primes give garbage, in the same time. */
typedef saber_mark bigmod_crt(uint32_t *x, const bigmod_primes *primes);
bigmod_crt bigmod1024_crt, bigmod1536_crt, bigmod2048_crt;

#endif
