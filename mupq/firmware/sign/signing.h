/* The buffers of a signature scheme's calls. */
#ifndef HARNESS_SIGNING_H
#define HARNESS_SIGNING_H

#include "calls.h"
#include "set.h"

#define PK_BYTES SET_SIZE(PUBLICKEYBYTES)
#define SK_BYTES SET_SIZE(SECRETKEYBYTES)
#define SIGNATURE_BYTES SET_SIZE(BYTES)
#define MESSAGE_BYTES 59 /* as in pqm4's benchmarks */

typedef struct {
    uint8_t pk[PK_BYTES];
    uint8_t sk[SK_BYTES];
    uint8_t signature[SIGNATURE_BYTES];
    const uint8_t *message;
    size_t message_size;
} signing_buffers;

extern signing_buffers signing;

enum { CALL_KEYPAIR, CALL_SIGN, CALL_VERIFY };

/* The message that a benchmark signs in this iteration. */
void benchmark_message(uint8_t message[MESSAGE_BYTES], unsigned iteration);

#endif
