/* The standard's verifier without the rule for blank keys, for the runner: Wycheproof has valid
 * cases under keys that anyone can sign for. These calls are not public. The arguments are those of
 * verify and verify_mu. */
#ifndef MLDSA_BARE_H
#define MLDSA_BARE_H

#include "mldsa.h"

int mldsa44_verify_bare(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                        const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);
int mldsa65_verify_bare(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                        const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);
int mldsa87_verify_bare(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                        const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

int mldsa44_verify_mu_bare(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                           const uint8_t *pk);
int mldsa65_verify_mu_bare(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                           const uint8_t *pk);
int mldsa87_verify_mu_bare(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                           const uint8_t *pk);

#endif
