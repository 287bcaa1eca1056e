/* One key exchange, for Saber's test programs. */
#ifndef EXCHANGE_H
#define EXCHANGE_H

#include "rig.h"
#include "saber.h"
#include "saber_params.h"

typedef struct {
    uint8_t pk[SABER_PK_BYTES], sk[SABER_SK_BYTES], ct[SABER_CT_BYTES];
    uint8_t sent[SABER_SEED_BYTES], received[SABER_SEED_BYTES];
} rig_exchange;

/* Fills all but `received`. */
void rig_start(rig_exchange *exchange, uint32_t *seed);

/* Fills `received`; in a masked variant, by the masked calls. */
void rig_finish(rig_exchange *exchange);

#endif
