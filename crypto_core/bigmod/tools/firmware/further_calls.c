/* RSA in the runner's images: a signature under a fixed test key, and its verification. */
#include <string.h>

#include "calls.h"
#include "set.h"
#include "test_key.h"

#if BIGMOD_BITS >= 2048

static uint8_t encoded[SET_SIZE(BYTES)], signature[SET_SIZE(BYTES)];

static int rsa_public(void) {
    return SET_CALL(rsa_public)(encoded, TEST_SIGNATURE, TEST_KEY.n, TEST_KEY.e);
}

static bool ends_with_the_digest(void) {
    const size_t size = sizeof TEST_DIGEST;
    return memcmp(encoded + sizeof encoded - size, TEST_DIGEST, size) == 0;
}

static int rsa_private(void) {
    return SET_CALL(rsa_private)(signature, encoded, &TEST_KEY, mask_source, NULL);
}

static int rsa_verify_sha256(void) {
    return SET_CALL(rsa_verify_sha256)(signature, sizeof signature, TEST_DIGEST, TEST_KEY.n,
                                       TEST_KEY.e);
}

static const call calls[] = {
    {.name = "rsa_public", .run = rsa_public, .is_right = ends_with_the_digest},
    {.name = "rsa_private", .run = rsa_private},
    {.name = "rsa_verify_sha256", .run = rsa_verify_sha256},
};

const call_list further_calls = CALL_LIST(calls);

#else

const call_list further_calls = {NULL, 0};

#endif
