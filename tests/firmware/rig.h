/* What the test programs share. They print by semihosting in QEMU, and to stdout on the host. */
#ifndef RIG_H
#define RIG_H

#include "params.h"
#include "saber.h"

void rig_print(const char *text);
void rig_print_hex(const uint8_t *data, size_t size);
__attribute__((noreturn)) void rig_exit(int failed);

/* Ends the program with `what` unless `condition` holds. */
void rig_require(int condition, const char *what);

int rig_equal(const uint8_t *a, const uint8_t *b, size_t size);

/* A seeded xorshift generator as a saber_rng, for tests alone. `state` is a uint32_t, not zero. */
int rig_rng(void *state, uint8_t *out, size_t size);

typedef struct {
    uint8_t pk[SABER_PK_BYTES], sk[SABER_SK_BYTES], ct[SABER_CT_BYTES];
    uint8_t sent[SABER_SEED_BYTES], received[SABER_SEED_BYTES];
} rig_exchange;

/* Fills all but `received`. */
void rig_start(rig_exchange *exchange, uint32_t *seed);

/* Fills `received`; in a masked variant, by the masked calls. */
void rig_finish(rig_exchange *exchange);

#endif
