/* The input gives the coins, and then damage to both keys and the ciphertext. Undamaged they must
 * agree; a damaged ciphertext must not; and a refusal must leave zeros. */
#include <stdlib.h>
#include <string.h>

#include "mlkem.h"
#include "mlkem_params.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(int holds) {
    if (!holds) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t zeros[MLKEM_CT_BYTES];
    uint8_t pk[MLKEM_PK_BYTES], sk[MLKEM_SK_BYTES], ct[MLKEM_CT_BYTES];
    uint8_t coins[MLKEM_KEYPAIRCOINBYTES] = {0}, sent[MLKEM_SEED_BYTES], received[MLKEM_SEED_BYTES];
    MLKEM_NAME(expanded_public) public_key;
    MLKEM_NAME(expanded_secret) secret_key;
    int damaged = 0;

    for (size_t i = 0; i < size; i++) {
        coins[i % sizeof coins] ^= data[i];
    }
    require(MLKEM_NAME(keypair_derand)(pk, sk, coins) == MLKEM_OK);
    require(MLKEM_NAME(encaps_derand)(ct, sent, pk, coins) == MLKEM_OK);
    for (size_t i = sizeof coins; i < size && i - sizeof coins < sizeof ct; i++) {
        ct[i - sizeof coins] ^= data[i];
        pk[sizeof pk - 1 - (i - sizeof coins)] ^= data[i];
        damaged |= data[i];
    }
    require(MLKEM_NAME(decaps)(received, ct, sk) == MLKEM_OK);
    require((memcmp(sent, received, sizeof sent) != 0) == (damaged != 0));

    const int status = MLKEM_NAME(encaps_derand)(ct, sent, pk, coins);
    require(status == MLKEM_OK || MLKEM_NAME(check_public_key)(pk) == MLKEM_ERR_KEY);
    require(MLKEM_NAME(expand_public)(&public_key, pk) == MLKEM_NAME(check_public_key)(pk));
    require((memcmp(ct, zeros, sizeof ct) == 0) == (status != MLKEM_OK));

    for (size_t i = 0; i < size && i < sizeof sk; i++) {
        sk[i] = data[i];
    }
    const int refused = MLKEM_NAME(decaps)(received, ct, sk) != MLKEM_OK;
    require((memcmp(received, zeros, sizeof received) == 0) == refused);
    const int whole = MLKEM_NAME(check_secret_key)(sk) == MLKEM_OK;
    require(!(refused && whole));
    require((MLKEM_NAME(expand_secret)(&secret_key, sk) == MLKEM_OK) == whole);
    require((MLKEM_NAME(decaps_expanded)(sent, ct, &secret_key) == MLKEM_OK) == whole);
    require(!whole || memcmp(sent, received, sizeof sent) == 0);
    return 0;
}
