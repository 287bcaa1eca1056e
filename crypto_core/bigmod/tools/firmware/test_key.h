/* The self-test's key, which anyone can derive, and its signature of a digest. */
#include "bigmod.h"
#include "bigmod_known_answers.h"
#include "bigmod_params.h"

#if BIGMOD_BITS >= 2048
static const BIGMOD_NAME(rsa_key) TEST_KEY = BIGMOD_SELF_TEST_KEY;
static const uint8_t TEST_SIGNATURE[] = BIGMOD_SELF_TEST_SIGNATURE;
static const uint8_t TEST_DIGEST[] = BIGMOD_SELF_TEST_DIGEST;
#endif
