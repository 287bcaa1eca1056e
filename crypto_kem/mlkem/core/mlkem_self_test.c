/* One exchange from fixed coins, and one rejection, against a digest. Nothing here is secret. */
#include "call.h"
#include "mlkem.h"
#include "mlkem_known_answers.h"
#include "mlkem_params.h"
#include "sponge.h"

int MLKEM_NAME(self_test)(void) {
    static const uint8_t digest[MLKEM_SEED_BYTES] = MLKEM_KNOWN_DIGEST;
    struct {
        uint8_t sk[MLKEM_SK_BYTES];
        uint8_t ct[MLKEM_CT_BYTES];
        uint8_t sent[MLKEM_SEED_BYTES], received[MLKEM_SEED_BYTES], rejected[MLKEM_SEED_BYTES];
    } all;
    uint8_t coins[MLKEM_KEYPAIRCOINBYTES];
    uint8_t pk[MLKEM_PK_BYTES];

    for (size_t i = 0; i < sizeof coins; i++) {
        coins[i] = (uint8_t)i;
    }
    int failed = MLKEM_NAME(keypair_derand)(pk, all.sk, coins);
    failed |= MLKEM_NAME(encaps_derand)(all.ct, all.sent, pk, coins);
    failed |= MLKEM_NAME(decaps)(all.received, all.ct, all.sk);
    all.ct[MLKEM_CT_BYTES - 1] ^= 1;
    failed |= MLKEM_NAME(decaps)(all.rejected, all.ct, all.sk);
    saber_sponge_sha3_256(coins, (const uint8_t *)&all, sizeof all);
    return saber_self_test_verdict(failed, coins, digest, sizeof digest);
}
