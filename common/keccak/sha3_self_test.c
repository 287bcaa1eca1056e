/* One known answer that hangs on all six functions: each hashes a buffer of more than a block, and
 * writes over its start. */
#include "call.h"
#include "saber_sha3.h"
#include "sha3_known_answers.h"

#define FIRST_PIECE 61

int saber_sha3_self_test(void) {
    static const uint8_t known[] = SELF_TEST_ANSWER;
    uint8_t bytes[SELF_TEST_BYTES];
    saber_hash hash;

    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)i;
    }
    int failed = saber_sha3_224(bytes, bytes, sizeof bytes);
    failed |= saber_sha3_256(bytes, bytes, sizeof bytes);
    failed |= saber_sha3_384(bytes, bytes, sizeof bytes);
    failed |= saber_sha3_512(bytes, bytes, sizeof bytes);
    failed |= saber_shake128(bytes, sizeof bytes, bytes, sizeof bytes);
    failed |= saber_shake256_start(&hash);
    failed |= saber_hash_absorb(&hash, bytes, FIRST_PIECE);
    failed |= saber_hash_absorb(&hash, bytes + FIRST_PIECE, sizeof bytes - FIRST_PIECE);
    failed |= saber_hash_finish(&hash, bytes, sizeof known);
    return saber_self_test_verdict(failed, bytes, known, sizeof known);
}
