/* RSA in the runner's images: a signature under a fixed test key, and its verification. */
#include <string.h>

#include "calls.h"
#include "set.h"
#include "test_key.h"

#if BIGMOD_BITS >= 2048

static uint8_t encoded[SET_SIZE(BYTES)], signature[SET_SIZE(BYTES)];

static int rsa_private(void) {
    return SET_CALL(rsa_private)(signature, TEST_ENCODED, &TEST_KEY, mask_source, NULL);
}

static int rsa_public(void) {
    return SET_CALL(rsa_public)(encoded, signature, TEST_KEY.n, TEST_KEY.e);
}

static bool is_the_encoded_digest(void) {
    return memcmp(encoded, TEST_ENCODED, sizeof encoded) == 0;
}

static int rsa_verify_sha256(void) {
    return SET_CALL(rsa_verify_sha256)(signature, sizeof signature, TEST_DIGEST, TEST_KEY.n,
                                       TEST_KEY.e);
}

static const call calls[] = {
    {.name = "rsa_private", .run = rsa_private},
    {.name = "rsa_public", .run = rsa_public, .is_right = is_the_encoded_digest},
    {.name = "rsa_verify_sha256", .run = rsa_verify_sha256},
};

const call_list further_calls = CALL_LIST(calls);

#else

const call_list further_calls = {NULL, 0};

#endif
