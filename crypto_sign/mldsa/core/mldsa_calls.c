/* The calls that sign and verify (FIPS 204, algorithms 2 to 5): each fills a request. */
#include "mldsa_bare.h"
#include "mldsa_sign.h"
#include "mldsa_verify.h"
#include "twice.h"

SABER_INLINE int sign(uint8_t *sig, sign_request *request, mldsa_signer *signer) {
    SABER_ENTER();
    int status = signer(sig, request);
    return saber_wipe_stack(status, request->mark);
}

int MLDSA_NAME(sign)(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx, size_t ctxlen,
                     const uint8_t *sk, mldsa_rng *rng, void *context) {
    sign_request request = {
        {m, mlen, ctx, ctxlen, FORM_PURE}, sk, saber_from_generator(rng, context), 0};
    return sign(sig, &request, mldsa_sign_with_bytes);
}

int MLDSA_NAME(sign_derand)(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                            size_t ctxlen, const uint8_t *sk, const uint8_t rnd[32]) {
    sign_request request = {{m, mlen, ctx, ctxlen, FORM_PURE}, sk, saber_from_coins(rnd), 0};
    return sign(sig, &request, mldsa_sign_with_bytes);
}

int MLDSA_NAME(sign_mu)(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk, mldsa_rng *rng,
                        void *context) {
    sign_request request = {MLDSA_GIVEN_MU(mu), sk, saber_from_generator(rng, context), 0};
    return sign(sig, &request, mldsa_sign_with_bytes);
}

int MLDSA_NAME(sign_mu_derand)(uint8_t *sig, const uint8_t mu[64], const uint8_t *sk,
                               const uint8_t rnd[32]) {
    sign_request request = {MLDSA_GIVEN_MU(mu), sk, saber_from_coins(rnd), 0};
    return sign(sig, &request, mldsa_sign_with_bytes);
}

int MLDSA_NAME(sign_digest)(uint8_t *sig, int hash, const uint8_t *digest, size_t digestlen,
                            const uint8_t *ctx, size_t ctxlen, const uint8_t *sk, mldsa_rng *rng,
                            void *context) {
    sign_request request = {{digest, digestlen, ctx, ctxlen, form_of_digest(hash)},
                            sk,
                            saber_from_generator(rng, context),
                            0};
    return sign(sig, &request, mldsa_sign_with_bytes);
}

int MLDSA_NAME(sign_digest_derand)(uint8_t *sig, int hash, const uint8_t *digest, size_t digestlen,
                                   const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                   const uint8_t rnd[32]) {
    sign_request request = {
        {digest, digestlen, ctx, ctxlen, form_of_digest(hash)}, sk, saber_from_coins(rnd), 0};
    return sign(sig, &request, mldsa_sign_with_bytes);
}

int MLDSA_NAME(sign_expanded)(uint8_t *sig, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                              size_t ctxlen, const MLDSA_NAME(expanded_secret) * key,
                              mldsa_rng *rng, void *context) {
    sign_request request = {
        {m, mlen, ctx, ctxlen, FORM_PURE}, key, saber_from_generator(rng, context), 0};
    return sign(sig, &request, mldsa_sign_with_object);
}

int MLDSA_NAME(sign_expanded_derand)(uint8_t *sig, const uint8_t *m, size_t mlen,
                                     const uint8_t *ctx, size_t ctxlen,
                                     const MLDSA_NAME(expanded_secret) * key,
                                     const uint8_t rnd[32]) {
    sign_request request = {{m, mlen, ctx, ctxlen, FORM_PURE}, key, saber_from_coins(rnd), 0};
    return sign(sig, &request, mldsa_sign_with_object);
}

SABER_INLINE int verify(verify_request *request, mldsa_verifier *verifier) {
    SABER_ENTER();
    int status = verifier(request);
    return saber_wipe_stack(status, request->mark);
}

int MLDSA_NAME(verify)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    verify_request request = {sig, siglen, {m, mlen, ctx, ctxlen, FORM_PURE}, pk, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_with_bytes);
}

int MLDSA_NAME(verify_mu)(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                          const uint8_t *pk) {
    verify_request request = {sig, siglen, MLDSA_GIVEN_MU(mu), pk, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_with_bytes);
}

#if !SABER_CORTEX_M
int MLDSA_NAME(verify_twice)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                             const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    SABER_RETURN_TWICE(MLDSA_NAME(verify)(sig, siglen, m, mlen, ctx, ctxlen, pk));
}

int MLDSA_NAME(verify_mu_twice)(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                                const uint8_t *pk) {
    SABER_RETURN_TWICE(MLDSA_NAME(verify_mu)(sig, siglen, mu, pk));
}
#endif

int MLDSA_NAME(verify_digest)(const uint8_t *sig, size_t siglen, int hash, const uint8_t *digest,
                              size_t digestlen, const uint8_t *ctx, size_t ctxlen,
                              const uint8_t *pk) {
    verify_request request = {
        sig, siglen, {digest, digestlen, ctx, ctxlen, form_of_digest(hash)}, pk, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_with_bytes);
}

int MLDSA_NAME(verify_small)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                             const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    verify_request request = {sig, siglen, {m, mlen, ctx, ctxlen, FORM_PURE}, pk, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_in_small_room);
}

int MLDSA_NAME(verify_mu_small)(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                                const uint8_t *pk) {
    verify_request request = {sig, siglen, MLDSA_GIVEN_MU(mu), pk, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_in_small_room);
}

int MLDSA_NAME(verify_digest_small)(const uint8_t *sig, size_t siglen, int hash,
                                    const uint8_t *digest, size_t digestlen, const uint8_t *ctx,
                                    size_t ctxlen, const uint8_t *pk) {
    verify_request request = {
        sig, siglen, {digest, digestlen, ctx, ctxlen, form_of_digest(hash)}, pk, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_in_small_room);
}

int MLDSA_NAME(verify_expanded)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen,
                                const MLDSA_NAME(expanded_public) * key) {
    verify_request request = {sig, siglen, {m, mlen, ctx, ctxlen, FORM_PURE}, key, NO_BLANK_KEY, 0};
    return verify(&request, mldsa_verify_with_object);
}

int MLDSA_NAME(verify_bare)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                            const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    verify_request request = {sig, siglen, {m, mlen, ctx, ctxlen, FORM_PURE}, pk, ANY_KEY, 0};
    return verify(&request, mldsa_verify_with_bytes);
}

int MLDSA_NAME(verify_mu_bare)(const uint8_t *sig, size_t siglen, const uint8_t mu[64],
                               const uint8_t *pk) {
    verify_request request = {sig, siglen, MLDSA_GIVEN_MU(mu), pk, ANY_KEY, 0};
    return verify(&request, mldsa_verify_with_bytes);
}
