#include "exchange.h"

void rig_start(rig_exchange *exchange, uint32_t *seed) {
    rig_require(!SABER_NAME(keypair)(exchange->pk, exchange->sk, rig_rng, seed), "keypair fails");
    rig_require(!SABER_NAME(encaps)(exchange->ct, exchange->sent, exchange->pk, rig_rng, seed),
                "encaps fails");
}

void rig_finish(rig_exchange *exchange) {
#ifdef SABER_MASKED
    SABER_NAME(masked_key) key;
    uint32_t masks = 1U + exchange->ct[0] + ((uint32_t)exchange->ct[1] << 8);
    rig_require(!SABER_NAME(masked_import)(&key, exchange->sk, rig_rng, &masks), "import fails");
    int status = SABER_NAME(masked_decaps)(exchange->received, exchange->ct, &key, rig_rng, &masks);
#else
    int status = SABER_NAME(decaps)(exchange->received, exchange->ct, exchange->sk);
#endif
    rig_require(status == SABER_OK, "decaps fails");
}
