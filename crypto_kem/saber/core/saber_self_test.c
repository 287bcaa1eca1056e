/* A known answer for a check at boot. The accepted secret hangs on every byte of the public key and
 * the ciphertext, and the rejected one on z and on the comparison. */
#include "call.h"
#include "saber.h"
#include "saber_known_answers.h"
#include "saber_params.h"

int SABER_NAME(self_test)(void) {
    static const uint8_t accepted[SABER_SEED_BYTES] = SELF_TEST_ACCEPTED;
    static const uint8_t rejected[SABER_SEED_BYTES] = SELF_TEST_REJECTED;
    uint8_t sk[SABER_SK_BYTES], secret[SABER_SEED_BYTES], coins[SABER_KEYPAIRCOINBYTES];
    uint8_t ct[SABER_CT_BYTES]; /* first the public key, of which sk has a copy */
    uint32_t wrong = 0;

    for (size_t i = 0; i < sizeof coins; i++) {
        coins[i] = (uint8_t)i;
    }
    wrong |= (uint32_t)SABER_NAME(keypair_derand)(ct, sk, coins);
    wrong |= saber_difference(ct, sk + SABER_SK_PK, SABER_PK_BYTES);
    wrong |= (uint32_t)SABER_NAME(encaps_derand)(ct, secret, sk + SABER_SK_PK, coins);
    wrong |= saber_difference(secret, accepted, sizeof secret);
    wrong |= (uint32_t)SABER_NAME(decaps)(coins, ct, sk);
    wrong |= saber_difference(coins, accepted, sizeof secret);
    ct[0] ^= 1;
    wrong |= (uint32_t)SABER_NAME(decaps)(secret, ct, sk);
    return saber_self_test_verdict(wrong != 0, secret, rejected, sizeof secret);
}
